"""Observers that measure how much of the gold evidence a text holds, by METEOR or by embeddings."""
