"""The double behaves as GitHub does, where the other tests depend on it."""

import base64
import io
import subprocess
import tarfile

import httpx2
import pytest
import yaml

from conftest import require
from hub import EXECUTABLE, LINK, SUBMODULE, Entry, schemas
from hub.expressions import UnsupportedError
from hub.routing import ROUTES
from hub.runner import Runner
from proofboard.github.client import GitHub, RefusedError


@pytest.fixture
def repository(hub):
    repository = hub.create("maintainer/board")
    repository.commit("main", {"README.md": "A board", "gold.txt": "The gold\n" * 9})
    return repository


@pytest.fixture
def admin(repository):
    return GitHub(repository.full_name, repository.owner.token)


def refusal(github, operation, **parameters):
    with pytest.raises(RefusedError) as caught:
        github.call(operation, **parameters)
    return caught.value.status


def test_routes_requests_and_replies_are_held_against_githubs_schemas(hub, repository, admin):
    require(schemas.FILE.exists(), "GitHub's schemas: bash .ci/install-github-schemas")
    for route in ROUTES:
        assert schemas.operations()[route.operation][:2] == (route.method, route.path)
    assert refusal(admin, "repos.create_commit_status", sha=repository.resolve("main"), state="fine") == 422
    repository.private = "no"
    admin.call("repos.get")
    request, reply = hub.violations
    assert "'fine' is not one of" in request and "$.private" in reply
    hub.violations.clear()


def test_a_team_forks_commits_and_opens_a_pull_request_through_the_api(hub, repository):
    team = GitHub(repository.full_name, hub.account("team").token)
    assert team.call("users.get_authenticated")["id"] == team.call("users.get_by_username", username="Team")["id"]
    assert refusal(team, "git.create_blob", content="x") == 404
    assert team.call("repos.create_fork")["parent"]["full_name"] == repository.full_name
    own = {"owner": "team"}
    assert refusal(team, "git.get_ref", ref="heads/main", **own) == 409
    base = team.call("git.get_commit", commit_sha=team.call("git.get_ref", ref="heads/main", **own)["object"]["sha"])
    blob = team.call("git.create_blob", content="/wA=", encoding="base64", **own)["sha"]
    entries = [{"path": "a/b", "mode": "100644", "type": "blob", "sha": blob}]
    tree = team.call("git.create_tree", base_tree=base["tree"]["sha"], tree=entries, **own)["sha"]
    commit = team.call("git.create_commit", message="Add", tree=tree, parents=[base["sha"]], **own)["sha"]
    team.call("git.create_ref", ref="refs/heads/entry", sha=base["sha"], **own)
    team.call("git.update_ref", ref="heads/entry", sha=commit, **own)
    assert refusal(team, "git.update_ref", ref="heads/entry", sha=base["sha"], **own) == 422
    assert team.call("pulls.create", title="Entry", head="team:entry", base="main")["head"]["sha"] == commit
    assert refusal(team, "pulls.create", title="Again", head="team:entry", base="main") == 422
    assert team.call("pulls.update", pull_number=1, title="Better")["changed_files"] == 1
    assert [len(team.call("pulls.list", head=head)) for head in ("team:entry", "team:other")] == [1, 0]
    assert base64.b64decode(team.call("git.get_blob", file_sha=blob)["content"]) == b"\xff\0"
    repository.pulls[0].source.delete()
    assert team.call("pulls.get", pull_number=1)["head"]["repo"] is None


def test_a_comparison_shows_renames_but_no_modes_and_stops_at_300_files(hub, repository, admin):
    odd = {"link": Entry("gold.txt", LINK), "module": Entry(mode=SUBMODULE), "run": Entry("x", EXECUTABLE)}
    pull = repository.propose(hub.account("team"), odd | {"gold.txt": None, "moved": "The gold\n" * 9})
    repository.commit("main", {"later": "x"})
    compared = admin.call("repos.compare_commits", basehead=f"main...{pull.head}")
    files = {file["filename"]: file.get("previous_filename") for file in compared["files"]}
    assert (compared["status"], files) == ("diverged", {"link": None, "module": None, "run": None, "moved": "gold.txt"})
    modes = {entry["path"]: entry["mode"] for entry in admin.call("git.get_tree", tree_sha=pull.head)["tree"]}
    assert [modes[path] for path in odd] == [LINK, SUBMODULE, EXECUTABLE]
    pull.push({f"many/{n}": Entry(sha=blob) for blob in [repository.blob("x")] for n in range(301)})
    assert len(admin.call("repos.compare_commits", basehead="main...team:entry-1")["files"]) == 300


@pytest.mark.parametrize(("method", "parents", "commits"), [("merge", 2, 3), ("squash", 1, 1), ("rebase", 1, 2)])
def test_each_kind_of_merge_leads_back_to_its_pull_request(hub, repository, admin, method, parents, commits):
    pull = repository.propose(hub.account("team"), {"a": "1", "README.md": None})
    pull.push({"a": "2"})
    direct = repository.commit("main", {"b": "3"})
    merged = pull.merge(method)
    assert repository.files() == {"a": b"2", "b": b"3", "gold.txt": b"The gold\n" * 9}
    assert (len(admin.call("repos.get_commit", ref="main")["parents"]), len(pull.landed)) == (parents, commits)
    assert admin.call("repos.get_branch", branch="main")["commit"]["sha"] == merged
    listed = [admin.call("repos.list_pull_requests_associated_with_commit", commit_sha=sha) for sha in (merged, direct)]
    assert [[each["merge_commit_sha"] for each in pulls] for pulls in listed] == [[merged], []]


def test_a_job_may_do_only_what_its_permissions_say_within_githubs_limits(hub, repository):
    pull = repository.propose(hub.account("team"), {"a": "1"})
    reader = GitHub(repository.full_name, hub.job_token(repository, pull_requests="read"))
    writer = GitHub(repository.full_name, hub.job_token(repository, pull_requests="write", statuses="write"))
    assert refusal(reader, "issues.create_comment", issue_number=1, body="x") == 403
    assert refusal(writer, "users.get_authenticated") == refusal(writer, "git.get_ref", ref="heads/main") == 403
    assert writer.call("repos.get_collaborator_permission_level", username="team")["permission"] == "read"
    comment = writer.call("issues.create_comment", issue_number=1, body="x" * 65_536)
    assert comment["user"]["login"] == "github-actions[bot]"
    assert refusal(writer, "issues.update_comment", comment_id=comment["id"], body="x" * 65_537) == 422
    writer.call("issues.update_comment", comment_id=comment["id"], body="y")
    assert [each["body"] for each in reader.pages("issues.list_comments", issue_number=1)] == ["y"]
    status = {"sha": pull.head, "state": "success"}
    assert refusal(writer, "repos.create_commit_status", description="x" * 141, **status) == 422
    writer.call("repos.create_commit_status", description="x" * 140, **status)
    assert writer.call("repos.list_commit_statuses_for_ref", ref=pull.head)[0]["state"] == pull.status.state


def test_a_push_needs_a_token_that_may_write_and_a_branch_that_no_rule_guards(hub, repository, admin, tmp_path):
    clone = repository.clone(tmp_path / "clone")
    subprocess.run(["git", "-C", clone, "commit", "-qm", "More", "--allow-empty"], check=True)

    def pushes(token, branch):
        url = repository.url.replace("//", f"//x-access-token:{token}@") if token else repository.url
        return not subprocess.run(["git", "-C", clone, "push", url, f"HEAD:{branch}"], capture_output=True).returncode

    only_main = {"ref_name": {"include": ["~DEFAULT_BRANCH"], "exclude": []}}
    rules = {"name": "Main", "enforcement": "active", "conditions": only_main, "rules": [{"type": "update"}]}
    id = admin.call("repos.create_repo_ruleset", **rules)["id"]
    assert "rules" not in admin.call("repos.get_repo_rulesets")[0]
    assert admin.call("repos.get_repo_ruleset", ruleset_id=id)["rules"] == rules["rules"]
    assert [len(admin.call("repos.get_branch_rules", branch=name)) for name in ("main", "results")] == [1, 0]
    hub.events.clear()
    reader, writer = (hub.job_token(repository, contents=level) for level in ("read", "write"))
    assert not any(pushes(token, "results") for token in (None, "wrong", hub.account("team").token, reader))
    assert pushes(writer, "results") and not pushes(writer, "main") and not hub.events
    assert pushes(repository.owner.token, "other") and [event.ref for event in hub.events] == ["refs/heads/other"]


def test_an_archive_is_a_redirect_away(admin):
    archive = admin.response("repos.download_tarball_archive", ref="main")
    with tarfile.open(fileobj=io.BytesIO(archive.content)) as files:
        assert archive.history and [name.partition("/")[2] for name in files.getnames()] == [
            "",
            "README.md",
            "gold.txt",
        ]


def test_settings_are_kept_and_only_an_admin_changes_them(hub, repository, admin):
    team = GitHub(repository.full_name, hub.account("team").token)
    assert refusal(team, "repos.create_pages_site", build_type="workflow") == 403
    assert admin.find("repos.get_pages") is None
    admin.call("repos.create_pages_site", build_type="legacy", source={"branch": "main", "path": "/"})
    admin.call("repos.update_information_about_pages_site", build_type="workflow")
    assert admin.call("repos.get_pages")["build_type"] == "workflow"
    judging = {"environment_name": "judging"}
    policy = {"protected_branches": False, "custom_branch_policies": True}
    reviewers = [{"type": "User", "id": repository.owner.id}]
    admin.call("repos.create_or_update_environment", reviewers=reviewers, deployment_branch_policy=policy, **judging)
    admin.call("repos.create_deployment_branch_policy", name="main", **judging)
    assert admin.call("repos.get_environment", **judging)["protection_rules"][0]["type"] == "required_reviewers"
    assert admin.call("repos.list_deployment_branch_policies", **judging)["branch_policies"][0]["name"] == "main"
    repository.environment("judging").secrets["KEY"] = "value"
    assert admin.call("actions.list_environment_secrets", **judging)["secrets"][0]["name"] == "KEY"
    assert admin.call("actions.list_repo_secrets")["total_count"] == 0
    repository.approve(7, repository.owner)
    assert [len(admin.call("actions.get_reviews_for_run", run_id=run)) for run in (7, 8)] == [1, 0]


def test_a_release_takes_files_as_a_draft_and_none_once_published(repository, admin):
    release = admin.call("repos.create_release", tag_name="b/v1", draft=True)

    def upload(name):
        headers = {"Authorization": f"Bearer {repository.owner.token}", "Content-Type": "text/plain"}
        return httpx2.post(release["upload_url"].partition("{")[0], params={"name": name}, content="x", headers=headers)

    kept, dropped = upload("kept").json(), upload("dropped").json()
    admin.call("repos.delete_release_asset", asset_id=dropped["id"])
    assert admin.find("repos.get_release_by_tag", tag="b/v1") is None and not repository.resolve("b/v1")
    assert admin.call("repos.list_releases") and not GitHub(repository.full_name, None).call("repos.list_releases")
    admin.call("repos.update_release", release_id=release["id"], draft=False)
    assert admin.call("repos.get_release_by_tag", tag="b/v1")["immutable"]
    assert repository.resolve("b/v1") == repository.resolve("main")
    assert upload("late").status_code == refusal(admin, "repos.delete_release_asset", asset_id=kept["id"]) == 422
    assert admin.call("repos.list_release_assets", release_id=release["id"]) == [kept]
    assert httpx2.get(kept["browser_download_url"]).text == "x"


def run_of(repository, **jobs):
    jobs = {id: {"runs-on": "ubuntu-24.04", "steps": [{"run": "true"}]} | job for id, job in jobs.items()}
    text = "on: push\n" + yaml.safe_dump({"name": "Test", "permissions": {}, "jobs": jobs})
    repository.commit("main", {".github/workflows/test.yml": text})
    (run,) = Runner(repository).settle()
    return run


def test_a_secret_reaches_only_the_step_that_names_it_in_an_approved_environment(repository, monkeypatch):
    monkeypatch.setenv("OURS", "of the test")
    judging = repository.environment("judging")
    judging.reviewers, judging.secrets = [repository.owner], {"KEY": "hidden"}
    steps = [{"run": 'echo "[$KEY$OURS$GITHUB_TOKEN]"', "env": env} for env in ({"KEY": "${{ secrets.KEY }}"}, {})]
    run = run_of(repository, open={"steps": steps}, guarded={"steps": steps, "environment": "judging"})
    assert (run.result, list(run.jobs), run.log.count("[]")) == ("waiting", ["open"], 2)
    run.approve(repository.owner)
    assert (run.result, run.log.count("[hidden]"), run.log.count("[]")) == ("success", 1, 3)


def test_outputs_fill_a_matrix_and_a_skip_or_a_failure_passes_down(repository):
    listing = {"id": "list", "run": "echo 'parts=[1,2]' >> $GITHUB_OUTPUT"}
    steps = [{"run": "test ${{ matrix.part }} = 1"}, {"run": "echo next"}, {"if": "failure()", "run": "echo tidy"}]
    run = run_of(
        repository,
        a={"steps": [listing], "outputs": {"parts": "${{ steps.list.outputs.parts }}"}},
        b={"needs": "a", "strategy": {"matrix": {"part": "${{ fromJSON(needs.a.outputs.parts) }}"}}, "steps": steps},
        c={"needs": "b"},
        d={"needs": "c", "if": "${{ !cancelled() && needs.c.result == 'SKIPPED' }}"},
        e={"needs": "d"},
    )
    assert run.results == {"a": "success", "b": "failure", "c": "skipped", "d": "success", "e": "skipped"}
    assert [("next" in job.log, "tidy" in job.log) for job in run.jobs["b"]] == [(True, False), (False, True)]


@pytest.mark.parametrize(
    "job",
    [
        {"container": "debian"},
        {"if": "contains(github.ref, 'x')"},
        {"if": "github.reff == 'x'"},
        {"if": "1 < 2"},
        {"steps": [{"uses": "actions/cache@v4"}]},
        {"steps": [{"run": "true", "continue-on-error": True}]},
    ],
)
def test_the_runner_ignores_nothing(repository, job):
    with pytest.raises(UnsupportedError):
        run_of(repository, a=job)
