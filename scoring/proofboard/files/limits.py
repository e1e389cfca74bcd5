"""The most that any input may hold. Each is far above real use, and is listed in docs/reference/files.md."""

MB = 1_000_000

FILE_BYTES = 200 * MB
"""One file, after decompression."""
ROW_CHARACTERS = 5 * MB
"""One line of JSON lines, one element of a JSON array, or one line or cell of a table."""
ANSWER_CHARACTERS = 200_000
"""All the text that is scored in one row of predictions, unless the benchmark sets another limit."""
WORKBOOK_BYTES = 50 * MB
"""An Excel workbook, unpacked. XML takes many times its size to read."""
EVAL_LOG_BYTES = 1_000 * MB
"""An .eval log of Inspect, unpacked. Its samples are read one at a time, and little of each is kept."""
EVAL_SAMPLE_BYTES = 50 * MB
"""One sample of such a log with all its events, unpacked."""

ROWS = 500_000
LINES = 10_000_000
"""The lines of one file, where a row may take many."""
VALUES = 5_000_000
"""The values in the rows of one file, read or not. `[],` is three bytes there, and 64 in memory."""
LIST_ELEMENTS = 100_000
"""The elements of one list that is read."""
ALL_LIST_ELEMENTS = 2_000_000
"""The elements of all the lists that are read from one file."""
PYTHON_CHARACTERS = 300_000
"""The characters outside the texts of a cell that holds a list as Python prints it."""
RUNS = 256
"""The runs of one item."""
STEPS, QUERY_CHARACTERS = 1_000, 10_000
"""The steps in one row of predictions, and the query of one step."""
NESTING = 50
BAD_ROWS = 1_000
"""After this many bad rows a file is plainly of the wrong kind, and reading stops."""
TITLE_LINES = 20
"""Lines above a table's header."""
YAML_BYTES = 200_000
YAML_VALUES = 10_000
"""The values in one YAML file, with its aliases expanded."""
NAME_CHARACTERS = 64
