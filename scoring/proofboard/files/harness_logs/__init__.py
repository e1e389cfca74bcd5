"""Reads the logs of two evaluation harnesses, lm-evaluation-harness and Inspect, with no code of either.

`finding.py` tells which files are logs, and `lm_eval.py` and `inspect_ai.py` read each as a `Log` of samples. Open
`log.py` first. `importers/harness_logs.py` makes a benchmark of them, and `score/harness_logs.py` predictions.
"""
