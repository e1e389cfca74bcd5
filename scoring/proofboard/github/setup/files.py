"""Checks the board's own files: the addresses in mkdocs.yml, CODEOWNERS and the workflows.

They are mended in the local checkout, but they count only once they are on the default branch.
"""

import base64
import re
from collections.abc import Iterator

from proofboard.board.github_host import foreign_host
from proofboard.board.layout import CONFIG
from proofboard.files.atomic import write_file
from proofboard.files.text import read_text
from proofboard.github.addresses_and_codeowners import (
    codeowners_path,
    config_value,
    owners_of_all,
    with_addresses,
    with_owners,
)
from proofboard.github.secret_names import needed_secrets, secret_line
from proofboard.github.setup.requirement import Shortfall, Target
from proofboard.github.workflows import REQUIREMENTS, published_branches, workflow_files
from proofboard.problems import command, some

_WRITE = "Run `proofboard github workflows`, commit all of .github, and push."


def check_addresses(target: Target) -> Iterator[Shortfall]:
    """Yields a shortfall if mkdocs.yml lacks an address, or if its `repo_url` names another repository."""
    board, github = target.board, target.github

    def mend() -> None:
        site = (github.find("repos.get_pages") or {}).get("html_url")
        write_file(board.root / CONFIG, with_addresses(board, github.about["html_url"], site))

    if missing := [key for key in ("repo_url", "site_url") if not config_value(board, key)]:
        yield Shortfall(
            f"{CONFIG} has no {' and no '.join(missing)}", f"Write the board's addresses in {CONFIG}.", mend
        )
    given = config_value(board, "repo_url")
    path = (given or "").lower().rstrip("/").removesuffix(".git")
    if given and (foreign_host(given) or not path.endswith(f"/{github.repository.lower()}")):
        message = f"repo_url in {CONFIG} sends teams to another repository"
        yield Shortfall(message, f"Change it to {github.about['html_url']}")


def check_code_owners(target: Target) -> Iterator[Shortfall]:
    """Yields where CODEOWNERS names no owner, here or on the default branch, and each line that GitHub ignores."""
    path = codeowners_path(target.board)
    name, logins = path.relative_to(target.board.root).as_posix(), list(target.reviewers)

    def covers(text: str | None) -> bool:
        # `init --repo` names the repository's owner, and an organisation cannot own code.
        owners = [owner.lower() for owner in owners_of_all(text or "")]
        return bool(owners) and not (target.in_organisation and owners == [f"@{target.github.owner.lower()}"])

    if not covers(read_text(path) if path.exists() else None):
        yield Shortfall(
            f"{name} names no owner for the board's files",
            f"Name {some(logins)} in {name}.",
            lambda: write_file(path, with_owners(target.board, logins)),
        )
    if not covers(_pushed_text(target, name)):
        yield Shortfall(f"{name} on {target.branch} names no owner yet", "Commit the board's changes, and push.")
        return
    for error in target.github.call("repos.codeowners_errors")["errors"]:
        fix = "Name only accounts and teams that can push to the repository."
        yield Shortfall(f"GitHub ignores line {error['line']} of {name} ({error['kind']})", fix)


def check_workflows(target: Target) -> Iterator[Shortfall]:
    """Yields where the default branch's workflows lack a file, drop a secret, or run on another branch's pushes."""
    wanted = {name: data.decode() for name, data in workflow_files(target.board, target.branch).items()}
    pushed = {name: _pushed_text(target, f".github/{name}") for name in [*wanted, REQUIREMENTS]}
    missing = [f".github/{name}" for name, text in pushed.items() if text is None]
    for wheel in re.findall(r"(?m)^\./(\S+\.whl)\b", pushed[REQUIREMENTS] or ""):
        if _pushed_text(target, wheel) is None:
            missing.append(wheel)
    if missing:
        yield Shortfall(f"{target.branch} lacks {', '.join(missing)}", _WRITE)
    needed = needed_secrets(target.board)
    for name, ours in wanted.items():
        theirs = pushed[name]
        if theirs is None:
            continue
        unpassed = [secret for secret in needed if theirs.count(secret_line(secret)) < ours.count(secret_line(secret))]
        if unpassed:
            yield Shortfall(f".github/{name} on {target.branch} does not pass on {some(unpassed)}", _WRITE)
        branches = published_branches(theirs)
        if branches and target.branch not in branches:
            fix = _WRITE.replace("workflows`", f"workflows {command('--branch', target.branch)}`")
            yield Shortfall(f".github/{name} does not run on a push to {target.branch}", fix)


def _pushed_text(target: Target, path: str) -> str | None:
    """Returns a file's text on the default branch, or None if it is not there."""
    file = target.github.find("repos.get_content", path=path, ref=target.branch)
    return base64.b64decode(file["content"]).decode(errors="replace") if isinstance(file, dict) else None
