"""The lexical judge, which is deterministic, offline and free. It compares normalised words and numbers.

judge.py hands each query to answer.py, criterion.py or relevance.py, and all three read text through words.py.
"""
