"""What a repository allows: Actions, which of them, and whose runs wait for approval."""

from fnmatch import fnmatch

from hub import shapes
from hub.api_settings import ADMIN
from hub.routing import RefusalError, Reply, found, route

_PERMISSIONS = "~/actions/permissions"
_APPROVAL = f"{_PERMISSIONS}/fork-pr-contributor-approval"


@route("actions.get_github_actions_permissions_repository", f"GET {_PERMISSIONS}", **ADMIN)
def get_permissions(request):
    it = request.repository
    return {"enabled": True, "allowed_actions": it.allowed_actions} if it.allowed_actions else {"enabled": False}


@route("actions.get_allowed_actions_repository", f"GET {_PERMISSIONS}/selected-actions", **ADMIN)
def get_selected(request):
    if request.repository.allowed_actions != "selected":
        raise RefusalError(409, "Conflict")
    return request.repository.selected_actions


@route("actions.get_fork_pr_contributor_approval_permissions_repository", f"GET {_APPROVAL}", **ADMIN)
def get_approval(request):
    found(not request.repository.private)
    return {"approval_policy": request.repository.approval_policy}


@route("actions.set_fork_pr_contributor_approval_permissions_repository", f"PUT {_APPROVAL}", **ADMIN)
def set_approval(request):
    request.repository.approval_policy = request.body["approval_policy"]
    return Reply(None, 204)


@route(
    "actions.get_private_repo_fork_pr_workflows_settings_repository",
    f"GET {_PERMISSIONS}/fork-pr-workflows-private-repos",
    **ADMIN,
)
def get_private_forks(request):
    found(request.repository.private)
    others = "send_write_tokens_to_workflows send_secrets_and_variables require_approval_for_fork_pr_workflows"
    return {"run_workflows_from_fork_pull_requests": request.repository.runs_private_forks} | shapes.each(False, others)


@route("actions.list_repo_workflows", "GET ~/actions/workflows", job="actions:read")
def list_workflows(request):
    it = request.repository

    def shape(path):
        state = "disabled_manually" if path.rpartition("/")[2] in it.disabled_workflows else "active"
        facts = {"name": path, "path": path, "state": state}
        return shapes.node(1, it.api) | shapes.links(it.url, "html badge") | shapes.times() | facts

    paths = [path for *_, path in it.listing("HEAD", "-r")] if it.resolve("HEAD") else []
    return request.paged([path for path in paths if fnmatch(path, ".github/workflows/*")], shape, under="workflows")


@route("interactions.get_restrictions_for_repo", "GET ~/interaction-limits", **ADMIN)
def get_interaction_limit(request):
    limit = request.repository.interaction_limit
    return {"limit": limit, "origin": "repository", "expires_at": "2030-01-01T00:00:00Z"} if limit else {}
