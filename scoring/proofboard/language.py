"""The language of generated text. English is in the code and the templates, and is the key to each translation."""

import html
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from types import MappingProxyType

_catalog: ContextVar[Mapping[str, str]] = ContextVar("catalog", default=MappingProxyType({}))

_WIDE = r"[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]"
_SPACED = re.compile(rf"((?<={_WIDE}) )?\{{(\w+)\}}( (?={_WIDE}))?")


def translation(text: str) -> str:
    """The translation of a text, or else the text."""
    return _catalog.get().get(text, text)


def current_catalog() -> Mapping[str, str]:
    """All the translations in use."""
    return _catalog.get()


def filled(text: str, values: Mapping[str, object]) -> str:
    """Chinese has spaces around a Latin name or a number, and none around a value that is itself Chinese."""

    def spaced(match: re.Match[str]) -> str:
        if not (match[1] or match[3]):
            return match[0]
        shown = html.unescape(re.sub("<[^>]*>", "", str(values.get(match[2], ""))))
        before = "" if re.match(_WIDE, shown) else match[1] or ""
        after = "" if re.match(_WIDE, shown[-1:]) else match[3] or ""
        return f"{before}{{{match[2]}}}{after}"

    return (text if text.isascii() else _SPACED.sub(spaced, text)).format(**values)


def tr(text: str, **values: object) -> str:
    """A whole sentence, with its `{names}` filled in after translation, since word order differs."""
    return filled(translation(text), values) if values else _recognised(text)


def _recognised(text: str) -> str:
    """Stored text, such as a task's note, has its values in it already. Its key has {0}, {1}, … in their places."""
    catalog = _catalog.get()
    if text in catalog:
        return catalog[text]
    for key in catalog:
        if "{0}" in key and (match := re.fullmatch("(.+?)".join(map(re.escape, re.split(r"\{\d\}", key))), text)):
            return catalog[key].format(*match.groups())
    return text


@contextmanager
def using_language(catalog: Mapping[str, str]) -> Iterator[None]:
    """Only pages are translated. Commands, comments and stored files are in English."""
    token = _catalog.set(catalog)
    try:
        yield
    finally:
        _catalog.reset(token)
