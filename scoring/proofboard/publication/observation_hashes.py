"""Reads, writes and checks observations.json: a hash of each observation that a closed version's standings rest on."""

import json
from collections.abc import Iterator, Mapping

from pydantic import ValidationError

from proofboard.board.benchmark import Benchmark
from proofboard.board.frozen import OBSERVATIONS, unreadable_error
from proofboard.board.settings import FORMAT, Format
from proofboard.files.canonical import digest
from proofboard.files.fields import Strict
from proofboard.files.text import read_text
from proofboard.observers.store import Row, Store
from proofboard.problems import Problem


class ObservationHashes(Strict):
    format: Format = FORMAT
    paid: dict[str, str]
    free: dict[str, str]
    """The hashes of free observations, which can be made again and so need not be in a store."""

    @classmethod
    def of(cls, used: Mapping[str, tuple[Row, bool]]) -> "ObservationHashes":
        """Hashes the observations that were `used`, given by key as the stored row and whether it is free."""
        rows = sorted(used.items())
        paid = {key: _hash(row) for key, (row, is_free) in rows if not is_free}
        free = {key: _hash(row) for key, (row, is_free) in rows if is_free}
        return cls(paid=paid, free=free)

    @classmethod
    def read(cls, benchmark: Benchmark) -> "ObservationHashes":
        path = benchmark.secret(benchmark.folder / OBSERVATIONS)
        try:
            return cls.model_validate_json(read_text(path))
        except ValidationError as error:
            raise unreadable_error(path, error) from None

    def write(self, benchmark: Benchmark) -> None:
        text = json.dumps(self.model_dump(), indent=0) + "\n"
        benchmark.write_secret(benchmark.folder / OBSERVATIONS, text.encode())

    def problems(self, stores: list[Store], named: bool) -> Iterator[Problem]:
        """Finds listed observations that have changed or have another key, and paid ones that are lost.

        It looks in the stores in their order. `named` lets a message give a key, so it must be false under a seal.
        """
        listed, missing = self.paid | self.free, []
        fix = "Restore it from the history of the results branch."
        for key, wanted in listed.items():
            store = next((store for store in stores if store.row(key)), None)
            if store is None:
                missing.append(key)
            elif _hash(store.row(key) or {}) != wanted:
                message = f"the observation {key if named else 'under a seal'} is not the one that was published"
                yield Problem(message, fix, *store.place(key))
        if named and missing:
            # A changed key leaves one half of it as it was.
            halves = {half: key for key in missing for half in (key[:16], key[16:])}
            for row in stores[0].rows():
                was = halves.get(row["key"][:16]) or halves.get(row["key"][16:])
                if was and was in missing and row["key"] not in listed:
                    missing.remove(was)
                    yield Problem(f"the observation {was} has another key now", fix, *stores[0].place(row["key"], was))
        if lost := [key for key in missing if key in self.paid]:
            message = f"lacks {len(lost):,} of the observations that cannot be made again"
            fix = "Run `proofboard results pull`. If that does not bring them, whoever closed it must `results push`."
            if named:
                message += f", such as {lost[0]}"
            yield Problem(message, fix, stores[0].results)


def _hash(row: Row) -> str:
    return digest(row)[:16]
