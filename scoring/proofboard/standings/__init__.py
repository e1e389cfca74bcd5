"""Turns the item scores of score/ into standings: metrics, intervals, rank ranges and comparisons.

Open leaderboard.py first. The statistics are in stats/, and publication/ decides what a site may show.
"""
