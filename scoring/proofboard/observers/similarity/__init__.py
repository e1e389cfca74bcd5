"""These observers measure how much of the gold evidence a text holds, by METEOR or by embeddings.

Open sufficiency.py first for the measure. registry.py picks the observer for a similarity's name.
"""
