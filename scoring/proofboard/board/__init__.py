"""Finds, reads, checks and writes the typed files of a board.

Open layout.py first, for where everything lies. Then benchmark.py reads a version, submission.py an entry's folder, and
seal.py lists the files that a seal encrypts.
"""
