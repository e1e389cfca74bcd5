"""The JSON in which GitHub describes its things. Most of it is links and counts that nobody reads."""

LONG_AGO = "2020-01-01T00:00:00Z"


def links(base, names):
    return {f"{name}_url": f"{base}/{name}" for name in names.split()}


def each(value, names):
    return dict.fromkeys(names.split(), value)


def node(id, url):
    return {"id": id, "node_id": f"N_{id}", "url": url}


def times(created=LONG_AGO, updated=None):
    return {"created_at": created, "updated_at": updated or created}


def user(hub, account):
    url = f"{hub.api}/users/{account.login}"
    return {
        **node(account.id, url),
        **links(url, "avatar html followers following gists starred subscriptions organizations repos events"),
        **links(url, "received_events"),
        "login": account.login,
        "type": account.type,
        "gravatar_id": "",
        "site_admin": False,
    }


def profile(hub, account):
    empty = each(None, "name company blog location email hireable bio")
    return user(hub, account) | empty | each(0, "public_repos public_gists followers following") | times()


def repository(it):
    return {
        **node(it.id, it.api),
        **links(
            it.api, "archive assignees blobs branches collaborators comments commits compare contents contributors"
        ),
        **links(it.api, "deployments downloads events forks git_commits git_refs git_tags git hooks issue_comment"),
        **links(it.api, "issue_events issues keys labels languages merges milestones notifications pulls releases ssh"),
        **links(it.api, "stargazers statuses subscribers subscription svn tags teams trees"),
        **each(None, "description homepage language license mirror_url"),
        **each(0, "forks forks_count stargazers_count watchers watchers_count size open_issues open_issues_count"),
        **each(False, "has_issues has_projects has_wiki has_downloads has_discussions archived disabled"),
        **times(),
        "pushed_at": LONG_AGO,
        "name": it.name,
        "full_name": it.full_name,
        "owner": user(it.hub, it.owner),
        "private": it.private,
        "visibility": "private" if it.private else "public",
        "fork": it.parent is not None,
        "has_pages": it.pages is not None,
        "default_branch": it.default_branch,
        "html_url": it.url,
        "clone_url": f"{it.url}.git",
    }


def full_repository(it, account):
    shape = repository(it) | each(0, "subscribers_count network_count") | it.features
    if account:
        role = it.roles.get(account.login)
        shape["permissions"] = {"admin": role == "admin", "push": role in ("admin", "maintain", "write"), "pull": True}
    return shape | (each(repository(it.parent), "parent source") if it.parent else {})


def association(it, account):
    return "OWNER" if account is it.owner else "COLLABORATOR" if account.login in it.roles else "NONE"


def pull(it):
    """As in a list, where `merged` and the counts are missing."""
    url, hub = f"{it.repository.api}/pulls/{it.number}", it.hub

    def side(source, branch, sha):
        kept = repository(source) if source in hub.repositories.values() else None
        label = f"{source.owner.login}:{branch}"
        return {"label": label, "ref": branch, "sha": sha, "user": user(hub, source.owner), "repo": kept}

    return {
        **node(it.id, url),
        **links(url, "diff patch issue commits review_comments review_comment comments statuses"),
        **each(None, "milestone assignee auto_merge"),
        **times(it.created, it.closed),
        "_links": each({"href": url}, "comments commits statuses html issue review_comments review_comment self"),
        "html_url": f"{it.repository.url}/pull/{it.number}",
        "number": it.number,
        "state": it.state,
        "draft": it.draft,
        "locked": False,
        "labels": [],
        "title": it.title,
        "body": it.body,
        "user": user(hub, it.user),
        "author_association": association(it.repository, it.user),
        "closed_at": it.closed,
        "merged_at": it.merged,
        "merge_commit_sha": it.merge_commit,
        "head": side(it.source, it.branch, it.head),
        "base": side(it.repository, it.base, it.base_commit),
    }


def git_commits(it, *revisions):
    form = "%H%x00%T%x00%P%x00%an%x00%ae%x00%ad%x00%cn%x00%ce%x00%cd%x00%B"
    options = ["-z", f"--format={form}", "--date=format-local:%Y-%m-%dT%H:%M:%SZ"]
    fields = it.git("log", *options, *revisions, "--", TZ="UTC").decode(errors="replace").split("\0")[:-1]

    def link(sha):
        return {"sha": sha, "url": f"{it.api}/git/commits/{sha}", "html_url": f"{it.url}/commit/{sha}"}

    return [
        {
            **link(sha),
            "node_id": f"C_{sha}",
            "tree": {"sha": tree, "url": f"{it.api}/git/trees/{tree}"},
            "parents": [link(parent) for parent in parents.split()],
            "author": dict(zip(("name", "email", "date"), people[:3], strict=True)),
            "committer": dict(zip(("name", "email", "date"), people[3:], strict=True)),
            "message": message.strip(),
            "verification": {"verified": False, "reason": "unsigned", **each(None, "signature payload verified_at")},
        }
        for sha, tree, parents, *people, message in (fields[at : at + 10] for at in range(0, len(fields), 10))
    ]


def commit(it, inner):
    """GitHub names the author by the address in the commit, which anybody can write."""
    outer = {key: inner[key] for key in ("sha", "node_id", "url", "html_url", "parents")}
    for role in ("author", "committer"):
        account = it.hub.accounts.get(inner[role]["email"].removesuffix("@users.invalid").lower())
        outer[role] = account and user(it.hub, account)
    kept = {key: inner[key] for key in ("url", "author", "committer", "message", "tree", "verification")}
    return outer | links(inner["url"], "comments") | {"commit": kept | {"comment_count": 0}}


def file(it, change):
    shape = {"sha": change.sha, "filename": change.path, "status": change.status}
    shape |= {"previous_filename": change.previous} if change.previous else {}
    return shape | each(0, "additions deletions changes") | links(it.api, "blob raw contents")
