"""Packs a record for each item into a few gzipped files, and keeps them in the user's cache for the next build."""

import gzip
import hashlib
import itertools
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from proofboard.board.documents import cache
from proofboard.files.atomic import write_file
from proofboard.files.canonical import digest
from proofboard.language import current_catalog
from proofboard.pages.explorer.records import Record

CHUNK_BYTES = 200_000
_COMPACT = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False, separators=(",", ":"))

DocumentPage = tuple[str | None, int]
"""A document's name, and a page's number."""


@dataclass(frozen=True)
class Chunks:
    """The records of the gold, or of one entry's answers, for every item in order."""

    packed: list[bytes]
    """JSON lists, gzipped here since a host's limit counts bytes on disk, and they are most of a large site."""
    starts: list[int]
    """The position of each list's first item."""
    pages: Counter[DocumentPage]
    """How many items have a box on each page."""
    outcomes: Sequence[int]
    """For an entry, the position of each item's outcome among the task's."""

    @classmethod
    def of(cls, records: Iterable[Record], outcomes: Sequence[int] = ()) -> "Chunks":
        """Packs the records, starting a new chunk whenever one has reached `CHUNK_BYTES`."""
        groups: list[list[str]] = []
        starts, size, pages = [], CHUNK_BYTES, Counter[DocumentPage]()
        for position, record in enumerate(records):
            if size >= CHUNK_BYTES:
                groups.append([])
                starts.append(position)
                size = 0
            text = compact(record)
            groups[-1].append(text)
            size += len(text.encode())
            pages.update(list(dict.fromkeys((document, page) for document, page, *_ in record.get("marks", ()))))
        packed = [gzip.compress(f"[{','.join(group)}]".encode(), 6, mtime=0) for group in groups]
        return cls(packed, starts, pages, outcomes)

    @classmethod
    def cached(cls, slot: str, inputs: object, make: Callable[[], "Chunks"]) -> "Chunks":
        """The chunks in the cache's `slot` if they fit these inputs and translations, or else new ones from `make`.

        A slot holds only what was made for it last, so the cache does not grow with each edit.
        """
        path, stamp = cache.root() / "items" / digest(slot)[:32], digest([dict(current_catalog()), inputs])
        with suppress(OSError, ValueError):
            head, _, body = path.read_bytes().partition(b"\n")
            stored_stamp, ends, starts, pages, outcomes = json.loads(head)
            if stored_stamp == stamp and ends[-1] == len(body):
                packed = [body[start:end] for start, end in itertools.pairwise(ends)]
                return cls(packed, starts, Counter({(name, page): count for name, page, count in pages}), outcomes)
        made = make()
        ends = [0, *itertools.accumulate(map(len, made.packed))]
        counts = [[*page, count] for page, count in made.pages.items()]
        header = compact([stamp, ends, made.starts, counts, made.outcomes])
        with suppress(OSError):
            write_file(path, b"".join([f"{header}\n".encode(), *made.packed]))
        return made

    def files(self) -> Iterator[tuple[int, str, bytes]]:
        """Yields the position of each chunk's first item, with the name and content of its file."""
        return ((start, f"{name_of(data)}.gz", data) for start, data in zip(self.starts, self.packed, strict=True))


def compact(value: object) -> str:
    """The value as JSON with no spaces."""
    return _COMPACT.encode(value)


def name_of(content: str | bytes) -> str:
    """Names a file by its content, so that a browser never joins the index of one build with a chunk of another."""
    data = content.encode() if isinstance(content, str) else content
    return f"{hashlib.sha256(data).hexdigest()[:16]}.json"
