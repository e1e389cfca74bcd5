"""Compiling LaTeX in a plain article."""

import re
import shutil
import subprocess

from conftest import require


def typeset(folder, body, bibliography=None):
    """Compiles `body`, and returns the PDF's text. Fails on an error, and on anything that does not fit its page."""
    import pypdfium2

    require(shutil.which("pdflatex") and shutil.which("bibtex"), "pdflatex and bibtex, as in texlive-latex-base")
    (folder / "part.tex").write_text(body, encoding="utf-8")
    (folder / "paper.tex").write_text(r"\documentclass{article}\begin{document}Text.\input{part}\end{document}")
    latex = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "paper"]
    if bibliography:
        (folder / "cited.bib").write_text(bibliography, encoding="utf-8")
    for command in [latex, ["bibtex", "paper"], latex] if bibliography else [latex]:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        assert done.returncode == 0, done.stdout[-2000:]
        assert re.findall(r"Overfull.*|Float too large.*|Warning--.*", done.stdout) == []
    with pypdfium2.PdfDocument(folder / "paper.pdf") as pdf:
        return " ".join(" ".join(page.get_textpage().get_text_range() for page in pdf).split())
