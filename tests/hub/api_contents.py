"""Files by their paths, and what else `github doctor` reads."""

import base64
import re

from hub.routing import found, route

LARGEST = 1 << 20


def _described(repository, path, kind, sha, size):
    url = f"{repository.api}/contents/{path}"
    links = {"git": None, "html": None, "self": url}
    facts = {"name": path.rpartition("/")[2], "path": path, "sha": sha, "url": url, "_links": links}
    facts |= dict.fromkeys(["git_url", "html_url", "download_url"])
    return facts | ({"type": "file", "size": int(size)} if kind == "blob" else {"type": "dir", "size": 0})


@route("repos.get_content", "GET ~/contents/{path}", job="contents:read")
def get_content(request, path):
    repository = request.repository
    commit = found(repository.resolve(request.query.get("ref", "HEAD")))
    [(_, kind, sha, size, _)] = found([each for each in repository.listing(commit, "-rt") if each[-1] == path])
    if kind == "tree":
        return [_described(repository, f"{path}/{name}", *facts) for _, *facts, name in repository.listing(sha)]
    content = base64.encodebytes(repository.objects([sha])[sha]).decode() if int(size) <= LARGEST else ""
    encoding = "base64" if int(size) <= LARGEST else "none"
    return _described(repository, path, kind, sha, size) | {"encoding": encoding, "content": content}


@route("repos.codeowners_errors", "GET ~/codeowners/errors")
def get_codeowners_errors(request):
    repository, path = request.repository, ".github/CODEOWNERS"
    errors = [
        {"line": number, "column": 1, "kind": "Unknown owner", "message": "Unknown owner", "path": path}
        for number, line in enumerate(found(repository.files().get(path)).decode().splitlines(), 1)
        for login in re.findall(r"@(\S+)", line.partition("#")[0])
        if repository.roles.get(login) not in ("admin", "maintain", "write")
    ]
    return {"errors": errors}


@route("actions.list_repo_organization_secrets", "GET ~/actions/organization-secrets", role="admin")
def list_organization_secrets(request):
    times = dict.fromkeys(["created_at", "updated_at"], request.hub.now())
    names = sorted(getattr(request.repository.owner, "secrets", ()))
    return request.paged(names, lambda name: {"name": name} | times, under="secrets")
