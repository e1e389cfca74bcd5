"""What can go wrong, in the words that a user reads."""

import difflib
import re
import reprlib
import shlex
import sys
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

_QUOTED_CHARACTERS = 60
_SUGGESTIONS = 10
_EXAMPLES = 3
_PLAIN_WORD = re.compile(r"(?!@)[\w@:/.=+-]+")
_EXPANDED = re.compile(r"""["`]|\$(?!\Z)|!(?![\s=])|\\([\\$]|\Z)""")
"""What some shell acts on even between double quotes."""
_PARTICULARS = re.compile(r"""["\[{(].*["\]})]|\d[\d,.]*""")


def printable(text: str) -> str:
    """Users' text on one line, with nothing in it that a terminal or a workflow log would obey."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    text = value if isinstance(value, str) else reprlib.repr(value)
    text = printable(text if len(text) <= _QUOTED_CHARACTERS else text[:_QUOTED_CHARACTERS] + "...")
    return f'"{text}"' if isinstance(value, str) else text


def command(*words: object) -> str:
    """A command, or part of one, to paste into sh, cmd or PowerShell. Double quotes are all that the three share.

    No spelling of a word with `$` or the like suits them all. That one is in single quotes, which only cmd lacks.
    """
    texts = (word.as_posix() if isinstance(word, PurePath) else str(word) for word in words)
    return " ".join(
        text if _PLAIN_WORD.fullmatch(text) else shlex.quote(text) if _EXPANDED.search(text) else f'"{text}"'
        for text in texts
    )


def python_command(*words: object) -> str:
    """For this very Python. Its path's root stays outside any quotes, or PowerShell would take the path for a text."""
    python = Path(sys.executable)
    return Path(python.anchor).as_posix() * bool(python.anchor) + command(python.relative_to(python.anchor), *words)


def some(values: Sequence[object], limit: int = 5) -> str:
    """The first few of a list that may be long."""
    listed = ", ".join(quoted(value) for value in values[:limit])
    return listed if len(values) <= limit else f"{listed} and {len(values) - limit:,} more"


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The fix for a word that is not among the choices."""
    known = {choice.casefold(): choice for choice in sorted(choices)}
    if close := difflib.get_close_matches(word[:100].casefold(), known, n=1):
        return f"Did you mean {quoted(known[close[0]])}?"
    return f"Use one of {some(list(known.values()), 20)}." if known else "There is none to choose from."


def suggester(choices: Collection[str], otherwise: str) -> Callable[[str], str]:
    """For many wrong words. A suggestion compares a word with every choice, so only the first few get one."""
    fixes: dict[str, str] = {}

    def fix(word: str) -> str:
        if word not in fixes and len(fixes) < _SUGGESTIONS:
            fixes[word] = suggestion(word, choices)
        return fixes.get(word, otherwise)

    return fix


class Fault(ValueError):
    """Something wrong with a value, found by code that does not know which file the value came from."""

    def __init__(self, message: str, fix: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message, self.fix, self.field = message, fix, field

    def at(self, path: Path | None, line: int | None = None) -> "Problem":
        return Problem(self.message, self.fix, path, line, self.field)


@dataclass(frozen=True)
class Problem:
    """A fault, its place and its fix."""

    message: str
    fix: str
    path: Path | None = None
    line: int | None = None
    field: str | None = None
    is_cutoff: bool = False
    """It only says that the problems beside it are not all."""

    @property
    def row(self) -> str | None:
        """Where in its file it is, in words."""
        numbered = re.match(r"row \d+", self.field or "")
        return numbered[0] if numbered else f"line {self.line}" if self.line else None

    def describe(self, root: Path | None = None) -> str:
        """One line, with the path taken from `root`, so that a published message names no one's disk."""
        place = []
        if self.path is not None:
            inside = root is not None and self.path.is_relative_to(root) and self.path != root
            path = (self.path.relative_to(root) if root and inside else self.path).as_posix()
            place.append(f"{path}:{self.line}" if self.line else path)
        if self.field:
            place.append(self.field)
        return printable(": ".join([*place, f"{self.message}. {self.fix}"]))


def condensed(problems: Iterable[Problem]) -> list[Problem]:
    """A fault that many rows of a file have is told once, with a count and three examples."""
    groups: dict[object, list[Problem]] = {}
    for position, problem in enumerate(problems):
        kind = problem.path, *(_PARTICULARS.sub("", text) for text in (problem.field or "", problem.message))
        groups.setdefault(kind if problem.row else position, []).append(problem)
    is_cut = any(group[0].is_cutoff for group in groups.values())
    if all(group[0].is_cutoff or group[_EXAMPLES:] for group in groups.values()):
        groups = {kind: group for kind, group in groups.items() if not group[0].is_cutoff} or groups

    def told_once(first: Problem, *others: Problem) -> Problem:
        elsewhere = [*{each.row: each for each in others if each.row != first.row}.values()][:2]
        examples = [f"{each.row}{f' ({each.message})' * (each.message != first.message)}" for each in elsewhere]
        count = f"{len(others) + 1:,}{' or more' * is_cut}"
        also = f", also in {' and '.join(examples)}" * bool(examples)
        return replace(first, fix=f"{first.fix} This fault occurs {count} times{also}.")

    return [each for group in groups.values() for each in ([told_once(*group)] if group[_EXAMPLES:] else group)]


class InputError(Exception):
    """The input is at fault. Holds every problem found, so that one run is enough to mend them all."""

    def __init__(self, *problems: Problem) -> None:
        self.problems = problems
        super().__init__("\n".join(problem.describe() for problem in condensed(problems)))


class NotInstalledError(InputError):
    """This machine lacks an optional library. That is never the fault of an entry."""


def refuse(problems: Iterable[Problem]) -> None:
    """Raises the problems, if there are any, in the order of their lines."""
    if found := sorted(problems, key=lambda problem: (str(problem.path), problem.line or 0)):
        raise InputError(*found)


class ServiceError(Exception):
    """An observer failed. That is never a score: the entry is incomplete, and the next run asks again."""

    def __init__(self, kind: str, detail: str | None = None) -> None:
        """`kind` is our own wording. Only `detail` may quote the service, which may in turn quote sealed gold."""
        super().__init__(detail or kind)
        self.kind = kind


class ReplyError(ServiceError):
    """The service works, but gave nothing usable for this query."""


class StoppedError(ServiceError):
    """No further call to the service can succeed in this run, as with a wrong key."""


class BlockedError(ServiceError):
    """Some query has failed the same way so often that it is no longer asked."""
