"""The charts. Each module gives those of one question, and none where the publication has no data for it."""
