"""Finds where gold that is about to be sealed can be read all the same: in git's history, or in another version.

`seal.py` refuses to seal on any of these problems.
"""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from proofboard.board.benchmark import GOLD, ITEMS
from proofboard.board.layout import Board, reference_of
from proofboard.board.rows import folded
from proofboard.board.seal import awaits_seal
from proofboard.files.fields import as_text
from proofboard.files.git import GitError, git, git_answer
from proofboard.files.records import read_records
from proofboard.problems import InputError, Problem
from proofboard.publication.sealed import FEWEST_ITEMS
from proofboard.score.definition import Definition

_REGARDLESS = "To seal all the same, pass --despite-history."
_NEARLY_ALL = 0.9


def exposure_in_history(path: Path) -> list[Problem]:
    """The problem, if any, that git holds a plain file: staged, or committed under its path or any other."""
    blob = git_answer(path.parent, "hash-object", path.name)
    log = ["log", "--all", "--full-history", "-1", "--format=%h"]
    commit = git_answer(path.parent, *log, "--", path.name) or git_answer(path.parent, *log, f"--find-object={blob}")
    if commit:
        fix = (
            "Sealing cannot hide that. If the commit was never pushed, remove it from the history. If it was, make "
            f"a version with new items. {_REGARDLESS}"
        )
        return [Problem(f"is in git's history unencrypted (commit {commit})", fix, path)]
    if git_answer(path.parent, "ls-files", "--", path.name):
        return [Problem("is staged for the next commit", "Take it out with `git rm --cached`, and seal again.", path)]
    return []


def exposure_in_other_versions(board: Board, definition: Definition) -> Iterator[Problem]:
    """A problem for each other version whose plain gold gives some of this version's away.

    The versions of every benchmark on the board count, as they are on disk and as they were ever committed.
    """
    version, reported = definition.benchmark.folder, set[Path]()
    fields = {name: field for name, field in definition.task.gold_type.model_fields.items() if name != "id"}
    # The answer, the label or the criteria.
    answer = min(fields, key=lambda name: not fields[name].is_required(), default="")
    own = _Gold.read(version)
    for other, when, gold in _plain_gold(board):
        if other == version or other in reported:
            continue
        if count := own.given_away(gold, answer):
            reported.add(other)
            message = f"the gold of {count:,} of its items lies unencrypted in {reference_of(other)}{when}"
            fix = "Sealing cannot hide that. Take those items out, unless nobody has seen it and you seal it next."
            yield Problem(message, f"{fix} {_REGARDLESS}", version / GOLD)


@dataclass(frozen=True)
class _Gold:
    """A version's gold and questions, as plain rows.

    They are read with no task, so that versions of different tasks compare, and one with a faulty setting counts too.
    """

    rows: Mapping[str, Mapping[str, Any]]
    posed: Mapping[str, str]
    """By id, the words of each item's question and choices, or else of its context."""

    @classmethod
    def read(cls, folder: Path) -> "_Gold":
        gold, items = _rows(folder / GOLD), _rows(folder / ITEMS)
        posed = {
            key: _words([item.get("question") or item.get("context") or "", item.get("choices") or ""])
            for key, item in items.items()
        }
        return cls(gold, posed)

    def given_away(self, other: "_Gold", answer: str) -> int:
        """Counts the items that `other` also asks, under any id, with the same value of the gold field `answer`.

        If nearly all the ids that the two share have the same answer, the questions were only reworded, and those items
        count too.
        """
        known: dict[str, set[str]] = {}
        for key, row in other.rows.items():
            if posed := other.posed.get(key):
                known.setdefault(posed, set()).update(*map(_texts, row.values()))
        asked = {
            key for key, row in self.rows.items() if _texts(row.get(answer)) & known.get(self.posed.get(key, ""), set())
        }
        shared = self.rows.keys() & other.rows.keys()
        same = {key for key in shared if _texts(self.rows[key].get(answer)) & _texts(other.rows[key].get(answer))}
        # New items under the old ids would share a label here and there by chance.
        is_reworded = len(same) >= max(FEWEST_ITEMS, _NEARLY_ALL * len(shared))
        return len(asked | same) if is_reworded else len(asked)


def _plain_gold(board: Board) -> Iterator[tuple[Path, str, _Gold]]:
    """Yields all unencrypted gold, on disk and then in git's history, with its version's folder and commit in words.

    A draft that awaits its own seal is not public, and its file on disk is left out.
    """
    for version in board.versions():
        if (version / GOLD).exists() and not awaits_seal(version):
            yield version, "", _Gold.read(version)
    log = ["log", "--all", "--full-history", "--no-renames", "--diff-filter=AM", "--format=/%h", "--name-only"]
    commit = ""
    for line in (git_answer(board.benchmarks, *log, "--relative", "--", ".") or "").splitlines():
        parts = line.split("/")
        if line.startswith("/"):
            commit = line[1:]
        elif len(parts) == 3 and parts[2] == GOLD:
            with TemporaryDirectory() as scratch:
                for name in (GOLD, ITEMS):
                    with suppress(GitError):
                        data = git(board.benchmarks, "show", f"{commit}:./{parts[0]}/{parts[1]}/{name}")
                        Path(scratch, name).write_bytes(data)
                yield board.benchmarks.joinpath(*parts[:2]), f" (commit {commit})", _Gold.read(Path(scratch))


def _rows(path: Path) -> dict[str, dict[str, Any]]:
    with suppress(InputError):
        rows = [dict(folded(record.values)) for record in read_records(path, ["id"])[0]]
        return {as_text(str(row.pop("id", ""))): row for row in rows}
    return {}


def _words(value: Any) -> str:
    return " ".join(re.findall(r"\w+", json.dumps(value, ensure_ascii=False).replace("\\n", " ").casefold()))


def _texts(value: Any) -> set[str]:
    """The texts in a gold value, case-folded: each accepted answer, or each criterion without its weight."""
    if isinstance(value, dict):
        value = [each for each in value.values() if isinstance(each, str)]
    if isinstance(value, list):
        return set().union(*map(_texts, value))
    return set() if value is None or value == "" else {" ".join(str(value).casefold().split())}
