"""Writes the reference tables of docs/ from the code. Run it as `python -m manual`."""
