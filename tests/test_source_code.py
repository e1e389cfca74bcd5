import shutil
import subprocess
import sys

import pytest

from boards import report_rows
from proofboard.source_code import PACKAGE


@pytest.mark.parametrize(
    ("file", "old", "new", "metric"),
    [
        ("queries.py", "PASS = 4", "PASS = 6", "saa"),
        ("observers/lexical/relevance.py", "MAX_AREA = 0.5", "MAX_AREA = 0.0", "relevance"),
    ],
)
def test_editing_the_scorer_or_the_judge_outdates_stored_results(board, tmp_path, file, old, new, metric):
    board.reports()
    board.entry("e", report_rows())
    assert board.values("e")[metric] == 1
    copy = shutil.copytree(PACKAGE, tmp_path / "code" / "proofboard", ignore=shutil.ignore_patterns("__pycache__"))
    (copy / file).write_text((copy / file).read_text("utf-8").replace(old, new), "utf-8")
    program = f"import proofboard; print(proofboard.leaderboard('b', r'{board.root}').standings().frame.{metric}.e)"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=copy.parent, text=True).strip() == "0.0"
