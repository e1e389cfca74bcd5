"""Shares results/ between clones through git's branch `results`, by pulling, merging and pushing.

What was pushed first stands, and no observation is ever removed. observers/store_union.py merges a single file.
"""

import random
import re
import time
from dataclasses import dataclass, field
from pathlib import Path

from proofboard.board.benchmark import GOLD
from proofboard.board.layout import Board, reference_of
from proofboard.files import locks
from proofboard.files.atomic import write_file
from proofboard.files.git import REMOTE, Branch, GitError, git, git_answer, is_blob
from proofboard.observers import sealed_store, store
from proofboard.observers.store import Store
from proofboard.observers.store_union import merge_by_union, merge_changes, rows_of
from proofboard.problems import InputError, Problem, refuse
from proofboard.score.cache import clear_cached

NAME, SYNCED = "results", ".synced"
ATTEMPTS = 12
FIRST_WAIT = 0.5

_OBSERVATIONS = re.compile(rf"{store.FOLDER}/[0-9a-f]{{2}}\.jsonl")
_FAILURES = f"{store.FOLDER}/{store.FAILURES}.jsonl"
_KEYED = {f"{store.FOLDER}/{store.MODELS}.jsonl": ("asked", "answered"), "merges.jsonl": ("commit",)}
_BATCH = re.compile(rf"{sealed_store.FOLDER}/[a-z0-9]{{16}}/[^/]+\.age")


@dataclass
class SyncResult:
    """What a merge with the branch, or a push to it, has changed."""

    added: int = 0
    """Observations that the branch lacked."""
    batches: int = 0
    """Batches of sealed observations that the branch lacked."""
    overruled: int = 0
    """Observations that somebody else made first, and otherwise. Scores must then be derived again."""
    received: int = 0
    """Observations, and sealed batches, that results/ lacked."""
    files: dict[str, str] = field(default_factory=dict)
    """Git's id of each file on the branch, by its name."""


def open_store(board: Board, keep: bool = True) -> Store:
    """Opens the store of observations with all that git has fetched of the branch, so that nobody pays twice.

    It uses no network.
    """
    commit = Branch(board.root, NAME).commit
    if commit and commit != _synced_commit(board):
        _merge(board, commit)
    return Store(board.results, keep)


def catch_up(board: Board) -> str | None:
    """Fetches the branch, if there is a remote, and merges it into results/.

    It returns why the fetch failed instead of raising, as a board must also work with no network.
    """
    trouble = None
    try:
        if git_answer(board.root, "remote", "get-url", REMOTE):
            git(board.root, "fetch", REMOTE, environment={"GIT_TERMINAL_PROMPT": "0"})
    except GitError as error:
        trouble = str(error)
    # Even a commit that was merged before: a file here may have been damaged or removed since.
    if commit := Branch(board.root, NAME).commit:
        _merge(board, commit)
    return trouble


def pull(board: Board) -> int:
    """Fetches the branch and merges it into results/. Returns the number of new observations."""
    return _merge(board, _branch(board).fetch()).received


def push(board: Board, standings: bool = False) -> SyncResult:
    """Merges the branch into results/ and pushes what it lacks, trying again if somebody else pushes in between.

    Without `standings`, nothing travels that was derived from the entries in this folder, which may be private.
    """
    branch, overruled = _branch(board), 0
    refuse(_unpublished_gold(board))
    for attempt in range(ATTEMPTS):
        parent = branch.fetch()
        merged = _merge(board, parent)
        merged.overruled = overruled = overruled + merged.overruled
        try:
            merged.batches = _send(board, parent, merged.files, standings and not overruled)
            break
        except GitError:
            # With the branch where it was, nobody has come between: the push itself was refused, or was cut off.
            if attempt == ATTEMPTS - 1 or (attempt > 1 and branch.fetch() == parent):
                raise
            time.sleep(FIRST_WAIT * random.uniform(0, 2 ** min(attempt, 5)))
    return merged


def shared_keys(board: Board) -> set[str]:
    """The keys of the observations on the branch, as it was last fetched."""
    branch = Branch(board.root, NAME)
    blobs = [blob for name, blob in branch.files(branch.commit).items() if _OBSERVATIONS.fullmatch(name)]
    if not blobs:
        return set()
    return {key for data in branch.read(blobs).values() for (key,) in rows_of(data, Path(NAME), "key")}


def _branch(board: Board) -> Branch:
    if git_answer(board.root, "remote", "get-url", REMOTE) is None:
        fix = f"Make it one, and run `git remote add {REMOTE} URL`."
        raise InputError(Problem(f"is not a git repository with the remote {REMOTE}", fix, board.root))
    return Branch(board.root, NAME)


def _synced_commit(board: Board) -> str | None:
    """The commit that results/ was last merged with."""
    return (_content(board.results / SYNCED) or b"").decode(errors="replace").strip() or None


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _holds_observations(name: str) -> bool:
    """Whether a file under results/ records what was observed, and so cannot be derived again."""
    return bool(_OBSERVATIONS.fullmatch(name) or _BATCH.fullmatch(name)) or name in (_FAILURES, *_KEYED)


def _local_files(board: Board) -> list[str]:
    """The names of the files under results/, but for hidden ones."""
    names = (path.relative_to(board.results).as_posix() for path in board.results.rglob("*") if path.is_file())
    return sorted(name for name in names if "/." not in f"/{name}")


def _merge(board: Board, commit: str | None) -> SyncResult:
    """Brings a commit of the branch into results/."""
    branch, synced = Branch(board.root, NAME), _synced_commit(board)
    is_known = synced is not None and git_answer(board.root, "cat-file", "-t", "--end-of-options", synced) == "commit"
    base, result = branch.files(synced if is_known and commit else None), SyncResult(files=branch.files(commit))
    theirs = result.files
    with (local := Store(board.results)).locked(), locks.locked(board.results):
        names = [
            n for n in {*theirs, *base, *_local_files(board)} if not is_blob(_content(board.results / n), theirs.get(n))
        ]
        wanted = [theirs[name] for name in names if name in theirs]
        if _FAILURES in base:
            wanted.append(base[_FAILURES])
        blobs = branch.read(wanted)
        merged: dict[str, bytes | None] = {}
        shared = {blobs[theirs[name]] for name in names if name in theirs and _BATCH.fullmatch(name)}
        for name in names:
            path = board.results / name
            own, other = _content(path), blobs.get(theirs.get(name, ""))
            if _OBSERVATIONS.fullmatch(name):
                merged[name], received, added, overruled = merge_by_union(own, other, path, "key")
                result.received, result.added = result.received + received, result.added + added
                result.overruled += overruled
            elif name in _KEYED:
                merged[name] = merge_by_union(own, other, path, *_KEYED[name])[0]
            elif name == _FAILURES:
                merged[name] = merge_changes(blobs.get(base.get(name, "")), own, other, path) or None
            elif _BATCH.fullmatch(name) and other is None:
                # A push that was cut short has sent it, and not given it its number here.
                merged[name] = None if own in shared else own
            elif _BATCH.fullmatch(name):
                merged[name] = other
                if own is None:
                    result.received += 1
            elif own is None or is_blob(own, base.get(name)) or (other and theirs[name] != base.get(name)):
                merged[name] = other
        # Without the key, sealed batches cannot be compared. One that came in between may overrule ours.
        has_new_batch = any(_BATCH.fullmatch(name) and not (board.results / name).exists() for name in merged)
        if has_new_batch and any(sealed_store.UNSHARED in name and data for name, data in merged.items()):
            result.overruled += 1
        if result.overruled:
            clear_cached(board)
        # What is new comes first, so that no batch goes before its copy is here.
        for name, data in sorted(merged.items(), key=lambda pair: pair[1] is None):
            if data is None:
                (board.results / name).unlink(missing_ok=True)
            elif data != (own := _content(board.results / name)):
                write_file(board.results / name, data, durable=_holds_observations(name) and own is not None)
        if result.overruled:
            local.overrule()
            # Once more, for a run that has ended in the meantime.
            clear_cached(board)
        if commit:
            write_file(board.results / SYNCED, commit)
    return result


def _send(board: Board, parent: str | None, theirs: dict[str, str], standings: bool) -> int:
    """Pushes what differs from the branch as one commit. Returns the number of sealed batches that went."""
    with locks.locked(board.results):
        changes, renamed = _changes(board, theirs, standings)
        # A batch on the branch is there for good, and a damaged one would stop every clone.
        sealed_store.refuse_damaged(renamed)
        if changes:
            message = "Publish standings" if standings else "Add observations"
            commit = Branch(board.root, NAME).push(parent, changes, message)
            for path, name in renamed.items():
                path.replace(board.results / name)
            write_file(board.results / SYNCED, commit)
    return len(renamed)


def _changes(board: Board, theirs: dict[str, str], standings: bool) -> tuple[dict[str, Path | None], dict[Path, str]]:
    """What differs from the branch, and the names under which sealed batches take their turn there."""
    changes: dict[str, Path | None] = {}
    renamed: dict[Path, str] = {}
    turn = sum(bool(_BATCH.fullmatch(name)) for name in theirs)
    for name in sorted({*_local_files(board), *theirs}):
        path = board.results / name
        if (standings or _holds_observations(name)) and not is_blob(_content(path), theirs.get(name)):
            if _BATCH.fullmatch(name) and path.name.startswith(sealed_store.UNSHARED):
                turn += 1
                name = renamed[path] = f"{name.rpartition('/')[0]}/{turn:08}-{path.name.rpartition('-')[2]}"
            changes[name] = path if path.is_file() else None
    return changes, renamed


def _unpublished_gold(board: Board) -> list[Problem]:
    """A problem for each version whose plain gold is not on the remote, and so may be meant for a seal.

    Verdicts quote the gold, and their keys confirm a guess at it.
    """
    refs = (git_answer(board.root, "for-each-ref", "--format=%(refname)", f"refs/remotes/{REMOTE}") or "").split()
    return [
        Problem(
            f"is not on {REMOTE}, and stored verdicts would give it away",
            f"Push it first if it is to be public, or run `proofboard seal {reference_of(version)}`.",
            version / GOLD,
        )
        for version in board.versions()
        if (version / GOLD).exists()
        and not any(git_answer(version, "rev-parse", "--verify", "--quiet", f"{ref}:./{GOLD}") for ref in refs)
    ]
