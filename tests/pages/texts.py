"""Every text that a site can show, found in the templates, the package and the scripts."""

import ast
import json
import re
import typing

import jinja2
from jinja2 import nodes

from proofboard import geometry
from proofboard.board.layout import Board
from proofboard.board.reviews import Review
from proofboard.gates.trial import OUTCOMES
from proofboard.pages.view import EXAMPLE_TEXT
from proofboard.reviews import pooling
from proofboard.score.definition import Definition
from proofboard.score.entries import Status
from proofboard.score.steps.moves import MOVES
from proofboard.shipped import SHIPPED
from proofboard.source_code import PACKAGE
from proofboard.suites.overall import OVERALL
from proofboard.tasks.abilities import Audits, Presents
from proofboard.tasks.peer_review import task as peer_review
from proofboard.tasks.peer_review.membership import reasons_left_out
from proofboard.tasks.qa import QA

_CHAT = {"kind": "chat", "model": "m", "base_url": "http://127.0.0.1:1/v1"}
_IN_SCRIPT = re.compile(r"""(?<![\w.])t\(\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')""")


def _count(noun, plural=None):
    return "{n} " + (plural or noun + "s")


def in_templates():
    for path in (SHIPPED / "templates").rglob("*.j2"):
        for node in jinja2.Environment().parse(path.read_text(encoding="utf-8")).find_all((nodes.Call, nodes.Filter)):
            if isinstance(node, nodes.Call):
                if getattr(node.node, "name", None) == "_":
                    assert isinstance(node.args[0], nodes.Const), f"{path.name}:{node.lineno}: _() needs a literal"
                    yield node.args[0].value
            elif node.name == "counted":
                yield _count(*(argument.value for argument in node.args))
            elif node.name == "tr" and isinstance(node.node, nodes.Const):
                yield node.node.value


def in_package():
    for path in PACKAGE.rglob("*.py"):
        on_pages = "pages" in path.relative_to(PACKAGE).parts or path == PACKAGE / "text" / "findings.py"
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call):
                name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
                literals = [each.value if isinstance(each, ast.Constant) else None for each in node.args]
                if name == "tr" and literals[0]:
                    yield literals[0]
                elif name == "counted" and on_pages and literals[1]:
                    yield _count(*literals[1:])


def in_scripts():
    for path in (SHIPPED / "site" / "assets").rglob("*.js"):
        yield from map(ast.literal_eval, _IN_SCRIPT.findall(path.read_text(encoding="utf-8")))


def in_data(board):
    """What pages translate by value. `board` is given benchmarks with the options that the sample has not."""
    board.reports(name="a", options={"relevance": False}, judges=[{"kind": "lexical"}, _CHAT])
    item = {"id": 1, "question": "Why?"}
    criteria = [{"text": "Says why.", "weight": 1}, {"text": "Rambles.", "weight": -1}]
    board.benchmark([item], [{"id": 1, "answer": "So.", "criteria": criteria}], name="b", task="rubric", judges=[_CHAT])
    gold = [{"id": n, "label": label, "evidence": ["So."], "extracted_by": "m"} for n, label in enumerate("AB")]
    board.benchmark([item | {"id": n} for n in range(2)], gold, name="c", task="verdict")

    options = {"metrics": "number", "extract": "boxed", "tolerance": 1, "by_character": True, "keep_symbols": True}
    board.benchmark([item], [{"id": 1, "answer": "1"}], name="d", task="qa", options=options)
    yield from (text for metric in QA.known_metrics.values() for text in (metric.title, metric.meaning))
    yield "this board's own scorer"
    yield "The board's own metric."
    board.reports(lambda n: [{"page": 1}] * n, name="e")
    by_metric = {"task": "attribution", "options": {"answer_metric": "anls"}}
    board.benchmark([item], [{"id": 1, "answer": "So.", "evidence": ["p"]}], name="f", **by_metric)
    board.benchmark([item], [], name="g", task="graded", options={"grades": {"A": 1}})
    for name in ("citations", "graded", "peer-review"):
        (board.benchmark([item], [], name=name, task=name) / "gold.jsonl").unlink()

    for version in [*Board.open(SHIPPED).versions(), *Board.open(board.root).versions()]:
        definition = Definition.read(version)
        task = Presents.of(definition.task)
        yield from (task.summary, task.source, task.prediction_format, *[task.page_title] * bool(task.page))
        example = json.dumps(definition.task.example(next(iter(definition.benchmark.items.values()))))
        yield from EXAMPLE_TEXT.findall(example)
        yield from (text for metric in definition.task.metrics for text in (metric.title, metric.meaning))
        yield from (
            each.summary for each in Audits.of(definition.task).floors([*definition.benchmark.items.values()]).values()
        )
        yield from (*definition.task.notes, *definition.variants, *(judge.summary for judge in definition.judges))
    yield from (geometry.TAG, *geometry.MEANINGS.values(), *set(typing.get_args(Status)) - {"ranked"})
    yield from ("all", "clean", "flagged", "All", "Clean", "Flagged", "mixed", "untested")
    yield from (_count("clean item"), _count("flagged item"), "draft", "open", "closed", "unranked")
    yield from (*OUTCOMES, *MOVES, "the clues do not support: It fell.", "the reader fails with all clues")
    yield from (f"the reader passes {how}" for how in ("with no clue", "with clue 1 alone", "without clue 1"))
    # Kinds of verdict, a row of agreement with labels, and why a scored entry has no rank.
    yield from ("answer", "relevance", "criterion", "lexical, on en (language)")
    yield from ("scores on so few items would give the sealed gold away", "there are no items here")
    yield "recall is undefined for it"
    yield from (pooling._PARTIAL, peer_review._OWN_TEAM_ONLY, *_reasons_in_pools())
    yield from (OVERALL.title, OVERALL.meaning, "it has no score in a@v1")
    yield "it belongs to ann in a@v1 and to bob in b@v1, so the two are not joined"
    yield from _texts_of_runs(board)
    yield from ("no such host", "no such host (after a redirect)")
    yield from _lexical_reasons()
    yield from _changelog_lines()


def _sentences(tree):
    """Each text in a syntax tree that is no docstring, with a 7 for each value that is filled into it."""
    inner = {part for node in ast.walk(tree) if isinstance(node, ast.JoinedStr) for part in node.values}
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in set(ast.walk(tree)) - inner - docstrings:
        if isinstance(node, ast.JoinedStr):
            yield "".join(part.value if isinstance(part, ast.Constant) else "7" for part in node.values)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def _lexical_reasons():
    for path in (PACKAGE / "observers" / "lexical").glob("*.py"):
        yield from (text for text in _sentences(ast.parse(path.read_bytes())) if re.fullmatch(r"[A-Z].* .*\.", text))


def _changelog_lines():
    yield from ("Drafted from v1.", "Checked every URL again, as round 2.")
    yield from (f"Opened with 7 {noun}{s}." for noun in ("item", "member") for s in ("", "s"))
    yield from (f"Closed with 7 {kind} entr{y}." for kind in ("scored", "ranked") for y in ("y", "ies"))


def _texts_of_runs(board):
    folder = board.benchmark([{"id": 1, "question": "Why?"}], [], name="runs", task="citations", runs=2)
    (folder / "gold.jsonl").unlink()
    definition = Definition.read(folder)
    return [*definition.notes, *(metric.meaning for metric in definition.metrics.values())]


def _reasons_in_pools():
    """Each review is written as its reviewer and its pair."""
    for entries, reviews in [("ab", ""), ("abcd", "aab"), ("abc", "xab"), ("abcdef", "aab ccd")]:
        made = [Review("1", *review, (1,)) for review in reviews.split()]
        yield from filter(None, reasons_left_out(entries, made, {"c"}).values())
