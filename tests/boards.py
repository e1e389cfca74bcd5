"""Small boards for tests, driven through the real command line."""

import contextlib
import io
import json
from dataclasses import dataclass

import yaml
from reportlab.pdfgen.canvas import Canvas

from proofboard.cli import main

HOSTILE = [
    "<script>window.hacked=1</script>",
    "[x](javascript:alert(1))",
    "*x*{: onclick=alert(1)}",
    "```\nfence\n```",
    '--8<-- "mkdocs.yml"',
    "{{ 7*7 }}",
    "a|b",
    "=1+1",
    "@everyone",
    "::error::x",
    "\\input{x}",
    "</script></title><img src=x onerror=window.hacked=1>",
    '<a href="https://example.invalid/">link</a>',
]

LABELS = ["Supported", "Refuted"]
PARTS = ["boiler", "turbine", "crane", "furnace", "conveyor", "press", "lathe", "kiln", "pump", "mixer"]


@dataclass
class Outcome:
    status: int
    out: str
    err: str


def run(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            return Outcome(stop.code or 0, out.getvalue(), err.getvalue())


def write_rows(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def claim_rows(count=20, wrong=(), skip=()):
    """Predictions for `Board.claims`."""
    return [{"id": n, "label": LABELS[(n + (n in wrong)) % 2]} for n in range(count) if n not in skip]


def box_of(line):
    """Around one line of the test PDF."""
    return [80, 60 + 80 * line, 700, 100 + 80 * line]


def tag(box, page=1, doc=1):
    return '<bbox doc="{}" page="{}" x1="{}" y1="{}" x2="{}" y2="{}" />'.format(doc, page, *box)


def fact(n):
    return f"The {PARTS[n]} weighs {110 + 7 * n} tonnes."


def report_rows(cite=lambda n: tag(box_of(n))):
    """Right answers for `Board.reports`."""
    return [{"id": n, "answer": f"{fact(n)} {cite(n)}"} for n in range(len(PARTS))]


class Board:
    def __init__(self, root):
        self.root = root
        assert run("init", root).status == 0

    def run(self, *arguments):
        return run("-C", self.root, *arguments)

    def folder(self, name="b", version="v1"):
        return self.root / "benchmarks" / name / version

    def benchmark(self, items, gold, name="b", version="v1", **settings):
        folder = self.folder(name, version)
        write_rows(folder / "items.jsonl", items)
        write_rows(folder / "gold.jsonl", gold)
        text = yaml.safe_dump({"format": 1, "title": "Test", **settings}, sort_keys=False)
        (folder / "benchmark.yaml").write_text(text, encoding="utf-8")
        return folder

    def claims(self, count=20, tags=lambda n: {}, evidence=lambda n: [], **settings):
        """Even claims are supported, and odd ones refuted."""
        items = [
            {"id": n, "question": f"Claim {n}?", "tags": tags(n), "published": f"{2000 + n}-01-01"}
            for n in range(count)
        ]
        gold = [{"id": n, "label": LABELS[n % 2], "evidence": evidence(n)} for n in range(count)]
        return self.benchmark(items, gold, **{"task": "verdict", "options": {"similarity": "meteor-stem"}, **settings})

    def reports(self, evidence=lambda n: [{"page": 1, "box": box_of(n)}], **settings):
        """Ten questions on a PDF of two pages. The first has a line for each; the second has other matter."""
        items = [
            {
                "id": n,
                "question": f"How much does the {part} weigh?",
                "documents": ["plant.pdf"],
                "tags": {"geometry": "causal" if n else "temporal"},
            }
            for n, part in enumerate(PARTS)
        ]
        gold = [{"id": n, "answer": f"{110 + 7 * n} tonnes", "evidence": evidence(n)} for n in range(len(PARTS))]
        defaults = {"task": "attribution", "documents": "documents", "judges": [{"kind": "lexical"}]}
        folder = self.benchmark(items, gold, **defaults | settings)
        (folder / "documents").mkdir(exist_ok=True)
        pdf = Canvas(str(folder / "documents" / "plant.pdf"), pagesize=(1000, 1000), invariant=True)
        for text in (fact, lambda n: f"Visitors may park in bay {'ABCDEFGHIJ'[n]} on weekdays."):
            pdf.setFont("Helvetica", 24)
            for n in range(len(PARTS)):
                pdf.drawString(90, 1000 - box_of(n)[3] + 10, text(n))
            pdf.showPage()
        pdf.save()
        return folder

    def entry(self, entry, rows, to="b/v1", **declared):
        folder = self.root / "submissions" / to / entry
        write_rows(folder / "predictions.jsonl", rows)
        text = yaml.safe_dump({"name": entry, "team": "Team", **declared})
        (folder / "submission.yaml").write_text(text, encoding="utf-8")
        return folder

    def probe(self, model, rows):
        return write_rows(self.folder() / "probes" / f"{model}.jsonl", rows)

    def standings(self, *arguments, name="b"):
        outcome = self.run("standings", name, "--format", "json", *arguments)
        assert outcome.status == 0, outcome.err
        return json.loads(outcome.out, parse_constant=lambda constant: 1 / 0)

    def entries(self, *arguments, **options):
        return {entry["entry"]: entry for entry in self.standings(*arguments, **options)["entries"]}

    def values(self, entry, *arguments, **options):
        scores = self.entries(*arguments, **options)[entry]["scores"]
        return {name: score["value"] for name, score in scores.items()}

    def refusal(self, *arguments):
        """The message of a command that must blame its input."""
        outcome = self.run(*(arguments or ["check"]))
        assert outcome.status == 1, outcome
        return outcome.err

    def done(self, *arguments):
        """What a command that must succeed has said."""
        outcome = self.run(*arguments)
        assert outcome.status == 0, outcome.err
        return outcome.err

    def page(self, path="benchmarks/b/v1"):
        return (self.root / "_site" / path / "index.html").read_text(encoding="utf-8")

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}
