"""Accounts, repositories and forks."""

from hub import shapes
from hub.routing import RefusalError, Reply, found, route


@route("users.get_authenticated", "GET /user", job="user:read")
def get_authenticated(request):
    if not request.account:
        raise RefusalError(401, "Requires authentication")
    return shapes.profile(request.hub, request.account)


@route("users.get_by_username", "GET /users/{username}")
def get_user(request, username):
    return shapes.profile(request.hub, found(request.hub.accounts.get(username.lower())))


@route("repos.get", "GET ~")
def get_repository(request):
    return shapes.full_repository(request.repository, request.account)


@route("repos.get_collaborator_permission_level", "GET ~/collaborators/{username}/permission", role="write")
def get_permission(request, username):
    account = found(request.hub.accounts.get(username.lower()))
    role = request.repository.roles.get(account.login, "none" if request.repository.private else "read")
    user = shapes.user(request.hub, account) | {"role_name": role}
    return {"permission": {"maintain": "write", "triage": "read"}.get(role, role), "role_name": role, "user": user}


@route("repos.create_fork", "POST ~/forks", job="administration:write")
def create_fork(request):
    repository, account = request.repository, request.account
    fork = repository if account is repository.owner else repository.fork_of(account)
    if not fork:
        fork = repository.fork(account, request.body.get("name"))
        fork.unready = request.hub.fork_delay
    return Reply(shapes.full_repository(fork, account), 202)
