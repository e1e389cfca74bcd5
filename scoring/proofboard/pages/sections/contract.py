"""What a part of a version's site provides."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from proofboard.pages.view import VersionView

File = tuple[str, str | bytes]


class Render(Protocol):
    def __call__(self, template: str, **values: object) -> str:
        """templates/TEMPLATE.md.j2, with `view` among its values."""


class Section(Protocol):
    def pages(self, view: VersionView) -> Mapping[str, str]:
        """For the navigation: each label, with its page's file."""

    def files(self, view: VersionView, render: Render) -> Iterable[File]: ...
