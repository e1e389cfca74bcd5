"""Reads any table as the draft of a benchmark of any task, through a mapping of fields. Open `reading.py` first."""

from proofboard.importers.table.reading import Join, read_table

__all__ = ["Join", "read_table"]
