"""`github setup` and `github doctor`."""

import copy

import pytest
import yaml

from proofboard.files.git import git

JUDGE = {"kind": "chat", "model": "m", "base_url": "http://127.0.0.1:1/v1", "api_key_env": "OTHER_KEY"}
NAMED = {"protected_branches": False, "custom_branch_policies": True}


@pytest.fixture
def repository(hub, board, monkeypatch):
    board.claims()
    repository = hub.create("lab/board", board.root)
    monkeypatch.setenv("GH_TOKEN", repository.owner.token)
    return repository


def setup(board, *more):
    return board.run("github", "setup", "lab/board", *more)


def missing(board):
    outcome = board.run("github", "doctor", "lab/board")
    lines = [line for line in outcome.err.splitlines() if line.startswith("missing: ")]
    assert outcome.status == bool(lines), outcome
    return "\n".join(lines)


def writes(hub):
    return sum(request.method != "GET" for request in hub.requests)


def reviewers(repository):
    return [account.login for account in repository.environments["judging"].reviewers]


def test_setup_mends_what_doctor_finds_and_then_has_nothing_to_do(hub, repository, board):
    found, files = missing(board), board.files()
    assert [
        word for word in ("Pages", "judging", "publishing", "status", "results", "CODEOWNERS") if word not in found
    ] == []
    planned = setup(board, "--dry-run").out
    assert (writes(hub), board.files()) == (0, files)
    assert setup(board).out == planned.replace("Would do:", "Done:")

    assert (repository.pages["build_type"], reviewers(repository)) == ("workflow", ["lab"])
    for environment in repository.environments.values():
        assert (environment.policy, [each["name"] for each in environment.branches]) == (NAMED, ["main"])
    assert repository.protects("main", hub.account("team")) and not repository.protects("main", repository.owner)
    assert {rule["type"] for rule, _ in repository.rules("results")} == {"deletion", "non_fast_forward"}
    config = (board.root / "mkdocs.yml").read_text()
    assert (yaml.safe_load(config)["repo_url"], "# No request to Google Fonts." in config) == (repository.url, True)

    assert (
        missing(board)
        == "missing: .github/CODEOWNERS on main names no owner yet. Commit the board's changes, and push."
    )
    repository.commit_folder(board.root)
    before = writes(hub), board.files()
    assert (missing(board), board.run("github", "setup").out, (writes(hub), board.files())) == ("", "", before)


def test_it_weakens_nothing(hub, repository, board):
    judging = repository.environment("judging")
    judging.reviewers, judging.prevent_self_review = [hub.account("chair")], True
    repository.environment("publishing").reviewers = [hub.account("chair")]
    own = {"id": 1, "name": "Proofboard: results", "target": "branch", "enforcement": "active", "source": "lab/board"}
    own |= {"source_type": "Repository", "conditions": {"ref_name": {"include": ["~ALL"]}}}
    repository.rulesets.append(own | {"rules": [{"type": "required_signatures"}]})
    before = copy.deepcopy(repository.rulesets[0])
    (board.root / ".github/CODEOWNERS").write_text("* @chair\n")
    assert setup(board).status == 0
    assert (reviewers(repository), judging.prevent_self_review, judging.policy) == (["chair"], True, NAMED)
    assert repository.environments["publishing"].reviewers and repository.rulesets[0] == before
    assert (board.root / ".github/CODEOWNERS").read_text() == "* @chair\n"
    assert setup(board, "--reviewer", "@lab").status == 0
    assert reviewers(repository) == ["chair", "lab"]


def test_only_an_admin_sets_up_and_only_those_who_can_push_review(hub, repository, board, monkeypatch):
    team = hub.account("team")
    assert "cannot be a reviewer" in setup(board, "--reviewer", "team").err
    assert "cannot be a reviewer" in setup(board, "--reviewer", "nobody").err
    monkeypatch.setenv("GH_TOKEN", team.token)
    assert "only an admin" in setup(board).err
    assert writes(hub) == 0


def test_secrets_must_be_in_both_environments_and_nowhere_else(hub, repository, board, tmp_path):
    board.reports(name="r", judges=[JUDGE])
    assert board.run("seal", "b").status == 0
    told = setup(board).out
    assert "proofboard seal --show-key | gh secret set PROOFBOARD_KEY --env judging" in told
    assert "gh secret set OTHER_KEY --env publishing" in told
    assert not any(b"AGE-SECRET" in request.data for request in hub.requests)
    repository.commit_folder(board.root)
    assert 'report.yml on main does not pass on "OTHER_KEY"' in missing(board)

    board.run("github", "workflows")
    repository.commit_folder(board.root)
    for environment in repository.environments.values():
        environment.secrets |= {"OTHER_KEY": "x", "PROOFBOARD_KEY": "x"}
    assert missing(board) == ""
    repository.secrets["OTHER_KEY"] = "x"
    repository.environments["judging"].branches.append({"id": 1, "name": "*", "type": "branch"})
    found = missing(board)
    assert "gh secret delete OTHER_KEY" in found and 'also gives its secrets to "*"' in found


def test_doctor_reads_the_default_branch_and_not_this_folder(repository, board):
    setup(board)
    repository.commit_folder(board.root)
    [wheel] = [name for name in repository.files() if name.endswith(".whl")]
    publish = repository.files()[".github/workflows/publish.yml"].replace(b"[main]", b"[master]")
    changes = {wheel: None, ".github/workflows/entry.yml": None, ".github/workflows/publish.yml": publish}
    repository.commit("main", changes | {".github/CODEOWNERS": "* @gone\n"})
    found = missing(board)
    assert f"main lacks .github/workflows/entry.yml, {wheel}" in found
    assert "does not run on a push to main" in found and "GitHub ignores line 1" in found


def test_an_organisation_owns_no_code_and_keeps_no_key(hub, repository, board, monkeypatch):
    repository.owner.type, repository.owner.secrets = "Organization", ["JUDGE_API_KEY"]
    repository.roles["chair"] = "admin"
    monkeypatch.setenv("GH_TOKEN", hub.account("chair").token)
    (board.root / ".github/CODEOWNERS").write_text("# Ours\n* @lab\n/submissions/\n")
    assert "JUDGE_API_KEY is a secret of the organisation" in setup(board).out
    assert (board.root / ".github/CODEOWNERS").read_text() == "# Ours\n* @chair\n/submissions/\n"


def test_what_a_private_repositorys_plan_refuses_stops_nothing_else(repository, board):
    repository.private = True
    outcome = setup(board)
    assert (outcome.status, "Make the repository public" in outcome.err) == (1, True)
    assert (list(repository.environments), len(repository.rulesets)) == (["publishing"], 2)


@pytest.mark.parametrize(
    "url",
    [
        "git@github.com:lab/board.git",
        "https://me:sesame@github.com/lab/board.git",
        "ssh://git@ssh.github.com:443/lab/board",
    ],
)
def test_the_repository_defaults_to_the_remote(repository, board, url):
    assert board.run("github", "doctor").status == 2
    git(board.root, "init")
    git(board.root, "remote", "add", "origin", url)
    assert board.run("github", "doctor").out.startswith("lab/board: ")


def selected(*patterns, github=True):
    actions = {"github_owned_allowed": github, "verified_allowed": False, "patterns_allowed": list(patterns)}
    return {"allowed_actions": "selected", "selected_actions": actions}


def test_doctor_reads_whether_workflows_can_run_and_teams_can_send(repository, board, monkeypatch):
    setup(board)
    repository.commit_folder(board.root)
    for settings, told in [
        ({"allowed_actions": None}, "Actions is off"),
        ({"allowed_actions": "local_only"}, "allow actions/*, astral-sh/setup-uv@*"),
        (selected(), "may not use astral-sh/setup-uv."),
        (selected("astral-sh/*", "!actions/checkout@*"), "may not use actions/checkout."),
        (selected("astral-sh/setup-uv@v10"), "may not use astral-sh/setup-uv."),
        (selected("actions/*", "astral-sh/setup-uv@*", github=False), ""),
        ({"disabled_workflows": {"report.yml"}}, "gh workflow enable report.yml"),
        ({"features": {"allow_forking": False}}, "may not fork"),
        ({"features": {"has_pull_requests": False}}, "pull requests are off"),
        ({"features": {"pull_request_creation_policy": "collaborators_only"}}, "only collaborators"),
        ({"features": {"archived": True}}, "is archived"),
        ({"interaction_limit": "contributors_only"}, "keeps new teams out"),
        ({"private": True}, "starts no workflow"),
    ]:
        with monkeypatch.context() as patch:
            for name, value in settings.items():
                patch.setattr(repository, name, value)
            found = missing(board)
        assert told in found and len(found.splitlines()) == bool(told), settings
