"""The steps that a system says it took for an item, such as its searches. They are never scored.

`reading.py` reads them from a file of predictions, and `moves.py` tells how each search differs from the one before.
"""
