"""Pull requests, their comments, and the statuses of commits."""

from types import SimpleNamespace

from hub import shapes
from hub.pulls import changes_of
from hub.routing import RefusalError, Reply, found, route

LONGEST_COMMENT, LONGEST_DESCRIPTION = 65_536, 140

_COMMENTING = "pull-requests:write|issues:write"


def _pull(request, number):
    return found(next((pull for pull in request.repository.pulls if str(pull.number) == number), None))


def _require_author(request, account):
    if request.account is not account:
        request.require(_COMMENTING, "write")


def _whole(pull):
    common = pull.repository.text("merge-base", pull.base_commit, pull.head, check=False)
    return shapes.pull(pull) | {
        **shapes.each(0, "review_comments additions deletions"),
        "merged": pull.merged is not None,
        "merged_by": pull.merged_by and shapes.user(pull.hub, pull.merged_by),
        "mergeable": None,
        "mergeable_state": "unknown",
        "maintainer_can_modify": True,
        "comments": len(pull.comments),
        "commits": len(pull.commits()),
        "changed_files": len(list(changes_of(pull.repository, common, pull.head, "-M"))),
    }


@route("pulls.list", "GET ~/pulls", job="pull-requests:read")
def list_pulls(request):
    query = request.query
    owner, _, branch = query.get("head", "").partition(":")
    pulls = [
        pull
        for pull in request.repository.pulls
        if query.get("state", "open") in ("all", pull.state)
        and query.get("base", pull.base) == pull.base
        # A head with no owner before it filters nothing.
        and (not branch or (pull.source.owner.login.lower(), pull.branch) == (owner.lower(), branch))
    ]
    return request.paged(pulls if query.get("direction") == "asc" else reversed(pulls), shapes.pull)


@route("pulls.get", "GET ~/pulls/{pull_number}", job="pull-requests:read|contents:read")
def get_pull(request, pull_number):
    return _whole(_pull(request, pull_number))


@route("pulls.create", "POST ~/pulls", job="pull-requests:write")
def create_pull(request):
    repository, body = request.repository, request.body
    owner, _, branch = body["head"].rpartition(":")
    account = request.hub.accounts.get(owner.lower()) if owner else repository.owner
    source = repository if account is repository.owner else repository.fork_of(account)
    head, base = source and source.branches.get(branch), repository.branches.get(body["base"])
    if not (head and base and body.get("title")):
        raise RefusalError(422, "Validation Failed", "head, base or title is invalid")
    if any((pull.state, pull.source, pull.branch) == ("open", source, branch) for pull in repository.pulls):
        raise RefusalError(422, "Validation Failed", f"A pull request already exists for {account.login}:{branch}.")
    if repository.holds(base, head):
        raise RefusalError(422, "Validation Failed", f"No commits between {body['base']} and {branch}")
    pull = repository.open_pull(source, branch, body["title"], body.get("body"), body["base"], request.account)
    pull.draft = body.get("draft", False)
    return Reply(_whole(pull), 201)


@route("pulls.update", "PATCH ~/pulls/{pull_number}", job="pull-requests:write")
def update_pull(request, pull_number):
    pull = _pull(request, pull_number)
    _require_author(request, pull.user)
    for key in {"title", "body", "base", "state"} & set(request.body):
        setattr(pull, key, request.body[key])
    pull.closed = (pull.closed or request.hub.now()) if pull.state == "closed" else None
    return _whole(pull)


@route("repos.list_pull_requests_associated_with_commit", "GET ~/commits/{commit_sha}/pulls", job="pull-requests:read")
def list_pulls_of_commit(request, commit_sha):
    repository = request.repository
    if not (sha := repository.resolve(commit_sha)):
        raise RefusalError(422, f"No commit found for SHA: {commit_sha}")
    if repository.holds("HEAD", sha):
        return request.paged([pull for pull in repository.pulls if sha in pull.landed], shapes.pull)
    pulls = [pull for pull in repository.pulls if (pull.merged or pull.state == "open") and sha in pull.commits()]
    return request.paged(pulls, shapes.pull)


def _comment(pull, comment):
    return {
        **shapes.node(comment.id, f"{pull.repository.api}/issues/comments/{comment.id}"),
        **shapes.times(comment.created, comment.updated),
        "html_url": f"{pull.repository.url}/pull/{pull.number}#issuecomment-{comment.id}",
        "issue_url": f"{pull.repository.api}/issues/{pull.number}",
        "user": shapes.user(pull.hub, comment.user),
        "author_association": shapes.association(pull.repository, comment.user),
        "body": comment.body,
    }


def _text(request):
    if not 0 < len(request.body["body"]) <= LONGEST_COMMENT:
        raise RefusalError(422, "Validation Failed", "Body is blank, or too long (maximum is 65536 characters)")
    return request.body["body"]


@route("issues.list_comments", "GET ~/issues/{issue_number}/comments", job="pull-requests:read|issues:read")
def list_comments(request, issue_number):
    pull = _pull(request, issue_number)
    return request.paged(pull.comments, lambda comment: _comment(pull, comment))


@route("issues.create_comment", "POST ~/issues/{issue_number}/comments", job=_COMMENTING)
def create_comment(request, issue_number):
    pull = _pull(request, issue_number)
    return Reply(_comment(pull, pull.comment(request.account, _text(request))), 201)


def _comment_with(request, id):
    pairs = ((pull, comment) for pull in request.repository.pulls for comment in pull.comments)
    pull, comment = found(next((pair for pair in pairs if str(pair[1].id) == id), None))
    # Whoever may write to the repository may change anybody's comment.
    _require_author(request, comment.user)
    return pull, comment


@route("issues.update_comment", "PATCH ~/issues/comments/{comment_id}", job=_COMMENTING)
def update_comment(request, comment_id):
    pull, comment = _comment_with(request, comment_id)
    comment.history.append(_text(request))
    comment.updated = request.hub.now()
    return _comment(pull, comment)


@route("issues.delete_comment", "DELETE ~/issues/comments/{comment_id}", job=_COMMENTING)
def delete_comment(request, comment_id):
    pull, comment = _comment_with(request, comment_id)
    pull.comments.remove(comment)
    return Reply(None, 204)


def _status(request, status):
    return {
        **shapes.node(status.id, f"{request.repository.api}/statuses/{status.sha}"),
        **shapes.times(status.created),
        **{key: getattr(status, key) for key in ("state", "context", "description", "target_url")},
        "avatar_url": None,
        "creator": shapes.user(request.hub, status.creator),
    }


@route("repos.create_commit_status", "POST ~/statuses/{sha}", job="statuses:write", role="write")
def create_status(request, sha):
    hub, given = request.hub, {"context": "default", "description": None, "target_url": None} | request.body
    if request.repository.resolve(sha) != sha:
        raise RefusalError(422, f"No commit found for SHA: {sha}")
    if len(given["description"] or "") > LONGEST_DESCRIPTION:
        raise RefusalError(422, "Validation Failed", "description is too long (maximum is 140 characters)")
    if max(given["description"] or " ") > "\uffff":
        raise RefusalError(422, "Validation Failed", "description doesn't accept 4-byte Unicode")
    status = SimpleNamespace(id=hub.new_id(), sha=sha, creator=request.account, created=hub.now(), **given)
    request.repository.statuses.append(status)
    return Reply(_status(request, status), 201)


@route("repos.list_commit_statuses_for_ref", "GET ~/commits/{ref}/statuses", job="statuses:read")
def list_statuses(request, ref):
    sha = found(request.repository.resolve(ref))
    statuses = [status for status in reversed(request.repository.statuses) if status.sha == sha]
    return request.paged(statuses, lambda status: _status(request, status))
