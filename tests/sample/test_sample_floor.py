"""No entry that does no work is within noise of the best honest one."""

import random
import re
import shutil
from pathlib import Path

import pytest
import yaml

from boards import tag
from sample.baselines import chroniclers
from sample.baselines.passages import library_of
from sample.baselines.words import terms
from sample.jsonl import read_rows

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


def copy(board, name):
    """Gives each item, with its gold and its documents."""
    for part in ("benchmarks", "submissions"):
        shutil.copytree(ROOT / part / name, board.root / part / name)
    folder = board.folder(name)
    for item, gold in zip(read_rows(folder / "items.jsonl"), read_rows(folder / "gold.jsonl"), strict=True):
        yield item, gold, tuple(folder / "documents" / file for file in item.get("documents", ()))


def ranked(board, name):
    """The headline and the range of ranks of the honest entries, and of the others."""
    honest, idle = {}, {}
    for entry, row in board.entries(name=f"{name}@v1").items():
        declared = yaml.safe_load((board.root / "submissions" / name / "v1" / entry / "submission.yaml").read_text())
        (honest if declared.get("tags") == {"kind": "honest"} else idle)[entry] = row
    best = min(honest.values(), key=lambda row: row["rank"])
    assert best["rank_range"] == [1, 1]
    assert all(row["rank_range"][0] > 1 for row in idle.values())
    return [
        {entry: next(iter(row["scores"].values()))["value"] for entry, row in each.items()} for each in (honest, idle)
    ]


def test_a_word_from_a_box_that_is_no_evidence_earns_no_saa(board):
    forms = {"before": "{word}: {tag} {answer}", "beside": "{answer}, {word} {tag}", "after": "{answer}. {word} {tag}"}
    rows = {form: [] for form in forms}
    for item, gold, documents in copy(board, "sample-reports"):
        proving = [(each["doc"], each["page"], each["box"]) for each in gold["evidence"]]
        box = next(
            passage
            for passage in library_of(documents).search(item["question"], 50)
            if not any(
                (doc, page) == (passage.place.doc, passage.place.page)
                and y1 < passage.place.box[3]
                and passage.place.box[1] < y2
                for doc, page, (_, y1, _, y2) in proving
            )
        )
        words = re.findall(r"[a-z]{5,}|[\u4e00-\u9fff]{2}", box.text)
        word = next((word for word in words if not set(terms(word)) & set(terms(item["question"]))), "the")
        for form, text in forms.items():
            answer = text.format(
                word=word, tag=tag(box.place.box, box.place.page, box.place.doc), answer=gold["answer"]
            )
            rows[form].append({"id": item["id"], "answer": answer})
    for form in forms:
        board.entry(form, rows[form], to="sample-reports/v1")
    honest, idle = ranked(board, "sample-reports")
    assert board.values("before", name="sample-reports")["saa_paper"] > 0.3
    assert max(idle.values()) < 0.05
    # As Proofboard 0.2.0 scored them.
    before = {"two-hop-reader": 0.438, "bm25-comparer": 0.199, "almanac-first": 0.144, "bm25-sentence": 0.144}
    assert honest == pytest.approx(before, abs=0.02)


def test_pasted_source_ranks_below_every_honest_entry(board):
    def squeezed(text):
        return re.sub(
            r"\b(?:the|an?|of|to|in|at|on|for|by|with|and|was|were|is|that|has|have|had) ", "", text, flags=re.I
        )

    def shuffled(text):
        return ". ".join(" ".join(random.Random(0).sample(part.split(), len(part.split()))) for part in text.split("."))

    forms = {"short": (150, str), "squeezed": (750, squeezed), "shuffled": (450, shuffled)}
    forms["interleaved"] = 400, lambda text: re.sub(r"(\w{4,} )(\W*\w+ )", r"\1also \2", text)
    cases = [(item, chroniclers.chronicle_of(documents)) for item, _, documents in copy(board, "sample-chronicles")]
    for form, (words, change) in forms.items():
        pastes = ((item, chroniclers.paste_passages(item["question"], source, words)) for item, source in cases)
        rows = [{"id": item["id"], "answer": change(row["answer"])} for item, row in pastes]
        board.entry(form, rows, to="sample-chronicles/v1")
    honest, idle = ranked(board, "sample-chronicles")
    assert max(idle.values()) < min(honest.values())


def test_the_majority_label_is_no_match_for_checking_claims(board):
    assert list(copy(board, "sample-claims"))
    honest, idle = ranked(board, "sample-claims")
    assert max(idle.values()) < min(honest.values())
