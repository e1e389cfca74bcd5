"""CiteVQA's questions and PDFs as an attribution benchmark."""

from proofboard.importers.citevqa.reading import read_citevqa

__all__ = ["read_citevqa"]
