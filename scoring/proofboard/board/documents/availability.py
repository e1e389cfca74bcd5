"""Gets all the documents of a benchmark's manifest at once, and says of each whether it can be had.

downloads.py fetches a single one.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from proofboard.board.documents import cache, downloads
from proofboard.board.documents.document import Document, ListedDocument
from proofboard.files.canonical import file_digest
from proofboard.problems import InputError, Problem, ServiceError

_AT_ONCE = 8


@dataclass(frozen=True)
class Availability:
    """Whether a document can be had. `trouble` says what failed, which may be one address of two."""

    document: ListedDocument
    available: bool
    trouble: str = ""


def listed_documents(documents: Mapping[str, Document]) -> list[ListedDocument]:
    """The documents that come from a manifest, and not from a folder."""
    return [document for document in documents.values() if isinstance(document, ListedDocument)]


def cache_from_folder(documents: Iterable[ListedDocument], folder: Path) -> int:
    """Caches the documents that lie anywhere under a folder, by any name, and returns their number."""
    if not folder.is_dir():
        raise InputError(Problem("is not a folder", "Name the folder that holds the PDFs.", folder))
    wanted = {document.checksum: document.listing for document in documents}
    sizes, count = {listing.size for listing in wanted.values()}, len(wanted)
    for path in folder.rglob("*"):
        if not path.is_file() or path.stat().st_size not in sizes:
            continue
        if listing := wanted.pop(file_digest(path), None):
            cache.store_copy(listing, path)
    return count - len(wanted)


def get(document: ListedDocument) -> Availability:
    """Downloads a document unless the cache has it."""
    with suppress(ServiceError):
        document.file()
    return Availability(document, document.failure is None, document.failure or "")


def try_links(document: ListedDocument) -> Availability:
    """Downloads a document from each of its addresses, to learn what someone with an empty cache would find.

    Only the whole file shows that a link still gives the same one.
    """
    addresses, dead = list(document.addresses()), []
    for place, url in addresses:
        try:
            downloads.download(document.listing, url)
        except ServiceError as error:
            dead.append(f"{place} {error}")
    trouble = ", and ".join(dead) if addresses else "it has no address"
    return Availability(document, len(dead) < len(addresses), trouble)


def gather(
    documents: Iterable[ListedDocument], how: Callable[[ListedDocument], Availability] = get
) -> Iterator[Availability]:
    """Applies `how` to several documents at a time, with downloads allowed, and yields the results in order."""
    with downloads.downloading(), ThreadPoolExecutor(_AT_ONCE) as pool:
        yield from pool.map(how, documents)
