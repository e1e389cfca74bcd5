"""`proofboard gates`: tests the items themselves, by having a reader answer each with some of its clues.

Open `trial.py` first, for the gates and their order. `clues.py` prepares what the reader is shown, `run.py` asks it,
`record.py` keeps the outcomes in the version, and `edits.py` acts on them in a draft.
"""
