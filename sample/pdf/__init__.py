"""Sets the sample documents in type. Layout needs no font file; only painting Chinese does."""
