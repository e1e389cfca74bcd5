"""Cuts the answer out of a longer text, as the option `extract` says: by a named rule, or by a maintainer's pattern."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from proofboard.files.fields import Strict, as_text
from proofboard.problems import Fault, quoted, suggestion
from proofboard.tasks.answers.choice import chosen_letter
from proofboard.tasks.answers.markup import boxed_text, without_wrappers
from proofboard.tasks.answers.number import last_number

RULES: dict[str, Callable[[str, Sequence[str]], str]] = {
    "last-number": lambda text, choices: last_number(text),
    "choice": chosen_letter,
    "boxed": lambda text, choices: boxed_text(text),
    "first-line": lambda text, choices: text.strip().partition("\n")[0],
}


@cache
def _compile(pattern: str) -> Any:
    """Compiles a pattern with RE2, or raises `Fault`.

    RE2's time is linear in the text for every pattern. With `re`, a team's answer could stall a board.
    """
    import re2

    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(pattern, options)
    except re2.error as error:
        cause = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error.args[0]
        fix = "Write it in RE2's syntax, which has no lookaround and no backreference. Put the answer in a group."
        raise Fault(f"{quoted(pattern)} is not a pattern ({cause})", fix) from None


def checked_pattern(pattern: str) -> str:
    """Returns the pattern as it is, or raises `Fault` if RE2 cannot compile it."""
    _compile(pattern)
    return pattern


class Pattern(Strict):
    pattern: Annotated[str, AfterValidator(checked_pattern)] = Field(min_length=1, description="a regular expression")


def as_extraction(value: Any) -> Any:
    """Reads the option `extract` as the name of a rule, a `Pattern` or None."""
    if isinstance(value, dict):
        return Pattern.model_validate(value)
    if value is None or isinstance(value, Pattern):
        return value
    name = as_text(value).lower().replace("_", "-")
    if name not in RULES:
        raise Fault(f"{quoted(name)} is no way to extract", suggestion(name, [*RULES, "{pattern: REGEX}"]))
    return name


Extraction = Annotated[str | Pattern | None, BeforeValidator(as_extraction)]


def extract_answer(text: str, how: str | Pattern | None, choices: Sequence[str] = ()) -> str:
    """The part of the text that a rule or a pattern finds, or "" if it finds nothing.

    A pattern gives its first match, or the first filled group in that. With neither, only <answer> tags and special
    tokens come off.
    """
    if how is None:
        return without_wrappers(text)
    if isinstance(how, str):
        return RULES[how](text, choices).strip()
    if match := _compile(how.pattern).search(text):
        for group in match.groups() or [match.group()]:
            if group:
                return str(group).strip()
    return ""
