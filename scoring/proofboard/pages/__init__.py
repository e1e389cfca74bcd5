"""Turns the publications of a board into a static site, through Jinja and MkDocs. Nothing here scores.

Start with site.py, which runs a build. view.py holds what the templates know of a version, and sections/ has the code
of each kind of page.
"""
