"""Scores a short answer against the gold with no judge, for the tasks `qa` and `attribution`.

Open `qa_metrics.py` first: it lists the metrics, and gives the steps to add one. `overlap.py`, `number.py`, `choice.py`
and `formula.py` do the comparing, and `extraction.py` cuts the answer out of a longer text.
"""
