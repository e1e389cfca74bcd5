"""Reads a Parquet file for tables.py, as the records that JSON would give and within the same limits."""

from collections.abc import Collection
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

from proofboard.files import limits
from proofboard.files.records import TOO_MANY_ROWS, TOO_MANY_VALUES, Record
from proofboard.problems import Fault, InputError, NotInstalledError, Problem, python_command

_BATCH_ROWS = 64
_TOO_LARGE = Fault(
    f"holds more than {limits.FILE_BYTES:,} bytes in the columns used, which is the limit", "Export fewer rows."
)


def read_parquet(path: Path, columns: Collection[str] | None) -> list[Record]:
    """The rows of a Parquet file.

    If `columns` are given, the others, which may hold gigabytes of images, are left unread and come back as null.
    """
    try:
        import pyarrow
    except ImportError:
        fix = f"Run: {python_command('-m', 'pip', 'install', 'pyarrow')}"
        raise NotInstalledError(
            Problem("is Parquet, and pyarrow, which reads that, is not installed", fix, path)
        ) from None

    try:
        return _records(path, columns)
    except Fault as fault:
        raise InputError(fault.at(path)) from None
    except (pyarrow.ArrowException, OSError, KeyError, ValueError, OverflowError) as cause:
        message = f"cannot be read as Parquet ({str(cause).strip('. ')})"
        raise InputError(Problem(message, "Export or download it again.", path)) from None


def _records(path: Path, columns: Collection[str] | None) -> list[Record]:
    from pyarrow.parquet import ParquetFile, read_metadata

    metadata = read_metadata(path)
    if metadata.num_rows > limits.ROWS:
        raise TOO_MANY_ROWS
    names = metadata.schema.to_arrow_schema().names
    used = [name for name in names if columns is None or name.strip().casefold() in columns]
    starts = tuple(f"{name}." for name in used)
    groups = (metadata.row_group(n) for n in range(metadata.num_row_groups))
    chunks = [group.column(n) for group in groups for n in range(group.num_columns)]
    chunks = [chunk for chunk in chunks if f"{chunk.path_in_schema}.".startswith(starts)]
    if sum(chunk.num_values for chunk in chunks) > limits.VALUES:
        raise TOO_MANY_VALUES
    if sum(chunk.total_uncompressed_size for chunk in chunks) > limits.FILE_BYTES:
        raise _TOO_LARGE
    # A text that is stored once for many rows stays so, until it is known how much they come to.
    shared = {chunk.path_in_schema for chunk in chunks if chunk.has_dictionary_page}
    records: list[Record] = []
    size = 0
    with ParquetFile(path, read_dictionary=sorted(shared)) as file:
        for batch in file.iter_batches(_BATCH_ROWS, columns=used):
            size += sum(map(_size, batch.columns))
            if size > limits.FILE_BYTES:
                raise _TOO_LARGE
            records += [dict.fromkeys(names) | _as_json(row) for row in batch.to_pylist(maps_as_pydicts="strict")]
    return records


def _size(array: Any) -> int:
    """The bytes that an Arrow array takes once every row has its own copy of its texts."""
    from pyarrow import compute, types

    kind = array.type
    if types.is_dictionary(kind) and not types.is_primitive(kind.value_type):
        return compute.sum(compute.binary_length(array.dictionary).take(array.indices)).as_py() or 0
    if types.is_struct(kind):
        return sum(map(_size, array.flatten()))
    return _size(array.values) if types.is_nested(kind) else int(array.nbytes)


def _as_json(value: Any) -> Any:
    """A value with its keys, dates and decimals as text, as JSON would hold them."""
    if isinstance(value, dict):
        return {str(key): _as_json(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_as_json(each) for each in value]
    if isinstance(value, date):
        return value.isoformat()
    return str(value) if isinstance(value, Decimal) else value
