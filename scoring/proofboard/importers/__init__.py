"""`proofboard import`: makes a benchmark version from data in other people's formats.

Each importer (`averitec.py`, `hotpotqa.py`, `citevqa/`, `harness_logs.py`, and `table/` for any table) reads its source
into a `Draft`, which `writing.py` checks and puts on the board. Open `draft.py` first.
"""
