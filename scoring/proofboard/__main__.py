"""Runs the command line, for `python -m proofboard`."""

from proofboard.cli import main

main()
