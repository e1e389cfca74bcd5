"""Makes a version's publication, standings.json, which holds all that a site may show of it.

Open current.py first. schema.py has the format, and sealed.py lists what a seal withholds.
"""
