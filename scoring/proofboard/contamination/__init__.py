"""From probes to splits: which items a model can answer from memory."""
