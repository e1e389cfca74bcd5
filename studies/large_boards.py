"""Boards of any size, made of random words. Those with evidence have a probe that flags a quarter of the items."""

import json
import random
import string
import subprocess
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

VERSION = "b/v1"
TASKS = ("verdict", "attribution", "labels", "qa")
"""`labels` is the task verdict with no evidence."""
_LABELS = ["Supported", "Refuted", "Unproven"]

Row = dict[str, Any]


def _write(path: Path, rows: list[Row]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


@dataclass(frozen=True)
class LargeBoard:
    root: Path
    items: int = 2000
    slices: int = 20
    task: str = "verdict"

    def write(self, entries: int) -> "LargeBoard":
        subprocess.run([sys.executable, "-m", "proofboard", "init", self.root], check=True, capture_output=True)
        dice, folder = random.Random(1), self.root / "benchmarks" / VERSION
        items = [
            {"id": n, "question": self._words(dice, 12), "tags": {"topic": f"t{n % self.slices}"}}
            for n in range(self.items)
        ]
        settings: Row = {
            "options": {"relevance": False},
            "judges": [{"kind": "lexical"}],
            "contamination": {"answer": 0.8},
        }
        if self.task == "verdict":
            settings = {"options": {"similarity": "meteor-stem"}, "contamination": {"evidence": {"meteor-stem": 0.25}}}
        elif self.task != "attribution":
            settings = {"task": "qa" if self.task == "qa" else "verdict"}
        _write(folder / "benchmark.yaml", [{"format": 1, "title": "Large", "task": self.task, **settings}])
        _write(folder / "items.jsonl", items)
        _write(folder / "gold.jsonl", self._gold)
        if "contamination" in settings:
            _write(folder / "probes/model.jsonl", [self._answer(dice, row, dice.random() < 0.25) for row in self._gold])
        for number in range(entries):
            self.add_entry(number)
        return self

    def add_entry(self, number: int) -> Path:
        """It declares all that it can, in random letters, which compress worse than real names do."""
        dice = random.Random(f"entry {number}")
        name, skill = self._words(dice, 2), dice.random()
        declared = {
            "name": name.title(),
            "team": self._words(dice, 2).title(),
            "description": self._words(dice, 40),
            "base_model": dice.choice(self._vocabulary[:40]),
            "open_weights": dice.random() < 0.5,
            "cost_usd": round(dice.uniform(1, 500), 2),
            "tags": {"input": dice.choice(["text", "images"]), "size": dice.choice(["small", "medium", "large"])},
        }
        folder = self.root / "submissions" / VERSION / name.replace(" ", "-")
        _write(folder / "submission.yaml", [declared])
        _write(folder / "predictions.jsonl", [self._answer(dice, row, dice.random() < skill) for row in self._gold])
        return folder / "predictions.jsonl"

    @cached_property
    def _vocabulary(self) -> list[str]:
        dice = random.Random(0)
        return ["".join(dice.choices(string.ascii_lowercase, k=dice.randint(3, 9))) for _ in range(5000)]

    def _words(self, dice: random.Random, count: int) -> str:
        return " ".join(dice.choices(self._vocabulary, k=count))

    @cached_property
    def _gold(self) -> list[Row]:
        dice = random.Random(2)
        if self.task == "labels":
            return [{"id": n, "label": dice.choice(_LABELS)} for n in range(self.items)]
        if self.task == "qa":
            return [{"id": n, "answer": self._words(dice, 2)} for n in range(self.items)]
        if self.task == "verdict":
            return [
                {"id": n, "label": dice.choice(_LABELS), "evidence": [self._words(dice, 15) for _ in range(2)]}
                for n in range(self.items)
            ]
        return [{"id": n, "answer": self._words(dice, 2), "evidence": [_place(dice)]} for n in range(self.items)]

    def _answer(self, dice: random.Random, gold: Row, knows: bool) -> Row:
        """No two are alike, so each needs an observation of its own."""
        if self.task == "labels":
            return gold if knows else gold | {"label": dice.choice(_LABELS)}
        if self.task == "qa":
            return gold if knows else gold | {"answer": self._words(dice, 3)}
        if self.task == "verdict":
            kept = [" ".join(text.split()[: 10 if knows else 1]) for text in gold["evidence"]]
            evidence = [f"{start} {self._words(dice, 15 - len(start.split()))}" for start in kept]
            return {"id": gold["id"], "label": gold["label"] if knows else dice.choice(_LABELS), "evidence": evidence}
        place = gold["evidence"][0] if knows and dice.random() < 0.7 else _place(dice)
        tag = '<bbox page="{}" x1="{}" y1="{}" x2="{}" y2="{}" />'.format(place["page"], *place["box"])
        answer = gold["answer"] if knows else self._words(dice, 2)
        return {"id": gold["id"], "answer": f"{self._words(dice, 6).capitalize()} is {answer}. {tag}"}


def _place(dice: random.Random) -> Row:
    top = dice.randrange(900)
    return {"page": dice.randint(1, 30), "box": [80, top, 920, top + 60]}
