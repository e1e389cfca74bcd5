"""Builds a wheel of the Proofboard that is running, for a board to keep in .github/proofboard.

The workflows then install from a source that exists, and that cannot change. `workflows.py` writes the file.
"""

import re
import tempfile
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipInfo

from wheel.wheelfile import WheelFile

from proofboard import __version__
from proofboard.problems import InputError, Problem
from proofboard.shipped import SHIPPED
from proofboard.source_code import PACKAGE

WHEEL = f"proofboard-{__version__}-py3-none-any.whl"
CONSTRAINTS = SHIPPED / "constraints.txt"

_TAGS = b"Wheel-Version: 1.0\nGenerator: proofboard\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


class _TimelessWheel(WheelFile):  # type: ignore[misc]
    """A wheel that says nothing of when or where it was made, so that git sees a change only when there is one."""

    def writestr(self, name: str, data: Any) -> None:
        member = ZipInfo(name)
        member.create_system, member.external_attr = 3, 0o100644 << 16
        super().writestr(member, data, ZIP_DEFLATED)


@cache
def own_wheel() -> bytes:
    """Builds the wheel. It leaves out the sample benchmarks, which are most of the size and which no workflow needs."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, WHEEL)
        with _TimelessWheel(path, "w") as wheel:
            for name, data in [*sorted(_package_files().items()), *_dist_info_files().items()]:
                wheel.writestr(name, data)
        return path.read_bytes()


def _package_files() -> dict[str, bytes]:
    def named(folder: Path, pattern: str) -> dict[str, Path]:
        paths = {path.relative_to(folder).as_posix(): path for path in folder.glob(pattern) if path.is_file()}
        return {name: path for name, path in paths.items() if not re.search(r"(^|/)(\.|__pycache__/|_shipped/)", name)}

    files = {f"proofboard/{name}": path for name, path in named(PACKAGE, "**/*").items()}
    for pattern in ("templates/**/*", "site/assets/**/*", CONSTRAINTS.name):
        files |= {f"proofboard/_shipped/{name}": path for name, path in named(SHIPPED, pattern).items()}
    return {name: path.read_bytes() for name, path in files.items()}


def _dist_info_files() -> dict[str, bytes]:
    try:
        installed = metadata.distribution("proofboard")
    except metadata.PackageNotFoundError:
        raise InputError(Problem("Proofboard is running without being installed", "Install it with pip.")) from None
    texts = {name: installed.read_text(name) or "" for name in ("METADATA", "entry_points.txt", "licenses/LICENSE")}
    # An editable install remembers the version that the checkout had then.
    texts["METADATA"] = re.sub(r"(?m)^Version: .*", f"Version: {__version__}", texts["METADATA"], count=1)
    files = {name: text.encode() for name, text in texts.items()} | {"WHEEL": _TAGS}
    return {f"proofboard-{__version__}.dist-info/{name}": data for name, data in files.items()}
