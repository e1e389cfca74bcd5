"""A board put on the double by the steps of the maintainers' guide, and a team that sends it a file."""

import pytest

from boards import run, write_rows
from hub.runner import Runner


def run_as(account, *arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GH_TOKEN", account.token)
        outcome = run(*arguments)
    assert outcome.status == 0, outcome.err
    return outcome


def launch(hub, board, name="board", **secrets):
    """Returns the runner of its workflows, none of which has run yet."""
    repository = hub.create(f"maintainer/{name}", board.root)
    run_as(repository.owner, "-C", board.root, "github", "setup", repository.full_name)
    repository.commit_folder(board.root)
    for environment in ("judging", "publishing"):
        repository.environments[environment].secrets |= secrets
    runner = Runner(repository)
    runner.forget()
    return runner


def submit(repository, account, name, rows, *options, to="b"):
    """With `submit --pr`, and no clone. Returns the newest pull request."""
    file = write_rows(repository.hub.root / "sent" / "predictions.jsonl", rows)
    place = ["--board", repository.full_name, "--to", to, "--name", name]
    run_as(account, "submit", file, *place, "--team", "Team", "--pr", *options)
    return repository.pulls[-1]
