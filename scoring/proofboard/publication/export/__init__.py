"""Writes a publication in the formats of other collections of results: every_eval_ever and the Hugging Face Hub.

Open results.py first, which picks what may be exported. Each format has a module that turns that into files, and
folder.py writes those to a folder or a zip.
"""
