"""Pages, environments with their approvals and secrets, and rulesets."""

from hub import shapes
from hub.routing import RefusalError, Reply, found, route

ADMIN = {"job": "administration:write", "role": "admin"}

_ENVIRONMENT = "~/environments/{environment_name}"


@route("repos.get_pages", "GET ~/pages", job="pages:read")
def get_pages(request):
    repository = request.repository
    facts = {"url": f"{repository.api}/pages", "html_url": f"{request.hub.url}/pages/{repository.full_name}/"}
    return facts | {"status": None, "cname": None, "custom_404": False, "public": True} | found(repository.pages)


@route("repos.create_pages_site", "POST ~/pages", **ADMIN)
def create_pages(request):
    if request.repository.pages:
        raise RefusalError(409, "GitHub Pages is already enabled.")
    request.repository.pages = {"build_type": "legacy"} | request.body
    return Reply(get_pages(request), 201)


@route("repos.update_information_about_pages_site", "PUT ~/pages", **ADMIN)
def update_pages(request):
    found(request.repository.pages).update(request.body)
    return Reply(None, 204)


def _environment(request, name):
    return found(request.repository.environments.get(name))


@route("repos.get_environment", f"GET {_ENVIRONMENT}", job="actions:read")
def get_environment(request, environment_name):
    it, rules = _environment(request, environment_name), []
    if it.reviewers:
        reviewers = [{"type": "User", "reviewer": shapes.user(request.hub, account)} for account in it.reviewers]
        rules += [{"type": "required_reviewers", "prevent_self_review": it.prevent_self_review, "reviewers": reviewers}]
    if it.policy:
        rules += [{"type": "branch_policy"}]
    return {
        **shapes.node(it.id, f"{request.repository.api}/environments/{it.name}"),
        **shapes.times(),
        "name": it.name,
        "html_url": f"{request.repository.url}/deployments",
        "protection_rules": [{"id": at, "node_id": f"N_{at}"} | rule for at, rule in enumerate(rules, 1)],
        "deployment_branch_policy": it.policy,
    }


@route("repos.create_or_update_environment", f"PUT {_ENVIRONMENT}", **ADMIN)
def put_environment(request, environment_name):
    body, accounts = request.body, {account.id: account for account in request.hub.accounts.values()}
    policy = body.get("deployment_branch_policy")
    if policy and policy["protected_branches"] == policy["custom_branch_policies"]:
        raise RefusalError(422, "Exactly one of protected_branches and custom_branch_policies must be true.")
    if body.get("reviewers") and request.repository.private:
        raise RefusalError(422, "Failed to create the environment protection rule. The billing plan lacks it.")
    it = request.repository.environment(environment_name)
    # What is left out is taken to be unwanted: the worse of the two ways to read GitHub's manual.
    it.reviewers = [accounts[reviewer["id"]] for reviewer in body.get("reviewers") or ()]
    it.policy, it.prevent_self_review = policy, body.get("prevent_self_review", False)
    return get_environment(request, environment_name)


def _policies(request, name):
    it = _environment(request, name)
    found((it.policy or {}).get("custom_branch_policies"))
    return it.branches


@route("repos.list_deployment_branch_policies", f"GET {_ENVIRONMENT}/deployment-branch-policies", job="actions:read")
def list_policies(request, environment_name):
    return request.paged(_policies(request, environment_name), under="branch_policies")


@route("repos.create_deployment_branch_policy", f"POST {_ENVIRONMENT}/deployment-branch-policies", **ADMIN)
def create_policy(request, environment_name):
    policies = _policies(request, environment_name)
    if any(policy["name"] == request.body["name"] for policy in policies):
        return Reply(None, 303, {"Location": request.hub.api + request.path})
    policies.append({"id": request.hub.new_id(), "type": "branch"} | request.body)
    return policies[-1]


def _secrets(request, secrets):
    return request.paged(sorted(secrets), lambda name: {"name": name} | shapes.times(), under="secrets")


@route("actions.list_environment_secrets", f"GET {_ENVIRONMENT}/secrets", **ADMIN)
def list_environment_secrets(request, environment_name):
    return _secrets(request, _environment(request, environment_name).secrets)


@route("actions.list_repo_secrets", "GET ~/actions/secrets", **ADMIN)
def list_secrets(request):
    return _secrets(request, request.repository.secrets)


@route("actions.get_reviews_for_run", "GET ~/actions/runs/{run_id}/approvals", job="actions:read")
def get_reviews(request, run_id):
    return [
        {
            "state": review.state,
            "comment": "",
            "user": shapes.user(request.hub, review.user),
            "environments": [{"id": review.environment.id, "name": review.environment.name}],
        }
        for review in request.repository.approvals.get(int(run_id), ())
    ]


@route("repos.get_repo_rulesets", "GET ~/rulesets")
def list_rulesets(request):
    """The list leaves out what each ruleset says."""
    shown = ("id", "name", "target", "source", "source_type", "enforcement")
    return request.paged(request.repository.rulesets, lambda ruleset: {key: ruleset[key] for key in shown})


@route("repos.get_repo_ruleset", "GET ~/rulesets/{ruleset_id}")
def get_ruleset(request, ruleset_id):
    return found(next((each for each in request.repository.rulesets if str(each["id"]) == ruleset_id), None))


@route("repos.create_repo_ruleset", "POST ~/rulesets", **ADMIN)
def create_ruleset(request):
    repository = request.repository
    if any(ruleset["name"] == request.body["name"] for ruleset in repository.rulesets):
        raise RefusalError(422, "Validation Failed", "Name must be unique")
    facts = {"id": request.hub.new_id(), "target": "branch", "source": repository.full_name}
    repository.rulesets.append(facts | {"source_type": "Repository"} | request.body)
    return Reply(repository.rulesets[-1], 201)


@route("repos.get_branch_rules", "GET ~/rules/branches/{branch}")
def get_branch_rules(request, branch):
    return request.paged(
        rule | {"ruleset_id": ruleset["id"], "ruleset_source": ruleset["source"], "ruleset_source_type": "Repository"}
        for rule, ruleset in request.repository.rules(branch)
    )
