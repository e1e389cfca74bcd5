"""The LaTeX and BibTeX that the product writes, compiled in an article with no package."""

import pytest

from boards import HOSTILE, box_of, report_rows, tag
from proofboard.text import latex
from proofboard.text.bibtex import bibtex
from text.tex import typeset

NAMES = ["通义千问 Qwen", "Zürich Łódź", "Þór 🚀", "W" * 100, "Llama-3.1-405B-Instruct with retrieval " * 2, *HOSTILE]


def test_standings_with_many_metrics_and_any_name_compile_and_fit(board, tmp_path):
    board.reports()
    for n, name in enumerate(NAMES):
        board.entry(f"entry{n}", report_rows(lambda m, n=n: tag(box_of(m), page=1 + (m < n))), name=name)
    text = typeset(tmp_path, board.run("standings", "b", "--format", "latex").out)
    assert "Table 1: b@v1, ranked by SAA on all 10 items" in text
    assert all(each in text for each in ("entry0 100.0", "Misattributed", "<script>"[1:-1], "@everyone"))


@pytest.mark.parametrize(("entries", "columns"), [(0, 1), (700, 1), (60, 30)])
def test_a_long_or_wide_table_goes_on_in_further_floats(tmp_path, entries, columns):
    header = ["Rank (range)", "Entry", *(f"counterfactual × 中文 {n}" for n in range(columns))]
    rows = [latex.Row("e", [f"{n} (1–{n})", f"System {n}", *["100.0 (−99.9–100.0)"] * columns]) for n in range(entries)]
    text = typeset(tmp_path, latex.table(header, rows, "Caption.", "signature"))
    assert (text.count("100.0 ("), text.count("Caption.")) == (entries * columns, 1)
    assert ("Table 1 (continued)" in text, "Table 2" in text) == (entries > 0, False)


def test_a_citation_needs_no_mending(tmp_path):
    entry = bibtex("b@v1", "R&D Reports", "Our board", 2026, "https://example.org/a_b/", "Lab, Inc. and friends")
    text = typeset(tmp_path, r"\cite{b-v1}\bibliographystyle{plain}\bibliography{cited}", entry)
    assert "Lab, Inc. and friends. R&D Reports (v1). Our board, 2026." in text
