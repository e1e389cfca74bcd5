"""Declares what each section of a version's site provides: its pages for the navigation, and its files."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from proofboard.pages.view import VersionView

File = tuple[str, str | bytes]
"""A file's path and its content."""


class Render(Protocol):
    def __call__(self, template: str, **values: object) -> str:
        """Renders templates/TEMPLATE.md.j2 with these values, and with `view`."""


class Section(Protocol):
    """A module that makes one kind of page."""

    def pages(self, view: VersionView) -> Mapping[str, str]:
        """Each label that the section adds to the navigation, with the file of its page."""

    def files(self, view: VersionView, render: Render) -> Iterable[File]:
        """The section's pages and data, with their paths from the version's folder."""
