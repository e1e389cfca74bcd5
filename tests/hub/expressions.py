"""The `${{ }}` of workflows, as far as ours use it. Anything else is an error."""

import json
import re

_TOKEN = re.compile(r"'(?:[^']|'')*'|[\w.-]+|&&|\|\||[=!]=|\S")
_LITERALS = {"true": True, "false": False, "null": None}
STATUS = re.compile(r"\b(always|success|failure|cancelled)\(")


class UnsupportedError(Exception):
    pass


class Open(dict):
    """A context in which a name that is missing is null. Elsewhere that is taken for a slip."""


def text_of(value):
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)


def filled(value, context):
    """A value that is one whole expression keeps its type."""
    if not isinstance(value, str):
        return value
    if whole := re.fullmatch(r"\$\{\{((?:(?!\}\}).)*)\}\}", value.strip()):
        return evaluate(whole[1], context)
    return re.sub(r"\$\{\{(.*?)\}\}", lambda match: text_of(evaluate(match[1], context)), value)


def holds(condition, context):
    """A condition that says nothing of how things went so far asks for success."""
    text = re.sub(r"^\$\{\{(.*)\}\}$", r"\1", text_of(condition).strip() or "true")
    return bool(evaluate(text if STATUS.search(text) else f"success() && ({text})", context))


def evaluate(expression, context):
    tokens = [None, *reversed(_TOKEN.findall(expression))]

    def take(*wanted):
        return tokens.pop() if tokens[-1] in wanted else None

    def either():
        value = both()
        while take("||"):
            other = both()
            value = value or other
        return value

    def both():
        value = compared()
        while take("&&"):
            other = compared()
            value = value and other
        return value

    def compared():
        value = single()
        return _equal(value, single()) == (sign == "==") if (sign := take("==", "!=")) else value

    def closed(value):
        if not take(")"):
            raise UnsupportedError(expression)
        return value

    def single():
        if take("!"):
            return not single()
        if take("("):
            return closed(either())
        if (token := tokens.pop()) is None:
            raise UnsupportedError(expression)
        if take("("):
            arguments = closed([] if tokens[-1] == ")" else [either()])
            return _named(token, {"fromJSON": json.loads} | context["functions"])(*arguments)
        if token.startswith("'"):
            return token[1:-1].replace("''", "'")
        return int(token) if token.isdecimal() else _named(token, _LITERALS | context)

    value = either()
    if tokens != [None]:
        raise UnsupportedError(expression)
    return value


def _named(path, value):
    is_open = False
    for name in path.split("."):
        is_open = is_open or isinstance(value, Open)
        if not (is_open or name in value):
            raise UnsupportedError(f"{name} in {path}")
        value = (value or {}).get(name)
    return value


def _equal(one, other):
    """Text is compared without its case, and values of different types as numbers."""
    if isinstance(one, str) and isinstance(other, str):
        return one.lower() == other.lower()
    try:
        return float(one or 0) == float(other or 0)
    except ValueError:
        return False
