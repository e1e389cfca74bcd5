"""From item scores to metrics, intervals, rank ranges and comparisons."""
