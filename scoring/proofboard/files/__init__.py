"""Reads and writes files as bytes, text and rows. Nothing here knows what a board is.

Open tables.py first: it reads any file of data or predictions as rows, and is where a new format goes. Settings are
read by yaml_file.py, and files are written by atomic.py.
"""
