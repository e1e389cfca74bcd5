"""The commands that put a board on GitHub: `github workflows`, `github setup` and `github doctor`.

The rest of the group, which the workflows call, is in `github_runs.py`.
"""

from typing import TYPE_CHECKING, Annotated

import typer

from proofboard.cli import github_runs
from proofboard.cli.context import board_of
from proofboard.cli.reports import say_pause
from proofboard.cli.terminal import INPUT_AT_FAULT, report, say, short_path, show
from proofboard.problems import Problem

if TYPE_CHECKING:
    from proofboard.github.setup import Target

_Repository = Annotated[
    str | None, typer.Argument(metavar="[OWNER/REPO]", help="Default: repo_url in mkdocs.yml, or the remote origin.")
]

app = typer.Typer()
_github = typer.Typer(help="Set a board up on GitHub; and what its workflows call.", no_args_is_help=True)
_github.add_typer(github_runs.app)
app.add_typer(_github, name="github")


@_github.command()
def workflows(
    context: typer.Context,
    branch: Annotated[str | None, typer.Option(metavar="NAME", help="The default branch, if git has it wrong.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Also replace files that you have edited.")] = False,
) -> None:
    """Write .github/ again. It pins this very Proofboard there, which is how a board upgrades."""
    from proofboard.github.workflows import write_workflows

    done = write_workflows(board_of(context), branch, "overwrite" if force else "refuse")
    for path in done.changed:
        show(short_path(path))
    for path in done.kept:
        say(f"note: {short_path(path)} keeps your changes.")
    say("Commit these changes, and push them." if done.changed else "Nothing had to change.")


@_github.command()
def setup(
    context: typer.Context,
    repository: _Repository = None,
    reviewer: Annotated[
        list[str] | None, typer.Option(metavar="LOGIN", help="Who approves judging. May be repeated. Default: you.")
    ] = None,
    fewer_approvals: Annotated[
        bool, typer.Option("--fewer-approvals", help="Hold a team's runs only if its account is new to GitHub.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would change, and change nothing.")] = False,
) -> None:
    """Turn on Pages, and protect the environments and branches. Weakens nothing unasked, and sends no secret."""
    from proofboard.github.client import RefusedError
    from proofboard.github.setup import approvals_offer, shortfall_of_refusal, shortfalls

    target, left, refused = _target(context, repository, reviewer or []), [], []
    for shortfall in shortfalls(target, fewer_approvals):
        if not shortfall.mend:
            left.append(shortfall)
        elif dry_run:
            show(f"Would do: {shortfall.fix}")
        else:
            try:
                shortfall.mend()
                show(f"Done: {shortfall.fix}")
            except RefusedError as error:
                refused.append(shortfall_of_refusal(target, shortfall.message, error))
    for shortfall in left:
        show(f"Left for you: {shortfall.message}. {shortfall.fix}")
    report(Problem(shortfall.message, shortfall.fix) for shortfall in refused)
    if not fewer_approvals and (offer := approvals_offer(target)):
        say(f"note: {offer.message}. With --fewer-approvals, that holds only for accounts that are new to GitHub.")
    say("`proofboard github doctor` checks it all again.")
    raise typer.Exit(INPUT_AT_FAULT if refused else 0)


@_github.command()
def doctor(context: typer.Context, repository: _Repository = None) -> None:
    """Say what the repository lacks, each thing with its fix."""
    from proofboard.github.setup import shortfalls

    target = _target(context, repository, [])
    problems = [
        Problem(shortfall.message, "Run `proofboard github setup`." if shortfall.mend else shortfall.fix)
        for shortfall in shortfalls(target)
    ]
    report(problems, "missing")
    summary = f"{len(problems)} to mend" if problems else "nothing is missing"
    show(f"{target.github.repository}: {summary}.")
    raise typer.Exit(INPUT_AT_FAULT if problems else 0)


def _target(context: typer.Context, repository: str | None, reviewers: list[str]) -> "Target":
    """Connects to the repository that is named, or else to the one that mkdocs.yml or git's `origin` names."""
    from proofboard.files.git import git_answer
    from proofboard.github.addresses_and_codeowners import config_value
    from proofboard.github.setup import PRIVATE_NOTE, Target
    from proofboard.github.token import connect

    board = board_of(context)
    repository = repository or config_value(board, "repo_url") or git_answer(board.root, "remote", "get-url", "origin")
    if not repository:
        raise typer.BadParameter("name the repository, as neither mkdocs.yml nor git does", param_hint="OWNER/REPO")
    github = connect(repository, waiting=say_pause)
    if github.about["private"]:
        say(f"note: {PRIVATE_NOTE}")
    return Target(board, github, reviewers)
