"""Any table as a benchmark of any task, through a mapping of fields."""

from proofboard.importers.table.reading import Join, read_table

__all__ = ["Join", "read_table"]
