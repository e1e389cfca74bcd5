"""A stand-in for GitHub on this machine: its REST API and git over HTTP, on real bare repositories.

The fixture `hub` starts one, and points GITHUB_API_URL and GITHUB_SERVER_URL to it.

    repository = hub.create("maintainer/board", board.root)     # The folder's files, but for what git ignores
    team = hub.account("team")                                  # .login, .id, .token; made on first use
    fork = repository.fork(team)
    fork.commit("entry", {"a.txt": "text", "link": Entry("a.txt", LINK), "gone": None})  # From main, if it is new
    pull = repository.open_pull(fork, "entry")                  # .number, .head, .user
    pull = repository.propose(team, {"a.txt": b"bytes"})        # Those three steps at once
    pull.push({"a.txt": "more"}); pull.comment(team, "Hello"); pull.merge("squash")

    GitHub("maintainer/board", hub.job_token(repository, contents="read", pull_requests="write")).call(...)
    pull.comments[0].body; pull.status.state; repository.files("results"); repository.clone(tmp_path / "clone")
    repository.approve(run_id, hub.account("maintainer"))       # What actions.get_reviews_for_run tells
    repository.roles["team"] = "write"; repository.environment("judging").secrets["NAME"] = "value"

    hub.page_size = 2                                           # Lists come in pages no longer than this
    hub.fail("pulls.get", 502, times=2)                         # Or "drop"; also of "git.push" and "git.fetch"
    hub.fail("issues.create_comment", "drop", after=True)       # Carried out, and then the reply is lost
    hub.limit("*", "retry-after", seconds=7)                    # Or "reset" or "silent"; with status=429
    hub.before("git.get_blob", lambda: pull.push(...))          # Once, to stage a race
    hub.requests, hub.count("issues.create_comment")

Every request and reply is held against GitHub's published schemas (see schemas.py), and a mismatch fails the test.
To add an operation, put a function with `@route` in any file of this folder whose name starts with `api_`.
runner.py runs a repository's workflows.
"""

from hub.hosting import Hub, hosting, hub
from hub.repositories import EXECUTABLE, LINK, SUBMODULE, Entry

__all__ = ["EXECUTABLE", "LINK", "SUBMODULE", "Entry", "Hub", "hosting", "hub"]
