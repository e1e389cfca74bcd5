"""The board's own files: as they are here, where they can be mended, and on the default branch, where they count."""

import base64
import re
from collections.abc import Iterator

from proofboard.board.github_host import foreign_host
from proofboard.board.layout import CONFIG
from proofboard.files.atomic import write_file
from proofboard.files.text import read_text
from proofboard.github import naming
from proofboard.github.secret_names import needed_secrets, passing
from proofboard.github.setup.requirement import Shortfall, Subject
from proofboard.github.workflows import REQUIREMENTS, published_branches, workflow_files
from proofboard.problems import command, some

_WRITE = "Run `proofboard github workflows`, commit all of .github, and push."


def addresses(target: Subject) -> Iterator[Shortfall]:
    board, github = target.board, target.github

    def mend() -> None:
        site = (github.find("repos.get_pages") or {}).get("html_url")
        write_file(board.root / CONFIG, naming.with_addresses(board, github.about["html_url"], site))

    if missing := [key for key in ("repo_url", "site_url") if not naming.address(board, key)]:
        yield Shortfall(
            f"{CONFIG} has no {' and no '.join(missing)}", f"Write the board's addresses in {CONFIG}.", mend
        )
    given = naming.address(board, "repo_url")
    path = (given or "").lower().rstrip("/").removesuffix(".git")
    if given and (foreign_host(given) or not path.endswith(f"/{github.repository.lower()}")):
        message = f"repo_url in {CONFIG} sends teams to another repository"
        yield Shortfall(message, f"Change it to {github.about['html_url']}")


def code_owners(target: Subject) -> Iterator[Shortfall]:
    path = naming.codeowners_path(target.board)
    name, logins = path.relative_to(target.board.root).as_posix(), list(target.reviewers)

    def covers(text: str | None) -> bool:
        # `init --repo` names the repository's owner, and an organisation cannot own code.
        owners = [owner.lower() for owner in naming.owners_of_all(text or "")]
        return bool(owners) and not (target.in_organisation and owners == [f"@{target.github.owner.lower()}"])

    if not covers(read_text(path) if path.exists() else None):
        yield Shortfall(
            f"{name} names no owner for the board's files",
            f"Name {some(logins)} in {name}.",
            lambda: write_file(path, naming.with_owners(target.board, logins)),
        )
    if not covers(_pushed(target, name)):
        yield Shortfall(f"{name} on {target.branch} names no owner yet", "Commit the board's changes, and push.")
        return
    for error in target.github.call("repos.codeowners_errors")["errors"]:
        fix = "Name only accounts and teams that can push to the repository."
        yield Shortfall(f"GitHub ignores line {error['line']} of {name} ({error['kind']})", fix)


def workflows(target: Subject) -> Iterator[Shortfall]:
    wanted = {name: data.decode() for name, data in workflow_files(target.board, target.branch).items()}
    pushed = {name: _pushed(target, f".github/{name}") for name in [*wanted, REQUIREMENTS]}
    missing = [f".github/{name}" for name, text in pushed.items() if text is None]
    for wheel in re.findall(r"(?m)^\./(\S+\.whl)\b", pushed[REQUIREMENTS] or ""):
        missing += [wheel] * (_pushed(target, wheel) is None)
    if missing:
        yield Shortfall(f"{target.branch} lacks {', '.join(missing)}", _WRITE)
    needed = needed_secrets(target.board)
    for name, text in wanted.items():
        if (found := pushed[name]) is None:
            continue
        if unpassed := [secret for secret in needed if found.count(passing(secret)) < text.count(passing(secret))]:
            yield Shortfall(f".github/{name} on {target.branch} does not pass on {some(unpassed)}", _WRITE)
        if (branches := published_branches(found)) and target.branch not in branches:
            fix = _WRITE.replace("workflows`", f"workflows {command('--branch', target.branch)}`")
            yield Shortfall(f".github/{name} does not run on a push to {target.branch}", fix)


def _pushed(target: Subject, path: str) -> str | None:
    found = target.github.find("repos.get_content", path=path, ref=target.branch)
    return base64.b64decode(found["content"]).decode(errors="replace") if isinstance(found, dict) else None
