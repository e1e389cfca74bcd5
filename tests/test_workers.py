"""Workers give the bytes that one process gives, however they are started, and never outlive it."""

import os
import signal
import subprocess
import sys
import textwrap

import pytest

from boards import Board, claim_rows, report_rows
from proofboard import workers

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it forks, and reads /proc")

EAGER = """
import sys, time
from proofboard import cli, workers
workers.WORTH_SECONDS = {"fork": -1, "spawn": -1}
method, by_workers = sys.argv.pop(1), workers._by_workers
def watched(work, tasks, here, _, count):
    own = []
    def slowly(task):
        own.append(task)
        time.sleep(0.2)
        return here(task)
    results = list(by_workers(work, tasks, slowly, method, count))
    print(f"[workers {'helped' if len(own) < len(tasks) else 'failed'}]", file=sys.stderr)
    return results
workers._by_workers = watched
cli.main()
"""


def command(root, method, count, *arguments):
    variables = {workers.VARIABLE: str(count), "PROOFBOARD_CACHE": str(root.parent / f"cache-{method}-{count}")}
    program = [sys.executable, "-c", EAGER, method, "-C", root, *arguments]
    return subprocess.run(program, env=os.environ | variables, capture_output=True, text=True, check=False)


def files(root):
    """All that a build leaves, but for the locks."""
    paths = (path for folder in ("results", "_site") for path in (root / folder).rglob("*") if path.is_file())
    return {str(path.relative_to(root)): path.read_bytes() for path in paths if not path.name.endswith(".lock")}


def mixed_board(root):
    board = Board(root)
    board.reports(name="reports")
    board.claims(evidence=lambda n: [f"The record {n} says so."])
    for number in range(4):
        rows = [row | {"evidence": [f"A record {number} says {row['id']}."]} for row in claim_rows(wrong=range(number))]
        board.entry(f"e{number}", rows)
        board.entry(f"r{number}", report_rows()[::-1] if number % 2 else report_rows(lambda n: ""), to="reports/v1")
    board.entry("invalid", claim_rows(count=3))
    config = root / "mkdocs.yml"
    config.write_text(
        config.read_text("utf-8").replace("  name: material\n", "  name: material\n  language: zh\n"), "utf-8"
    )
    return board


@pytest.mark.slow
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_the_same_results_and_site_with_any_number_of_workers(tmp_path, method):
    root, built = mixed_board(tmp_path / "board").root, []
    for count in (1, 3):
        subprocess.run(["rm", "-rf", root / "results", root / "_site"], check=True)
        done = command(root, method, count, "build")
        assert done.returncode == 0, done.stderr
        built.append(files(root))
    assert done.stderr.count("[workers helped]") >= 4 and "[workers failed]" not in done.stderr
    assert [name for name in built[0] | built[1] if built[0].get(name) != built[1].get(name)] == []
    assert command(root, method, 3, "verify").returncode == 0


@pytest.mark.slow
def test_a_version_closes_on_the_observations_that_workers_used(tmp_path):
    records = []
    for count in (1, 3):
        board = mixed_board(tmp_path / str(count))
        subprocess.run(["rm", "-r", board.root / "submissions/b/v1/invalid"], check=True)
        for step in ("open", "close"):
            assert command(board.root, "fork", count, "version", step, "b@v1").returncode == 0
        records.append((board.folder() / "observations.json").read_bytes())
    assert records[0] == records[1]


def test_only_this_process_pays(tmp_path, model):
    board = Board(tmp_path / "board")
    board.reports(judges=[{"kind": "chat", "model": "m", "base_url": model.url}], options={"relevance": False})
    for number in range(3):
        board.entry(f"e{number}", [row | {"answer": f"{number}: {row['answer']}"} for row in report_rows()])
    done = command(board.root, "fork", 3, "score")
    assert done.returncode == 0 and "[workers" not in done.stderr, done.stderr
    assert len(model.requests) == 30


def script(text):
    start = "from proofboard import workers\nworkers.WORTH_SECONDS['fork'] = -1\n"
    program = [sys.executable, "-c", start + textwrap.dedent(text)]
    return subprocess.Popen(program, env=os.environ | {workers.VARIABLE: "3"}, stdout=subprocess.PIPE, text=True)


def test_what_a_worker_fails_at_or_dies_of_is_done_here():
    program = script("""
        import os, time
        parent = os.getpid()
        def work(n):
            if os.getpid() != parent and n > 2:
                os._exit(1) if n > 5 else 1 / 0
            time.sleep(0.05)
            return n * n
        print(list(workers.in_order(work, range(9))))
    """)
    assert program.communicate()[0].strip() == str([n * n for n in range(9)])


def test_workers_do_not_share_their_place_in_an_open_file(tmp_path):
    (tmp_path / "digits").write_bytes(b"0123456789")
    program = script(f"""
        import time
        file = open({str(tmp_path / "digits")!r}, "rb", buffering=0)
        def work(n):
            file.seek(n)
            time.sleep(0.05)
            return file.read(1)
        print(b"".join(workers.in_order(work, range(10))).decode())
    """)
    assert program.communicate()[0].strip() == "0123456789"


def test_workers_end_when_their_parent_is_killed():
    program = script("""
        import os, time
        def work(n):
            if n:
                os.write(1, b"%d\\n" % os.getpid())
                time.sleep(600)
        list(workers.in_order(work, range(4)))
    """)
    children = [int(program.stdout.readline()) for _ in range(3)]
    program.send_signal(signal.SIGKILL)
    # The pipe ends only when every process that holds it has.
    assert program.communicate(timeout=60)[0] == "" and len(set(children)) == 3


@pytest.mark.parametrize("given", ["0", "all", "-1", "1.5"])
def test_a_number_of_workers_that_is_none_is_refused(board, monkeypatch, given):
    board.claims()
    monkeypatch.setenv(workers.VARIABLE, given)
    assert workers.VARIABLE in board.refusal("standings", "b")


@pytest.mark.parametrize(("before", "forks"), [("import numpy", True), ("threading.Timer(2, int).start()", False)])
def test_a_users_program_is_forked_unless_it_has_threads_of_its_own(monkeypatch, before, forks):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "2")
    program = script(f"""
        import os, threading, time
        {before}
        print(len(set(workers.in_order(lambda _: time.sleep(0.05) or os.getpid(), range(9)))) > 1)
    """)
    assert program.communicate()[0].strip() == str(forks)
