"""These files find the items that a model can answer from memory, and split a benchmark by that.

Open probes.py first for what a probe is. probe_tests.py scores probes, and splits.py turns the scores into splits.
"""
