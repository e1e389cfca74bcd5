"""Parquet as the records that JSON would give, within the same limits."""

from collections.abc import Collection
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

from proofboard.board import limits
from proofboard.board.records import Record
from proofboard.problems import InputError, Problem

_BATCH_ROWS = 64


def is_parquet(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) == b"PAR1"


def read_parquet(path: Path, columns: Collection[str]) -> list[Record]:
    """Other columns, which may hold gigabytes of images, are left unread and come back as null."""
    import pyarrow
    from pyarrow.parquet import ParquetFile

    def error(message: str, fix: str) -> InputError:
        return InputError(Problem(message, fix, path))

    records: list[Record] = []
    try:
        with ParquetFile(path) as file:
            if file.metadata.num_rows > limits.ROWS:
                raise error(f"holds more than {limits.ROWS:,} rows, which is the limit", "Export fewer.")
            names, size = file.schema_arrow.names, 0
            for batch in file.iter_batches(_BATCH_ROWS, columns=[n for n in names if n.strip().casefold() in columns]):
                if (size := size + batch.nbytes) > limits.FILE_BYTES:
                    message = f"holds more than {limits.FILE_BYTES:,} bytes in the columns used, which is the limit"
                    raise error(message, "Export fewer rows.")
                records += [dict.fromkeys(names) | _plain(row) for row in batch.to_pylist(maps_as_pydicts="strict")]
    except (pyarrow.ArrowException, OSError, KeyError, ValueError, OverflowError) as cause:
        raise error(f"cannot be read as Parquet ({str(cause).strip('. ')})", "Export or download it again.") from None
    if not records:
        raise error("holds no rows", "Check that the export finished.")
    return records


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_plain(each) for each in value]
    if isinstance(value, date):
        return value.isoformat()
    return str(value) if isinstance(value, Decimal) else value
