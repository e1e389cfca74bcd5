"""Analyses that say why scores differ, from a scored version. None of them moves a rank.

Each file is one analysis: `searches.py`, `curve.py`, `oracle.py`, `probe_means.py` and, for a task's own page,
`paired.py`. They return their results as standings.json stores them, most with intervals from `estimates.py`.
"""
