"""Reads CiteVQA's questions and PDFs as the draft of an attribution benchmark. Open `reading.py` first."""

from proofboard.importers.citevqa.reading import read_citevqa

__all__ = ["read_citevqa"]
