"""What a maintainer does to a benchmark version: check, audit, seal, open, close and verify it, and draft the next.

Open `open_close.py` first. A board's first version comes from `importers/`, and the board itself from `init.py`.
"""
