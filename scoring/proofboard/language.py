"""Translates the text of generated pages.

English is in the code and the templates, and is the key to each translation. `tr` looks a text up in the catalog that
`using_language` has set, and pages/translations.py loads the catalogs.
"""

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
    """The translation of a text, or the text itself if the current catalog has none."""
    return _catalog.get().get(text, text)


def current_catalog() -> Mapping[str, str]:
    """All the translations in use, by their English text."""
    return _catalog.get()


def fill_in(text: str, values: Mapping[str, object]) -> str:
    """Puts values in the place of a text's `{names}`.

    Chinese has spaces around a Latin name or a number, and none around a value that is itself Chinese.
    """

    def fit_spaces(match: re.Match[str]) -> str:
        before, name, after = match.groups("")
        if not (before or after):
            return match[0]
        shown = html.unescape(re.sub("<[^>]*>", "", str(values.get(name, ""))))
        if re.match(_WIDE, shown):
            before = ""
        if re.match(_WIDE, shown[-1:]):
            after = ""
        return f"{before}{{{name}}}{after}"

    return (text if text.isascii() else _SPACED.sub(fit_spaces, text)).format(**values)


def tr(text: str, **values: object) -> str:
    """Translates a whole sentence, and only then fills in its `{names}`, since word order differs."""
    return fill_in(translation(text), values) if values else _translate_stored(text)


def _translate_stored(text: str) -> str:
    """Translates a text that may have its values in it already, as a task's stored note does.

    The key of such a text has {0}, {1}, … in the places of the values.
    """
    catalog = _catalog.get()
    if text in catalog:
        return catalog[text]
    for key in catalog:
        if "{0}" in key:
            pattern = "(.+?)".join(map(re.escape, re.split(r"\{\d\}", key)))
            if match := re.fullmatch(pattern, text):
                return catalog[key].format(*match.groups())
    return text


@contextmanager
def using_language(catalog: Mapping[str, str]) -> Iterator[None]:
    """Translates with this catalog inside the block.

    Only pages are translated. Commands, comments and stored files are in English.
    """
    token = _catalog.set(catalog)
    try:
        yield
    finally:
        _catalog.reset(token)
