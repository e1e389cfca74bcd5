"""Git's objects and references, comparisons and archives."""

import base64

from hub import shapes
from hub.pulls import changes_of
from hub.repositories import Entry
from hub.routing import RefusalError, Reply, found, route

READ, WRITE = {"job": "contents:read"}, {"job": "contents:write", "role": "write"}
MOST_FILES, MOST_COMMITS = 300, 250


def _ref(repository, ref):
    sha = found(repository.refs().get(ref))
    target = {"type": "commit", "sha": sha, "url": f"{repository.api}/git/commits/{sha}"}
    return {"ref": ref, "node_id": f"R_{ref}", "url": f"{repository.api}/git/{ref}", "object": target}


def _existing(repository, sha, kind):
    if not (resolved := repository.resolve(sha, kind)):
        raise RefusalError(422, "Object does not exist")
    return resolved


def _commit(repository, name):
    return shapes.commit(repository, shapes.git_commits(repository, "-1", found(repository.resolve(name)))[0])


@route("git.get_ref", "GET ~/git/ref/{ref}", **READ)
def get_ref(request, ref):
    return _ref(request.repository, f"refs/{ref}")


@route("git.create_ref", "POST ~/git/refs", **WRITE)
def create_ref(request):
    repository, ref = request.repository, request.body["ref"]
    if ref in repository.refs():
        raise RefusalError(422, "Reference already exists")
    if not (ref.startswith("refs/") and repository.git("check-ref-format", "--normalize", ref, check=False)):
        raise RefusalError(422, f"{ref} is not a valid ref name.")
    repository.move(ref, _existing(repository, request.body["sha"], "commit"), request.account)
    return Reply(_ref(repository, ref), 201)


@route("git.update_ref", "PATCH ~/git/refs/{ref}", **WRITE)
def update_ref(request, ref):
    repository, sha = request.repository, _existing(request.repository, request.body["sha"], "commit")
    if not (before := repository.refs().get(f"refs/{ref}")):
        raise RefusalError(422, "Reference does not exist")
    if repository.protects(ref.removeprefix("heads/"), request.account):
        raise RefusalError(422, "Repository rule violations found")
    if not (request.body.get("force") or repository.holds(sha, before)):
        raise RefusalError(422, "Update is not a fast forward")
    repository.move(f"refs/{ref}", sha, request.account)
    return _ref(repository, f"refs/{ref}")


@route("git.get_commit", "GET ~/git/commits/{commit_sha}", **READ)
def get_git_commit(request, commit_sha):
    found(request.repository.resolve(commit_sha) == commit_sha)
    return shapes.git_commits(request.repository, "-1", commit_sha)[0]


@route("git.create_commit", "POST ~/git/commits", **WRITE)
def create_commit(request):
    repository, body = request.repository, request.body
    parents = [_existing(repository, sha, "commit") for sha in body.get("parents", ())]
    sha = repository.commit_of(_existing(repository, body["tree"], "tree"), parents, body["message"], request.account)
    return Reply(get_git_commit(request, sha), 201)


@route("git.get_tree", "GET ~/git/trees/{tree_sha}", **READ)
def get_tree(request, tree_sha):
    repository, sha = request.repository, found(request.repository.resolve(tree_sha, "tree"))
    # Any value asks for the whole tree, even "false".
    listing = repository.listing(sha, *["-rt"] * ("recursive" in request.query))
    entries = [
        {"path": path, "mode": mode, "type": kind, "sha": id} | ({"size": int(size)} if kind == "blob" else {})
        for mode, kind, id, size, path in listing[: request.hub.tree_size]
    ]
    return {"sha": sha, "tree": entries, "truncated": len(entries) < len(listing)}


@route("git.create_tree", "POST ~/git/trees", **WRITE)
def create_tree(request):
    repository, changes = request.repository, {}
    base = request.body.get("base_tree") and _existing(repository, request.body["base_tree"], "tree")
    for each in request.body["tree"]:
        if "content" in each:
            changes[each["path"]] = Entry(each["content"], each["mode"])
        elif each["sha"]:
            changes[each["path"]] = Entry(mode=each["mode"], sha=_existing(repository, each["sha"], "blob"))
        elif base and repository.git("ls-tree", base, "--", each["path"]):
            changes[each["path"]] = None
        else:
            raise RefusalError(422, "GitRPC::BadObjectState")
    return Reply(get_tree(request, repository.tree(base, changes)), 201)


@route("git.get_blob", "GET ~/git/blobs/{file_sha}", **READ)
def get_blob(request, file_sha):
    data = request.repository.git("cat-file", "blob", found(request.repository.resolve(file_sha, "blob")))
    facts = {"sha": file_sha, "node_id": f"B_{file_sha}", "url": request.hub.api + request.path, "size": len(data)}
    return facts | {"encoding": "base64", "content": base64.encodebytes(data).decode()}


@route("git.create_blob", "POST ~/git/blobs", **WRITE)
def create_blob(request):
    content = request.body["content"]
    content = base64.b64decode(content) if request.body.get("encoding") == "base64" else content
    if len(content) > 40 * 2**20:
        raise RefusalError(422, "Sorry, your input was too large to process.")
    sha = request.repository.blob(content)
    return Reply({"sha": sha, "url": f"{request.repository.api}/git/blobs/{sha}"}, 201)


@route("repos.get_commit", "GET ~/commits/{ref}", **READ)
def get_commit(request, ref):
    repository = request.repository
    if not repository.resolve(ref):
        raise RefusalError(422, f"No commit found for SHA: {ref}")
    commit = _commit(repository, ref)
    changes = list(changes_of(repository, repository.resolve(f"{commit['sha']}^"), commit["sha"], "-M"))
    return commit | {"files": [shapes.file(repository, change) for change in changes[:MOST_FILES]]}


@route("repos.get_branch", "GET ~/branches/{branch}", **READ)
def get_branch(request, branch):
    repository = request.repository
    return {
        "name": branch,
        "commit": _commit(repository, f"refs/heads/{branch}"),
        "protected": bool(repository.rules(branch)),
        "protection": {"enabled": False},
        "protection_url": f"{repository.api}/branches/{branch}/protection",
        "_links": shapes.each(repository.url, "html self"),
    }


@route("repos.compare_commits", "GET ~/compare/{basehead}", **READ)
def compare(request, basehead):
    repository = request.repository

    def commit_named(name):
        owner, _, name = name.rpartition(":")
        fork = repository.fork_of(request.hub.accounts.get(owner.lower())) if owner else None
        return found((fork or repository).resolve(name))

    base, _, head = basehead.partition("...")
    base, head = commit_named(base), commit_named(head)
    if not (common := repository.text("merge-base", base, head, check=False)):
        raise RefusalError(404, f"No common ancestor between {base} and {head}.")
    behind, ahead = map(int, repository.text("rev-list", "--count", "--left-right", f"{base}...{head}").split())
    commits = shapes.git_commits(repository, "--reverse", f"{base}..{head}")
    page = request.paged(commits) if request.query else Reply(commits[-MOST_COMMITS:])
    changes = list(changes_of(repository, common, head, "-M")) if request.query.get("page", "1") == "1" else []
    page.body = {
        "url": request.hub.api + request.path,
        **shapes.links(repository.url, "html permalink diff patch"),
        "base_commit": _commit(repository, base),
        "merge_base_commit": _commit(repository, common),
        "status": [["identical", "behind"], ["ahead", "diverged"]][ahead > 0][behind > 0],
        "ahead_by": ahead,
        "behind_by": behind,
        "total_commits": ahead,
        "commits": [shapes.commit(repository, commit) for commit in page.body],
        "files": [shapes.file(repository, change) for change in changes[:MOST_FILES]],
    }
    return page


@route("repos.download_tarball_archive", "GET ~/tarball/{ref}", **READ)
def download_tarball(request, ref):
    repository, sha = request.repository, found(request.repository.resolve(ref))
    name = f"{repository.full_name.replace('/', '-')}-{sha[:7]}"
    request.hub.downloads[f"/codeload/{name}"] = repository.git("archive", "--format=tgz", f"--prefix={name}/", sha)
    # By another name for this machine, as GitHub serves archives from another host.
    return Reply(None, 302, {"Location": f"{request.hub.url.replace('127.0.0.1', 'localhost')}/codeload/{name}"})
