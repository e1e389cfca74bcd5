"""The link checker finds out whether a URL exists, from its own host and failing that from the Wayback Machine.

Open checker.py first. web.py asks the host, wayback.py asks the archive, and guard.py keeps both to public addresses.
"""
