"""The observation store: each reply is kept under a hash of all that went into it, and never asked for again.

Observations are spread over JSON lines files by the start of their key, and sorted by key. Git joins two versions of
such a file by keeping the lines of both; of two lines with one key, the first stands.
"""

import json
from dataclasses import fields, replace
from pathlib import Path

from filelock import FileLock

from proofboard.board.text import read_text
from proofboard.board.writing import digest, to_json_lines, write_file
from proofboard.observers.contract import Observer
from proofboard.problems import InputError, Problem
from proofboard.queries import Observation, Query

FORMAT = 1

_Shard = dict[str, tuple[str, Observation]]
"""The observer's identity and its reply, by key."""


def key_of(observer: Observer, query: Query) -> str:
    values = {field.name: getattr(query, field.name) for field in fields(query)}
    return digest([observer.recipe(query), type(query).__name__, values])[:32]


class Store:
    def __init__(self, results: Path) -> None:
        self._folder = results / "observations"
        self._shards: dict[str, _Shard] = {}
        self._unsaved: set[str] = set()

    def get(self, key: str) -> Observation | None:
        stored = self._shard(key[:2]).get(key)
        return stored[1] if stored else None

    def add(self, key: str, observer: Observer, observation: Observation) -> None:
        # As a float, which is how it is read back, so that the bytes do not depend on when it was added.
        observation = replace(observation, score=float(observation.score))
        self._shard(key[:2]).setdefault(key, (observer.identity, observation))
        self._unsaved.add(key[:2])

    def save(self) -> None:
        """Writes what was added. Where another run has stored the same observation meanwhile, its reply stands."""
        if not self._unsaved:
            return
        self._folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self._folder / ".lock"):
            write_file(self._folder / ".gitattributes", "*.jsonl merge=union eol=lf\n")
            write_file(self._folder / ".gitignore", ".lock\n*.tmp\n")
            for prefix in sorted(self._unsaved):
                shard = self._shards[prefix] = self._shards[prefix] | self._read(prefix)
                lines = (
                    {"format": FORMAT, "key": key, "observer": observer, "score": reply.score, "reason": reply.reason}
                    for key, (observer, reply) in sorted(shard.items())
                )
                write_file(self._folder / f"{prefix}.jsonl", to_json_lines(lines))
        self._unsaved.clear()

    def _shard(self, prefix: str) -> _Shard:
        if prefix not in self._shards:
            self._shards[prefix] = self._read(prefix)
        return self._shards[prefix]

    def _read(self, prefix: str) -> _Shard:
        path = self._folder / f"{prefix}.jsonl"
        shard: _Shard = {}
        for number, line in enumerate(read_text(path).split("\n") if path.exists() else [], start=1):
            if not line:
                continue
            try:
                row = json.loads(line)
                if row["format"] != FORMAT:
                    raise InputError(Problem(f"is in format {row['format']}", "Upgrade Proofboard.", path, number))
                shard.setdefault(row["key"], (row["observer"], Observation(float(row["score"]), row["reason"])))
            except (ValueError, KeyError, TypeError):
                fix = "Restore the file, or delete the line to have its observation made again."
                raise InputError(Problem("this stored observation is damaged", fix, path, number)) from None
        return shard
