import importlib
import shutil
import subprocess
import sys

import pytest

from boards import report_rows
from proofboard.score.derived import scorer_digest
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


def test_editing_any_module_of_a_tasks_package_outdates_stored_results(tmp_path, monkeypatch):
    (package := tmp_path / "far_task").mkdir()
    (package / "__init__.py").write_text("class Far: ...\n")
    monkeypatch.syspath_prepend(tmp_path)
    task, digests = importlib.import_module("far_task").Far, set()
    for limit in (5, 15):
        (package / "rule.py").write_text(f"LIMIT = {limit}\n")
        digests.add(scorer_digest.__wrapped__(task))
    del sys.modules["far_task"]
    assert len(digests) == 2
