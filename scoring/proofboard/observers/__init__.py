"""Observers answer the queries of tasks, and the store keeps their replies, so that nothing is asked twice.

Open contract.py first for what an observer is, and then runner.py for how it is asked. The observers themselves are in
chat/ (language models), lexical/ (the judge without a model), similarity/ and links/.
"""
