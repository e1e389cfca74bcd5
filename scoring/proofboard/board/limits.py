"""The most that any input may hold. Each is far above real use, and each is listed in docs/files.md."""

MB = 1_000_000

FILE_BYTES = 200 * MB
"""After decompression."""
ROW_CHARACTERS = 5 * MB
"""One line of JSON lines, one element of a JSON array, or one line or cell of a table."""
ROWS = 500_000
NESTING = 50
BAD_ROWS = 1_000
"""After this many a file is plainly of the wrong kind, and reading stops."""
TITLE_LINES = 20
"""Lines above a table's header."""
YAML_BYTES = 200_000
YAML_VALUES = 10_000
"""With aliases expanded."""
NAME_CHARACTERS = 64
