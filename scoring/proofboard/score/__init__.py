"""Turns a system's file into predictions, and those into queries, observations and item scores.

Open entries.py first: it takes each entry through predictions.py and grading.py. standings/ ranks the result.
"""
