"""Analyses that say why scores differ, from a scored version. None of them moves a rank.

Each file is one analysis: `searches.py`, `curve.py`, `oracle.py` and `probe_means.py`. They return their results as
standings.json stores them, with intervals from `estimates.py`.
"""
