"""These files run peer review: they ask reviewers, keep their logs, and grade a pool of entries from those logs.

Open logs.py first for which reviews count. rounds.py makes new ones, and pooling.py hands them to the task.
"""
