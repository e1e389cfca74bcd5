"""What a submitting team does: fetch a benchmark, preview a prediction file, check its links and submit it.

Each step has the file of its command. Open `submit.py` first.
"""
