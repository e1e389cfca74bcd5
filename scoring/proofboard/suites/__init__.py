"""Ranks entries over several benchmark versions at once, by the weighted mean of what those publish.

Open suite.py first, which reads suite.yaml, and then overall.py, which makes the ranking.
"""
