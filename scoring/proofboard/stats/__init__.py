"""Intervals, rank ranges and paired comparisons. Arrays come in and arrays go out."""
