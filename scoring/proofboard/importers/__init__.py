"""Other people's formats, made into a benchmark version."""
