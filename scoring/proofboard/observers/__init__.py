"""Judges and similarities, and the store that keeps what they said."""
