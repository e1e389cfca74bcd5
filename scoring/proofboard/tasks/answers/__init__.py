"""Scoring a short answer against the gold with no judge. The tasks `qa` and `attribution` share it."""
