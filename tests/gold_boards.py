"""For each task that has gold, a board whose gold holds a canary, and an entry that does not."""

from boards import PARTS, box_of, claim_rows, report_rows, write_rows
from short_answers import short_answers, short_rows, weight, with_scorer

CANARY = "zq7canary4vx"


def verdict(board):
    board.claims(evidence=lambda n: [f"{CANARY} number {n}"])
    return [row | {"evidence": ["Some number."]} for row in claim_rows(wrong=range(5))]


def attribution(board):
    gold = [{"id": n, "answer": f"{CANARY} {n}", "evidence": [{"page": 1, "box": box_of(n)}]} for n in range(10)]
    write_rows(board.reports() / "gold.jsonl", gold)
    return report_rows()


def rubric(board):
    items = [{"id": n, "question": f"Describe the {part}."} for n, part in enumerate(PARTS)]
    gold = [{"id": n, "criteria": [f"It weighs {weight(n)}.", f"It was made by {CANARY}."]} for n in range(10)]
    board.benchmark(items, gold, task="rubric", judges=[{"kind": "lexical"}])
    return [{"id": n, "answer": f"It weighs {weight(n)}."} for n in range(10)]


def qa(board):
    short_answers(board, "qa", answer=lambda n: [f"{CANARY} {n}", weight(n)])
    return short_rows("qa", wrong=range(5))


def own_scorer(board):
    with_scorer(board, answer=lambda n: f"{weight(n)} {CANARY}")
    return short_rows("qa", wrong=range(5))


GOLD_BOARDS = {make.__name__: make for make in (verdict, attribution, rubric, qa, own_scorer)}
