import pytest

from proofboard.github import client
from proofboard.github.client import GitHub, RefusedError, repository_of
from proofboard.problems import InputError, ServiceError


@pytest.fixture
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr(client.time, "sleep", waits.append)
    return waits


@pytest.fixture
def pull(hub):
    repository = hub.create("maintainer/board")
    repository.commit("main", {"README.md": "A board"})
    return repository.propose(hub.account("team"), {"a": "1"})


@pytest.fixture
def github(pull, waits):
    return GitHub("maintainer/board", pull.user.token)


@pytest.mark.parametrize("status", [403, 429])
@pytest.mark.parametrize(("told", "seconds"), [("retry-after", 300), ("reset", 300.5), ("silent", 60)])
def test_a_rate_limit_is_sat_out_for_as_long_as_github_says(hub, pull, github, waits, status, told, seconds):
    hub.limit("issues.create_comment", told, seconds=300, status=status)
    github.call("issues.create_comment", repeatable=False, issue_number=1, body="Once")
    assert waits == [pytest.approx(seconds, abs=5)]
    assert len(pull.comments) == 1


def test_a_wait_is_announced_unless_it_is_too_long(hub, pull, waits):
    told = []
    github = GitHub("maintainer/board", None, longest_wait=100, waiting=told.append)
    hub.limit("*", seconds=100)
    hub.limit("*", seconds=1800)
    with pytest.raises(ServiceError, match="spent for the next 30 minutes"):
        github.call("repos.get")
    assert told == waits == [100]


def test_a_lack_of_permission_is_no_rate_limit(hub, pull, waits):
    github = GitHub("maintainer/board", hub.job_token(pull.repository))
    with pytest.raises(RefusedError, match=r"403 \(Resource not accessible by integration\) to pulls.list"):
        github.find("pulls.list")
    assert (waits, github.find("users.get_by_username", username="nobody")) == ([], None)


@pytest.mark.parametrize(("how", "message"), [(502, "502"), ("drop", "no reply")])
def test_a_failure_is_tried_again_with_longer_waits_and_then_reported(hub, github, waits, how, message):
    hub.fail("pulls.get", how, times=4)
    assert (github.call("pulls.get", pull_number=1)["number"], waits) == (1, [1, 2, 4, 8])
    hub.fail("pulls.get", how, times=6)
    with pytest.raises(ServiceError, match=message):
        github.call("pulls.get", pull_number=1)
    assert hub.count("pulls.get") == 10


@pytest.mark.parametrize("how", [502, "drop"])
def test_a_request_that_may_have_been_carried_out_is_not_repeated(hub, pull, github, how):
    hub.fail("issues.create_comment", how, after=True)
    with pytest.raises(ServiceError):
        github.call("issues.create_comment", repeatable=False, issue_number=1, body="Once")
    assert len(pull.comments) == 1


@pytest.mark.parametrize(("count", "requests"), [(0, 1), (100, 1), (201, 3)])
def test_every_page_is_read_and_no_more(hub, pull, github, count, requests):
    bodies = [pull.comment(pull.user, str(n)).body for n in range(count)]
    assert [comment["body"] for comment in github.pages("issues.list_comments", issue_number=1)] == bodies
    assert hub.count("*") == requests


def test_a_wrapped_list_ends_even_if_its_pages_are_short(hub, pull):
    hub.page_size, pull.repository.secrets = 2, dict.fromkeys("ABCDE", "")
    github = GitHub("maintainer/board", pull.repository.owner.token)
    assert [each["name"] for each in github.pages("actions.list_repo_secrets", under="secrets")] == list("ABCDE")


def test_only_the_given_token_is_sent_and_only_to_the_api(hub, pull, github, monkeypatch):
    github.response("repos.download_tarball_archive", ref="main")
    monkeypatch.setenv("GITHUB_TOKEN", pull.repository.owner.token)
    GitHub("maintainer/board", None).call("repos.get")
    assert [request.headers["Authorization"] for request in hub.requests] == [f"Bearer {pull.user.token}", None, None]


def test_nothing_is_sent_with_a_part_of_its_path_missing(hub, github):
    with pytest.raises(TypeError, match="pull_number"):
        github.call("pulls.get")
    assert not hub.requests


def test_a_branchs_name_cannot_change_the_request(pull, github):
    sha = pull.repository.commit("a/b#c%41&d", {"a": "2"})
    assert github.call("git.get_ref", ref="heads/a/b#c%41&d")["object"]["sha"] == sha


def test_without_the_double_a_test_reaches_nothing(waits):
    with pytest.raises(ServiceError, match="no reply"):
        GitHub("maintainer/board", None).call("repos.get")


@pytest.mark.parametrize("text", ["a/b.c", "https://github.com/a/b.c.git", "git@github.com:a/b.c.git", " a/b.c/ "])
def test_a_repository_is_named_in_any_usual_way(text):
    assert repository_of(text) == "a/b.c"


@pytest.mark.parametrize("text", ["a", "a/..", "a/b/c", "a/b?c", "ä/b"])
def test_other_text_names_none(text):
    with pytest.raises(InputError, match="names no repository"):
        repository_of(text)
