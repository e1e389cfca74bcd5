"""How an operation of the API is declared, who may call it, and how it replies."""

import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

ROUTES = []

_RANKS = {None: 0, "none": 0, "read": 1, "triage": 1, "write": 2, "maintain": 2, "admin": 3}
_WITH_SLASHES = ("ref", "branch", "basehead", "tag", "path")


@dataclass
class Reply:
    body: Any = None
    status: int = 200
    headers: dict = field(default_factory=dict)


class RefusalError(Exception):
    def __init__(self, status, message, *details):
        body = {"message": message, "documentation_url": "https://docs.github.com/rest", "status": str(status)}
        errors = [{"resource": "Request", "code": "custom", "message": detail} for detail in details]
        self.reply = Reply(body | ({"errors": errors} if errors else {}), status)


def found(value):
    if not value:
        raise RefusalError(404, "Not Found")
    return value


@dataclass(frozen=True)
class Route:
    operation: str
    method: str
    path: str
    pattern: re.Pattern
    job: str
    role: str | None
    answer: Any


def route(operation, address, job="metadata:read", role=None):
    """Declares `answer(request, **parameters_of_the_path)`, which returns JSON or a Reply. "~" is the repository.

    A workflow's token needs the permission `job`, or one of several with "|" between. A person needs the `role`.
    """
    method, path = address.replace("~", "/repos/{owner}/{repo}").split()
    pattern = re.sub(r"\{(\w+)\}", lambda m: f"(?P<{m[1]}>{'.+' if m[1] in _WITH_SLASHES else '[^/]+'})", path)

    def declare(answer):
        ROUTES.append(Route(operation, method, path, re.compile(pattern), job, role, answer))
        # The longest first, or commits/{ref} would take commits/{ref}/statuses.
        ROUTES.sort(key=lambda each: -each.path.count("/"))
        return answer

    return declare


@dataclass
class Request:
    hub: Any
    method: str
    path: str
    query: dict
    headers: Any
    data: bytes
    operation: str | None = None
    body: Any = None
    token: Any = None
    repository: Any = None
    uploading: bool = False
    """Whether it went to the address for uploads, and not to the API's own."""
    status: int | None = None
    """Of the reply. None if there was none."""

    @property
    def account(self):
        return self.token.account if self.token else None

    def require(self, job, role):
        token, repository = self.token, self.repository
        if token and token.permissions is not None:
            # Of a repository other than its own, a workflow can only read what anybody can.
            own = repository in (None, token.repository)
            held = token.permissions | {"metadata": "read"} if own else {"metadata": "read", "contents": "read"}
            wanted = (each.split(":") for each in job.split("|"))
            if not any(_RANKS[held.get(scope)] >= _RANKS[level] for scope, level in wanted):
                raise RefusalError(403, "Resource not accessible by integration")
            found(own or not repository.private)
            return
        held = repository.roles.get(self.account.login) if repository and token else None
        found(held or not (repository and repository.private))
        if not token and (role or (self.method != "GET" and self.operation != "git.fetch")):
            raise RefusalError(401, "Requires authentication")
        if _RANKS[held] < _RANKS[role]:
            # GitHub does not tell those who cannot push that there is something to write to.
            found(role == "admin" or self.method == "GET")
            raise RefusalError(403, f"Must have {role} rights to Repository.")

    def paged(self, elements, shape=lambda element: element, under=None):
        size, page = min(int(self.query.get("per_page", 30)), self.hub.page_size), int(self.query.get("page", 1))
        elements = list(elements)
        last = max(1, -(-len(elements) // size))
        others = ({"next": page + 1, "last": last} if page < last else {}) | ({"prev": page - 1} if page > 1 else {})
        address = self.hub.api + self.path
        links = [f'<{address}?{urlencode(self.query | {"page": n})}>; rel="{name}"' for name, n in others.items()]
        part = [shape(element) for element in elements[(page - 1) * size : page * size]]
        body = {"total_count": len(elements), under: part} if under else part
        return Reply(body, headers={"Link": ", ".join(links)} if links else {})
