"""The package's errors, and the functions that word their messages.

A `Fault` says what is wrong with a value and how to mend it, and a `Problem` adds the file and line. `InputError`
carries problems to the user. `ServiceError` is the failure of something outside, such as a judge.
"""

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
"""The values and numbers in a message, by which two messages of one fault may differ."""


def printable(text: str) -> str:
    """A user's text on one line, with all escaped that a terminal or a workflow log would obey."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def quoted(value: object) -> str:
    """A user's value as a message shows it: shortened, printable and, if it is text, in quotes."""
    text = value if isinstance(value, str) else reprlib.repr(value)
    text = printable(text if len(text) <= _QUOTED_CHARACTERS else text[:_QUOTED_CHARACTERS] + "...")
    return f'"{text}"' if isinstance(value, str) else text


def command(*words: object) -> str:
    """Joins words into a command, or part of one, to paste into sh, cmd or PowerShell."""
    return " ".join(map(_shell_word, words))


def _shell_word(word: object) -> str:
    """Quotes a word if it needs that, with double quotes, which are all that sh, cmd and PowerShell share.

    No spelling of a word with `$` or the like suits them all. Such a word gets single quotes, which only cmd lacks.
    """
    text = word.as_posix() if isinstance(word, PurePath) else str(word)
    if _PLAIN_WORD.fullmatch(text):
        return text
    return shlex.quote(text) if _EXPANDED.search(text) else f'"{text}"'


def python_command(*words: object) -> str:
    """A command that runs this very Python with the given arguments.

    The root of its path stays outside any quotes, or PowerShell would take the path for a text.
    """
    python = Path(sys.executable)
    root = Path(python.anchor).as_posix() if python.anchor else ""
    return root + command(python.relative_to(python.anchor), *words)


def some(values: Sequence[object], limit: int = 5) -> str:
    """Lists the first few values for a message, each quoted, and counts the rest."""
    listed = ", ".join(quoted(value) for value in values[:limit])
    return listed if len(values) <= limit else f"{listed} and {len(values) - limit:,} more"


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The fix for a word that is not among the choices: the nearest choice, or else a list of them."""
    known = {choice.casefold(): choice for choice in sorted(choices)}
    if close := difflib.get_close_matches(word[:100].casefold(), known, n=1):
        return f"Did you mean {quoted(known[close[0]])}?"
    return f"Use one of {some(list(known.values()), 20)}." if known else "There is none to choose from."


def suggester(choices: Collection[str], otherwise: str) -> Callable[[str], str]:
    """A function that gives the `suggestion` for each of many wrong words.

    A suggestion compares a word with every choice, so only the first few words get one. The rest get `otherwise`.
    """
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
    """Whether it only says that reading stopped early, so that the file may have more problems than are listed."""

    @property
    def row(self) -> str | None:
        """Where in its file the problem is, as "row 3" or "line 7"."""
        if numbered := re.match(r"row \d+", self.field or ""):
            return numbered[0]
        return f"line {self.line}" if self.line else None

    def describe(self, root: Path | None = None) -> str:
        """The problem on one line. Its path is relative to `root`, so that a published message names no one's disk."""
        place = []
        if self.path is not None:
            path = self.path
            if root is not None and path.is_relative_to(root) and path != root:
                path = path.relative_to(root)
            place.append(f"{path.as_posix()}:{self.line}" if self.line else path.as_posix())
        if self.field:
            place.append(self.field)
        return printable(": ".join([*place, f"{self.message}. {self.fix}"]))


def condense(problems: Iterable[Problem]) -> list[Problem]:
    """Folds the problems of a fault that many rows of a file have into one, with a count and three examples."""
    groups: dict[object, list[Problem]] = {}
    for position, problem in enumerate(problems):
        kind = problem.path, *(_PARTICULARS.sub("", text) for text in (problem.field or "", problem.message))
        groups.setdefault(kind if problem.row else position, []).append(problem)
    is_cut = any(group[0].is_cutoff for group in groups.values())
    if all(group[0].is_cutoff or len(group) > _EXAMPLES for group in groups.values()):
        # Each count will say "or more", so the cutoff needs no line of its own.
        groups = {kind: group for kind, group in groups.items() if not group[0].is_cutoff} or groups
    shown = []
    for group in groups.values():
        if len(group) > _EXAMPLES:
            shown.append(_summary(group, is_cut))
        else:
            shown.extend(group)
    return shown


def _summary(group: list[Problem], is_cut: bool) -> Problem:
    """The first of several problems of one kind, with their count and two more of their rows added to its fix."""
    first, *others = group
    by_row = {each.row: each for each in others if each.row != first.row}
    examples = [
        f"{each.row}" if each.message == first.message else f"{each.row} ({each.message})"
        for each in list(by_row.values())[: _EXAMPLES - 1]
    ]
    count = f"{len(group):,} or more" if is_cut else f"{len(group):,}"
    also = f", also in {' and '.join(examples)}" if examples else ""
    return replace(first, fix=f"{first.fix} This fault occurs {count} times{also}.")


class InputError(Exception):
    """The input is at fault. Holds every problem found, so that one run is enough to mend them all."""

    def __init__(self, *problems: Problem) -> None:
        self.problems = problems
        super().__init__("\n".join(problem.describe() for problem in condense(problems)))


class NotInstalledError(InputError):
    """This machine lacks an optional library. That is never the fault of an entry."""


def refuse(problems: Iterable[Problem]) -> None:
    """Raises an `InputError` with the problems, if there are any, in the order of their files and lines."""
    if ordered := sorted(problems, key=lambda problem: (str(problem.path), problem.line or 0)):
        raise InputError(*ordered)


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
    """A query has failed the same way so often that it is not asked again."""
