"""A record for each item, packed into a few files, which are kept in the user's cache for the next build."""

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

PageOf = tuple[str | None, int]
"""A document's name, and a page's number."""


@dataclass(frozen=True)
class Chunks:
    packed: list[bytes]
    """JSON lists, gzipped here since a host's limit counts bytes on disk, and they are most of a large site."""
    starts: list[int]
    """The position of each list's first item."""
    pages: Counter[PageOf]
    """How many items have a box on each."""
    fared: Sequence[int]
    """For an entry, the position of each item's outcome among the task's."""

    @classmethod
    def of(cls, records: Iterable[Record], fared: Sequence[int] = ()) -> "Chunks":
        groups: list[list[str]] = []
        starts, size, pages = [], CHUNK_BYTES, Counter[PageOf]()
        for position, record in enumerate(records):
            if size >= CHUNK_BYTES:
                groups.append([])
                starts.append(position)
                size = 0
            groups[-1].append(text := compact(record))
            size += len(text.encode())
            pages.update(list(dict.fromkeys((document, page) for document, page, *_ in record.get("marks", ()))))
        packed = [gzip.compress(f"[{','.join(group)}]".encode(), 6, mtime=0) for group in groups]
        return cls(packed, starts, pages, fared)

    @classmethod
    def cached(cls, slot: str, inputs: object, make: Callable[[], "Chunks"]) -> "Chunks":
        """A slot holds only what was made for it last, so the cache does not grow with each edit."""
        path, stamp = cache.root() / "items" / digest(slot)[:32], digest([dict(current_catalog()), inputs])
        with suppress(OSError, ValueError):
            head, _, body = path.read_bytes().partition(b"\n")
            was, ends, starts, pages, fared = json.loads(head)
            if was == stamp and ends[-1] == len(body):
                packed = [body[start:end] for start, end in itertools.pairwise(ends)]
                return cls(packed, starts, Counter({(name, page): count for name, page, count in pages}), fared)
        made = make()
        ends = [0, *itertools.accumulate(map(len, made.packed))]
        counts = [[*page, count] for page, count in made.pages.items()]
        header = compact([stamp, ends, made.starts, counts, made.fared])
        with suppress(OSError):
            write_file(path, b"".join([f"{header}\n".encode(), *made.packed]))
        return made

    def files(self) -> Iterator[tuple[int, str, bytes]]:
        """Each one's first item, name and content."""
        return ((start, f"{name_of(data)}.gz", data) for start, data in zip(self.starts, self.packed, strict=True))


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def name_of(content: str | bytes) -> str:
    """By content, so that a browser never joins the index of one build with a chunk of another."""
    data = content.encode() if isinstance(content, str) else content
    return f"{hashlib.sha256(data).hexdigest()[:16]}.json"
