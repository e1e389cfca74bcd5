"""The language of generated text. English is in the code and the templates, and is the key to each translation."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from types import MappingProxyType

_catalog: ContextVar[Mapping[str, str]] = ContextVar("catalog", default=MappingProxyType({}))


def wording(text: str) -> str:
    """The translation of a text, or else the text."""
    return _catalog.get().get(text, text)


def spoken() -> Mapping[str, str]:
    """All the translations in use."""
    return _catalog.get()


def tr(text: str, **values: object) -> str:
    """A whole sentence, with its `{names}` filled in after translation, since word order differs."""
    return wording(text).format(**values) if values else _recognised(text)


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
def speaking(catalog: Mapping[str, str]) -> Iterator[None]:
    """Only pages are translated. Commands, comments and stored files are in English."""
    token = _catalog.set(catalog)
    try:
        yield
    finally:
        _catalog.reset(token)
