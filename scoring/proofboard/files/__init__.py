"""Files as bytes, text and rows, and back. Nothing here knows what a board is."""
