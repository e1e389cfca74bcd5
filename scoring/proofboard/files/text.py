"""Reads a plain, gzipped or sealed file as bytes or as text, within the limits on size."""

import gzip
import io
import json
import re
import zlib
from functools import partial
from pathlib import Path

from proofboard.files import limits
from proofboard.files.age import SEALED, decrypt
from proofboard.problems import InputError, Problem

_OTHER_FORMATS = {
    b"PK\x03\x04": ("is a zip archive or an Excel workbook", "Unpack it, or save the sheet as CSV UTF-8."),
    b"\xd0\xcf\x11\xe0": ("is an old or locked Excel workbook", "Save it as .xlsx, with no password."),
    b"version https://git-lfs": ("is a Git LFS pointer", "Commit the file itself; gzip it if it is large."),
}


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    """The content of a plain, gzipped or sealed file."""
    error = partial(_error, path)
    try:
        with io.BytesIO(decrypt(path)) if path.suffix == SEALED else path.open("rb") as file:
            zipped = path.name.removesuffix(SEALED).lower().endswith(".gz")
            data = (gzip.open(file) if zipped else file).read(limit + 1)  # noqa: SIM115 - closed with the file
    except (gzip.BadGzipFile, EOFError, zlib.error) as cause:
        raise error(f"is not a whole gzip file ({cause})", "Compress it again, or drop the .gz.") from None
    except OSError as cause:
        raise error(f"cannot be read ({cause.strerror})", "Check the path.") from None
    if len(data) > limit:
        raise error(f"holds more than {limit:,} bytes, which is the limit", "Leave out what is not scored.")
    if data.startswith(b"\x1f\x8b"):
        raise error("holds gzipped data", "Compress it once, and end its name with .gz.")
    return data


def _error(path: Path, message: str, fix: str, line: int | None = None) -> InputError:
    return InputError(Problem(message, fix, path, line))


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> str:
    """The text of a plain, gzipped or sealed file in a Unicode encoding, with every kind of line end as a newline."""
    data, error = read_bytes(path, limit), partial(_error, path)
    for start, (message, fix) in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise error(message, fix)
    try:
        # A legacy code page can only be guessed, and a wrong guess would change scores without a word.
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as cause:
        line = data.count(b"\n", 0, cause.start) + 1
        raise error("is not UTF-8 or UTF-16 text", 'Save it as UTF-8 (in Excel: "CSV UTF-8").', line) from None
    # One step at a time, so that no more than two copies are ever held.
    del data
    text = text.replace("\r\n", "\n")
    text = text.replace("\r", "\n")
    if len(text) > limits.LINES and text.count("\n") > limits.LINES:
        raise error(f"holds more than {limits.LINES:,} lines, which is the limit", "Leave out the empty ones.")
    return text


def refuse_code_fence(text: str, path: Path) -> None:
    """Refuses data that starts with a Markdown code fence, as it does when copied from a chat or a README."""
    if re.match(r"\s*+```", text):
        raise InputError(Problem("starts with a Markdown code fence", "Remove the ``` lines.", path, 1))
