import subprocess
from types import SimpleNamespace

import pytest

from proofboard.observers.store import Store, key_of
from proofboard.problems import InputError
from proofboard.queries import AnswerQuery, Observation

JUDGE = SimpleNamespace(free=False, recipe=lambda query: "judge.1")


def save(folder, scores):
    store = Store(folder)
    for key, score in scores.items():
        store.add(key, "judge.1", Observation(score, "why\u2028not"))
    store.save()


def test_the_key_holds_the_observer_and_each_part_of_the_query():
    queries = [AnswerQuery(*parts) for parts in ["abc", "xbc", "axc", "abx", ("ab", "", "c")]]
    keys = {
        key_of(judge, query)
        for judge in (JUDGE, SimpleNamespace(free=False, recipe=lambda query: "judge.2"))
        for query in queries
    }
    assert len(keys) == 10


def test_bytes_do_not_depend_on_order(tmp_path):
    save(tmp_path / "one", {"aa1": 1, "aa2": 2})
    save(tmp_path / "two", {"aa2": 2})
    save(tmp_path / "two", {"aa1": 1})
    one, two = ((tmp_path / name / "observations" / "aa.jsonl").read_bytes() for name in ("one", "two"))
    assert one == two


def test_two_runs_at_once_lose_nothing_and_the_first_stands(tmp_path):
    late = Store(tmp_path)
    late.add("aa1", "judge.1", Observation(5))
    late.add("aa3", "judge.1", Observation(3))
    save(tmp_path, {"aa1": 1, "aa2": 2})
    late.save()
    for store in (late, Store(tmp_path)):
        assert [store.get(key).score for key in ("aa1", "aa2", "aa3")] == [1, 2, 3]


def test_git_merges_two_stores_and_the_first_committed_stands(tmp_path):
    def git(*arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
        subprocess.run(["git", "-C", tmp_path, *identity, *arguments], check=True, capture_output=True)

    def commit(scores):
        save(tmp_path, scores)
        git("add", ".")
        git("commit", "-m", "observations")

    git("init", "-b", "first")
    commit({"aa0": 0})
    git("branch", "second")
    commit({"aa1": 1, "aa2": 2})
    git("checkout", "second")
    commit({"aa1": 5, "aa3": 3})
    git("rebase", "first")
    assert [Store(tmp_path).get(f"aa{n}").score for n in range(4)] == [0, 1, 2, 3]


def test_a_damaged_line_is_named_and_not_overwritten(tmp_path):
    save(tmp_path, {"aa1": 1, "aa2": 2})
    path = tmp_path / "observations" / "aa.jsonl"
    path.write_bytes(cut := path.read_bytes()[:-20] + b"\n")
    with pytest.raises(InputError, match=r"aa\.jsonl:2: this stored observation is damaged"):
        save(tmp_path, {"aa3": 3})
    assert path.read_bytes() == cut


@pytest.mark.parametrize(("cut", "kept"), [(1, [1, 2, 3]), (20, [1, 3])])
def test_a_paid_reply_is_on_disk_at_once_even_after_a_line_that_was_cut_short(tmp_path, cut, kept):
    save(tmp_path, {"aa1": 1, "aa2": 2})
    path = tmp_path / "observations" / "aa.jsonl"
    path.write_bytes(path.read_bytes()[:-cut])
    Store(tmp_path).add("aa3", "judge.1", Observation(3), paid=True)
    assert [reply.score for n in "123" if (reply := Store(tmp_path).get(f"aa{n}"))] == kept
