"""The typed files of a board: how they are found, read, checked and written."""
