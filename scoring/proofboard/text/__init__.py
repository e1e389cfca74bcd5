"""Puts standings into words and exports: rounded figures, findings, reports, CSV, LaTeX and BibTeX.

Open display.py first, which formats every number.
"""
