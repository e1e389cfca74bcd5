"""Keeps files in the user's cache, which all boards share: documents, named by their checksums, and parts of sites."""

import hashlib
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from proofboard.board.documents.manifest import Listing
from proofboard.files.atomic import errors_naming, workspace
from proofboard.files.canonical import file_digest
from proofboard.problems import ServiceError

VARIABLE = "PROOFBOARD_CACHE"

_CHUNK = 1 << 20


def root() -> Path:
    """The cache's folder: PROOFBOARD_CACHE, or else the usual place on this system."""
    from platformdirs import user_cache_path

    return Path(os.environ.get(VARIABLE) or user_cache_path("proofboard", appauthor=False)).expanduser()


def forget_pages() -> None:
    """Removes the parts of sites that builds have cached, since they show the gold or the pages that it lies on."""
    for name in ("items", "pages", "sites"):
        with suppress(FileNotFoundError):
            shutil.rmtree(root() / name)


def place_of(listing: Listing) -> Path:
    """Where the cache keeps a listed document, whether it is there yet or not."""
    return root() / "documents" / listing.sha256


def matches(listing: Listing, path: Path) -> bool:
    """Whether a file is the listed document, by its size and checksum."""
    return path.is_file() and path.stat().st_size == listing.size and file_digest(path) == listing.sha256


def store(listing: Listing, chunks: Iterable[bytes]) -> None:
    """Caches the bytes only if they are the listed document, and reads no further than its size."""
    path = place_of(listing)
    checksum, size = hashlib.sha256(), 0
    with errors_naming(path), workspace(path) as place:
        draft = place / "document"
        with draft.open("wb") as file:
            for chunk in chunks:
                size += len(chunk)
                if size > listing.size:
                    raise ServiceError(f"gives another file, larger than the manifest's {listing.size:,} bytes")
                checksum.update(chunk)
                file.write(chunk)
        if checksum.hexdigest() != listing.sha256:
            raise ServiceError("gives another file, whose checksum is not the manifest's")
        draft.replace(path)


def store_copy(listing: Listing, path: Path) -> None:
    """Caches a local file as a copy and not a link, so that the cache outlives the original and any change to it."""
    if not matches(listing, place_of(listing)):
        with path.open("rb") as file:
            store(listing, iter(lambda: file.read(_CHUNK), b""))
