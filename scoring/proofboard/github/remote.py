"""Downloads what one benchmark needs of a board on GitHub into the user's cache, so that `--board` needs no clone."""

import io
import os
import re
import shutil
import tarfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from proofboard.board.documents import cache
from proofboard.board.frozen import content_digest
from proofboard.board.layout import CONFIG, Board
from proofboard.board.scorer import Scorer, scorer_of
from proofboard.board.submission import visible_paths
from proofboard.files import limits
from proofboard.files.atomic import new_folder
from proofboard.files.canonical import digest
from proofboard.github.client import GitHub, RefusedError
from proofboard.github.token import connect
from proofboard.observers import store
from proofboard.problems import InputError, Problem, ServiceError, quoted, suggestion
from proofboard.score import results_branch

PULL_REQUEST_TEMPLATE = ".github/pull_request_template.md"

_UNSAFE = re.compile(r"\.{0,2}|\.git|.*[\\\0].*", re.IGNORECASE | re.DOTALL)
_UNSAFE_ON_WINDOWS = re.compile(r'.*[<>:"|?*\x01-\x1f].*|.*[. ]|(con|prn|aux|nul|com\d|lpt\d)(\..*)?', _UNSAFE.flags)


@dataclass(frozen=True)
class RemoteBoard(Board):
    """The part of a board on GitHub that one benchmark needs, as it lies in the cache."""

    commit: str
    """The default branch's commit that was downloaded."""


@dataclass(frozen=True)
class BoardWithLocalEntries(Board):
    """A board whose entries are taken from the folder `here`, in place of its own submissions/."""

    here: Path

    @property
    def submissions(self) -> Path:
        return self.here


def remote_board(repository: str, benchmark: str, trusted: str | None = None) -> RemoteBoard:
    """Connects to a repository, without a token if it is public, and downloads it with `download_board`."""
    return download_board(connect(repository, anonymous=True), benchmark, trusted)


def download_board(github: GitHub, benchmark: str, trusted: str | None = None) -> RemoteBoard:
    """Downloads a benchmark, given as NAME or NAME@VERSION, with its entries and results.

    Nothing is downloaded again until a branch has moved. A benchmark with a scorer of its own is refused unless
    `trusted` is that scorer's hash, as reading it runs the code.
    """
    name = benchmark.partition("@")[0]
    if not (commit := head_of(github, github.about["default_branch"])):
        raise InputError(Problem(f"{github.repository} is empty", "Name the repository that holds the board."))
    results = head_of(github, results_branch.NAME)
    # Short names, as Windows allows a path 260 characters.
    home = cache.root() / "boards" / digest([github.about["url"], name])[:10]
    root = home / digest([commit, results])[:10]
    home.mkdir(parents=True, exist_ok=True)
    with FileLock(home / ".lock"):
        if not (root / CONFIG).is_file():
            with new_folder(root) as draft:
                _download_into(draft, github, name, commit, results)
        for older in set(visible_paths(home)) - {root}:
            shutil.rmtree(older, ignore_errors=True)
    try:
        board = Board.open(root)
    except InputError as error:
        cause = error.problems[0].describe(root.resolve()).rstrip(".")
        message = f"{github.repository} is no board that this Proofboard can read ({cause})"
        raise InputError(Problem(message, "Check the name, or ask its maintainers.")) from None
    code_hash = scorers_hash(board, name)
    if code_hash not in (None, trusted):
        files = ", ".join(str(scorer.path) for scorer in _scorers(board, name))
        message = f"{github.repository} scores {name} with Python code of its own, which would run on your machine"
        raise InputError(Problem(message, f"Read {files}. If you trust it, add --trust-scorer {code_hash}"))
    return RemoteBoard(board.root, board.settings, commit)


def _scorers(board: Board, name: str) -> list[Scorer]:
    """Lists the scorers of all of a benchmark's versions, since a version reads those that it follows."""
    return [scorer for version in visible_paths(board.benchmarks / name) if (scorer := scorer_of(version))]


def scorers_hash(board: Board, name: str) -> str | None:
    """Returns the hash that `--trust-scorer` takes for a benchmark, or None if it has no scorer of its own."""
    scorers = sorted({content_digest(each.path.name, each.code) for each in _scorers(board, name)})
    return digest(scorers)[:24] if scorers else None


def head_of(github: GitHub, name: str, **repository: Any) -> str | None:
    """Returns a branch's commit, or None if there is no such branch.

    GitHub answers 409 for a repository with no commit, as a fork is at first.
    """
    try:
        return str(github.call("git.get_ref", ref=f"heads/{name}", **repository)["object"]["sha"])
    except RefusedError as error:
        if error.status not in (404, 409):
            raise
        return None


def _download_into(root: Path, github: GitHub, name: str, commit: str, results: str | None) -> None:
    folders = f"benchmarks/{name}/", f"submissions/{name}/"
    paths = _unpack(
        github, commit, root, lambda path: path in (CONFIG, PULL_REQUEST_TEMPLATE) or path.startswith(folders)
    )
    if CONFIG not in paths:
        message = f"{github.repository} is not a board, as it has no {CONFIG}"
        raise InputError(Problem(message, "Name the repository that holds the board."))
    names = {match[1] for path in paths if (match := re.match(r"benchmarks/([^/]+)/", path))}
    if name not in names:
        raise InputError(Problem(f"{github.repository} has no benchmark {quoted(name)}", suggestion(name, names)))
    if results:
        _unpack(github, results, root / "results", lambda path: path.startswith((f"{name}/", f"{store.FOLDER}/")))


def _unpack(github: GitHub, commit: str, root: Path, wanted: Callable[[str], bool]) -> set[str]:
    """Writes the wanted regular files of a commit under `root`, and returns the paths of all, wanted or not.

    Links are left out, as one could lead out of `root`.
    """
    data, paths = github.response("repos.download_tarball_archive", ref=commit).content, set()
    try:
        with tarfile.open(fileobj=io.BytesIO(data), mode="r:gz", encoding="utf-8") as archive:
            for member in archive:
                path = member.name.partition("/")[2]
                if member.isreg() and member.size <= limits.FILE_BYTES and is_safe(path):
                    paths.add(path)
                    if wanted(path) and (content := archive.extractfile(member)):
                        (root / path).parent.mkdir(parents=True, exist_ok=True)
                        (root / path).write_bytes(content.read())
    except (tarfile.TarError, EOFError, zlib.error):
        raise ServiceError(f"GitHub's archive of {github.repository} arrived damaged: try again") from None
    return paths


def is_safe(path: str, windows: bool = os.name == "nt") -> bool:
    """Whether a path from an archive names a file inside the folder that it is unpacked into."""
    rules = [_UNSAFE, _UNSAFE_ON_WINDOWS] if windows else [_UNSAFE]
    return not any(rule.fullmatch(part) for part in path.split("/") for rule in rules)
