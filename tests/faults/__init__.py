"""Accidents that befall a command which writes. EVERY_FAULT=1 tries every point of each, in place of a sample."""
