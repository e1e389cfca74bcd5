"""The documents that a benchmark's items are about: where they are kept, how they are fetched, and their pages.

Open document.py first. A document lies in a folder of the version, or is listed in a manifest and downloaded into the
user's cache.
"""
