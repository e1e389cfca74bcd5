"""The commands that put a board on GitHub."""

from typing import TYPE_CHECKING, Annotated

import typer

from proofboard.cli import github_runs
from proofboard.cli.context import board_of
from proofboard.cli.reports import say_pause
from proofboard.cli.terminal import INPUT_AT_FAULT, report, say, show, shown
from proofboard.problems import Problem

if TYPE_CHECKING:
    from proofboard.github.setup import Subject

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
        show(shown(path))
    for path in done.kept:
        say(f"note: {shown(path)} keeps your changes.")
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
    from proofboard.github.setup import approvals, gaps, refusal

    target, left, refused = _target(context, repository, reviewer or []), [], []
    for gap in gaps(target, fewer_approvals):
        if not gap.mend:
            left.append(gap)
        elif dry_run:
            show(f"Would do: {gap.fix}")
        else:
            try:
                gap.mend()
                show(f"Done: {gap.fix}")
            except RefusedError as error:
                refused.append(refusal(target, gap.message, error))
    for gap in left:
        show(f"Left for you: {gap.message}. {gap.fix}")
    report(Problem(gap.message, gap.fix) for gap in refused)
    if not fewer_approvals and (offer := approvals(target)):
        say(f"note: {offer.message}. With --fewer-approvals, that holds only for accounts that are new to GitHub.")
    say("`proofboard github doctor` checks it all again.")
    raise typer.Exit(INPUT_AT_FAULT if refused else 0)


@_github.command()
def doctor(context: typer.Context, repository: _Repository = None) -> None:
    """Say what the repository lacks, each thing with its fix."""
    from proofboard.github.setup import gaps

    target = _target(context, repository, [])
    found = [Problem(gap.message, "Run `proofboard github setup`." if gap.mend else gap.fix) for gap in gaps(target)]
    report(found, "missing")
    show(f"{target.github.repository}: {f'{len(found)} to mend' if found else 'nothing is missing'}.")
    raise typer.Exit(INPUT_AT_FAULT if found else 0)


def _target(context: typer.Context, repository: str | None, reviewers: list[str]) -> "Subject":
    from proofboard.files.git import git_answer
    from proofboard.github.naming import address
    from proofboard.github.setup import PRIVATE, Subject
    from proofboard.github.token import connect

    board = board_of(context)
    repository = repository or address(board, "repo_url") or git_answer(board.root, "remote", "get-url", "origin")
    if not repository:
        raise typer.BadParameter("name the repository, as neither mkdocs.yml nor git does", param_hint="OWNER/REPO")
    github = connect(repository, waiting=say_pause)
    if github.about["private"]:
        say(f"note: {PRIVATE}")
    return Subject(board, github, reviewers)
