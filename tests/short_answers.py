"""Boards that need no judge: twenty questions for `qa`, and the same with passages to cite."""

from boards import PARTS

KINDS = ["qa", "passages"]
THINGS = [f"{age} {part}" for age in ("old", "new") for part in PARTS]
UNANSWERABLE = 18, 19


def weight(n):
    return f"{110 + 7 * n} tonnes"


def passage(n, position=0):
    return f"{THINGS[n].replace(' ', '-')}-{'abc'[position]}"


def items_of(kind):
    items = [{"id": n, "question": f"How much does the {thing} weigh?"} for n, thing in enumerate(THINGS)]
    for n, item in enumerate(items if kind == "passages" else []):
        texts = [f"The {THINGS[n]} is in the {book}." for book in ("ledger", "catalogue", "survey")]
        item["context"] = [{"id": passage(n, at), "title": "Plant", "text": text} for at, text in enumerate(texts)]
    return items


def accepted(n):
    """A text for an even item, and a list for an odd one."""
    return [f"{110 + 7 * n}000 kg", weight(n)] if n % 2 else weight(n)


def proving(n):
    return [] if n in UNANSWERABLE else [passage(n, n % 3)]


def short_answers(board, kind, answer=accepted, passages=proving, items=None, **settings):
    gold = [{"id": n, "answer": answer(n)} for n in range(len(THINGS))]
    if kind == "passages":
        gold = [row | {"evidence": [{"passage": each} for each in passages(row["id"])]} for row in gold]
        settings = {"task": "attribution", "options": {"answer_metric": "exact_match"}} | settings
    return board.benchmark(items or items_of(kind), gold, **{"task": "qa"} | settings)


def short_rows(kind, wrong=(), miscited=()):
    """Predictions. A wrong answer has the right number and another unit, so its token F1 is a half."""
    rows = [{"id": n, "answer": weight(n).replace("tonnes", "grams") if n in wrong else weight(n)} for n in range(20)]
    for n, row in enumerate(rows if kind == "passages" else []):
        row["citations"] = [passage(n, (n + 1) % 3)] if n in miscited else proving(n)
    return rows


def scorer(marker=None):
    """A file for `task: ./scorer.py:same_number`, which ignores the unit. It leaves `marker` when it is loaded."""
    mark = f"open({str(marker)!r}, 'w').close()\n" if marker else ""
    return f"{mark}def same_number(answer, gold):\n    return answer.split()[:1] == gold.split()[:1]\n"


def with_scorer(board, marker=None, **settings):
    folder = short_answers(board, "qa", task="./scorer.py:same_number", **settings)
    (folder / "scorer.py").write_text(scorer(marker))
    return folder
