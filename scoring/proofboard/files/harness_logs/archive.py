"""Reads the JSON members of Inspect's .eval file, which is a zip archive, within limits on their size."""

import io
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from proofboard.files import limits
from proofboard.files.records import TOO_MANY_ROWS, whole_json_value
from proofboard.files.text import read_bytes
from proofboard.problems import InputError, Problem, quoted

_ZSTANDARD = 93
_CHUNK_BYTES = 4096
_COPY_AGAIN = "Copy it again, once Inspect has finished."


class Archive:
    """An .eval file whose declared sizes are within the limits."""

    def __init__(self, path: Path) -> None:
        self.path = path
        data = io.BytesIO(read_bytes(path))
        with self._unpacking():
            self._zip: Any = zipfile.ZipFile(data)
        members = self._zip.infolist()
        self._refuse_past_limits(members)
        methods = {member.compress_type for member in members}
        if methods - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, _ZSTANDARD}:
            raise InputError(Problem("is packed in a way that Inspect does not use", "Give the log unchanged.", path))
        if _ZSTANDARD in methods and sys.version_info < (3, 14):
            from backports.zstd import zipfile as with_zstandard

            self._zip = with_zstandard.ZipFile(data)
        # Inspect writes a sample again under the same name, and the last one holds.
        self.names: list[str] = list(dict.fromkeys(self._zip.namelist()))

    def _refuse_past_limits(self, members: list[zipfile.ZipInfo]) -> None:
        if len(members) > limits.ROWS:
            raise InputError(TOO_MANY_ROWS.at(self.path))
        sizes = [member.file_size for member in members]
        if max(sizes, default=0) > limits.EVAL_SAMPLE_BYTES:
            message = f"has a part that unpacks to more than {limits.EVAL_SAMPLE_BYTES:,} bytes, which is the limit"
        elif sum(sizes) > limits.EVAL_LOG_BYTES:
            message = f"unpacks to more than {limits.EVAL_LOG_BYTES:,} bytes, which is the limit"
        else:
            return
        raise InputError(Problem(message, "Save its ids, inputs, targets and outputs as a table.", self.path))

    def json(self, name: str) -> dict[str, Any]:
        """The object that a member holds."""
        with self._unpacking(), self._zip.open(name) as member:
            # In small steps, as zipfile unpacks a whole step before it holds that to the declared size.
            text = b"".join(iter(lambda: member.read(_CHUNK_BYTES), b"")).decode()
        value = whole_json_value(text, self.path)
        if not isinstance(value, dict):
            raise InputError(Problem(f"its part {quoted(name)} is not a JSON object", _COPY_AGAIN, self.path))
        return value

    @contextmanager
    def _unpacking(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            # A damaged archive can raise almost anything.
            raise InputError(Problem("is cut short or damaged, as a zip archive", _COPY_AGAIN, self.path)) from None
