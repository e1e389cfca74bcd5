"""Standings in words and as exports: rounding, findings, reports, CSV, LaTeX and BibTeX."""
