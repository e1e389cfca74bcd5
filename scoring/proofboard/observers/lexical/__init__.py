"""The embedded judge: deterministic, offline and free. It compares normalised words and numbers."""
