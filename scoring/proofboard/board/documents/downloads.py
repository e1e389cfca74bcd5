"""Downloads a manifest's document over HTTP into the cache. `Document.file()` does so only inside `downloading()`."""

import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from proofboard import __version__
from proofboard.board.documents import cache
from proofboard.board.documents.manifest import Listing
from proofboard.problems import ServiceError

_REDIRECTS = 10
_CONNECT_SECONDS, _SILENT_SECONDS = 15, 60
_SLOWEST_BYTES_A_SECOND = 10_000

# Not a context variable, since those do not reach the threads in which judges work.
_allowed = False


@contextmanager
def downloading(allow: bool = True) -> Iterator[None]:
    """Lets `Document.file()` use the network. Off by default, so that no command does so by oversight."""
    global _allowed
    before, _allowed = _allowed, allow
    try:
        yield
    finally:
        _allowed = before


def is_allowed() -> bool:
    return _allowed


def download(listing: Listing, url: str) -> None:
    """Downloads a document into the cache. A failure's message may be published, so it quotes nothing of the server."""
    import httpx2

    deadline = time.monotonic() + _SILENT_SECONDS + listing.size / _SLOWEST_BYTES_A_SECOND
    headers = {"User-Agent": f"proofboard/{__version__}", "Accept-Encoding": "identity"}
    try:
        with httpx2.Client(
            headers=headers, timeout=httpx2.Timeout(_SILENT_SECONDS, connect=_CONNECT_SECONDS)
        ) as client:
            request = client.build_request("GET", url)
            # The client would follow redirects itself, but it reads their bodies whole.
            for _ in range(_REDIRECTS + 1):
                with closing(client.send(request, stream=True)) as response:
                    if response.next_request is not None:
                        request = response.next_request
                    elif response.status_code == httpx2.codes.OK:
                        return cache.store(listing, _chunks_until(deadline, response.iter_bytes()))
                    else:
                        raise ServiceError(f"answers {response.status_code}")
    except httpx2.UnsupportedProtocol:
        raise ServiceError("leads to an address that is not http or https") from None
    except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError) as error:
        raise ServiceError(f"cannot be read ({type(error).__name__})") from None
    raise ServiceError(f"redirects more than {_REDIRECTS} times")


def _chunks_until(deadline: float, chunks: Iterable[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        if time.monotonic() > deadline:
            raise ServiceError("is too slow")
        yield chunk
