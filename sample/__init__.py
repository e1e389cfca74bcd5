"""The programs that write the sample board: its documents, items, gold, probes and entries."""
