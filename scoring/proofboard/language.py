"""The language of generated text. English is in the code and the templates, and is the key to each translation."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from types import MappingProxyType

_catalog: ContextVar[Mapping[str, str]] = ContextVar("catalog", default=MappingProxyType({}))


def wording(text: str) -> str:
    """The translation of a text, or else the text."""
    return _catalog.get().get(text, text)


def tr(text: str, **values: object) -> str:
    """A whole sentence, with its `{names}` filled in after translation, since word order differs."""
    return wording(text).format(**values) if values else wording(text)


@contextmanager
def speaking(catalog: Mapping[str, str]) -> Iterator[None]:
    """Only pages are translated. Commands, comments and stored files are in English."""
    token = _catalog.set(catalog)
    try:
        yield
    finally:
        _catalog.reset(token)
