"""Computes intervals, rank ranges and paired comparisons from arrays, with no knowledge of boards or entries' files.

Open sample.py first: it calls the others.
"""
