"""Decides whether each URL is live, stale, hallucinated or unknown, from its host (web.py) and the archive.

Where this machine may be at fault, a check is left unmade.
"""

import threading
import uuid
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from datetime import UTC, datetime
from itertools import zip_longest

from proofboard.observers.links import guard
from proofboard.observers.links.settings import LinkSettings
from proofboard.observers.links.target import host_of
from proofboard.observers.links.wayback import ExcludedError, Wayback
from proofboard.observers.links.web import Doubt, HostVerdict, Visit, Web
from proofboard.problems import ServiceError
from proofboard.queries import LinkCheck

Outcome = LinkCheck | ServiceError
_Visits = Iterator[tuple[str, Visit]]

_BETWEEN_CONTROLS = 256


class Checker:
    def __init__(self, settings: LinkSettings) -> None:
        self._settings, self._wayback = settings, Wayback(settings)

    def check(self, urls: Iterable[str]) -> Generator[tuple[str, Outcome], None, None]:
        """Yields each URL once, with its outcome, as soon as that is known.

        The archive is slow, so the URLs that need it come last.
        """
        stop, pool = threading.Event(), ThreadPoolExecutor(self._settings.concurrency)
        web, gone = Web(self._settings, stop), []

        def visits(urls: Sequence[str]) -> _Visits:
            futures = {pool.submit(web.visit, url): url for url in urls}
            return ((futures[future], future.result()) for future in as_completed(futures))

        def confirmed_visits() -> _Visits:
            doubted = []
            for url, visit in visits(_interleave_hosts(urls)):
                if visit.doubt:
                    doubted.append((url, visit))
                else:
                    yield url, visit
            # A failure is believed only if it comes again between two controls that pass.
            for start in range(0, len(doubted), _BETWEEN_CONTROLS):
                batch = doubted[start : start + _BETWEEN_CONTROLS]
                before = self._machine_faults(batch, web)
                again = list(visits([url for url, visit in batch if visit.doubt not in before]))
                faults = self._machine_faults(again, web) | before
                for url, visit in (dict(batch) | dict(again)).items():
                    if visit.doubt in faults:
                        yield url, Visit(HostVerdict.UNMADE, faults[visit.doubt])
                    else:
                        yield url, visit

        try:
            for url, visit in confirmed_visits():
                if visit.finding is HostVerdict.GONE:
                    gone.append((url, visit))
                elif visit.finding is HostVerdict.UNMADE:
                    yield url, ServiceError(visit.reason)
                else:
                    live = visit.finding is HostVerdict.LIVE
                    yield url, LinkCheck("live" if live else "unknown", visit.reason, _today(), final=visit.final)
        finally:
            stop.set()
            pool.shutdown(wait=False, cancel_futures=True)
        for url, visit in gone:
            yield url, self._check_archive(url, visit.reason)

    def _check_archive(self, url: str, reason: str) -> Outcome:
        """Checks a URL that its host does not know: it is stale if the archive has a copy, and hallucinated if not."""
        try:
            copy = self._wayback.capture(url)
        except ExcludedError:
            return LinkCheck("unknown", f"{reason}; the site is excluded from the archive", _today())
        except ServiceError as error:
            return error
        return LinkCheck("stale" if copy else "hallucinated", reason, _today(), archived=copy or "")

    def _machine_faults(self, visits: Sequence[tuple[str, Visit]], web: Web) -> dict[Doubt, str]:
        """Runs the control: tests this machine's network and resolver, as far as these visits cast doubt on them."""
        doubts = {visit.doubt for _, visit in visits if visit.doubt}
        if not doubts:
            return {}
        try:
            self._wayback.reach()
        except ServiceError as error:
            return dict.fromkeys(Doubt, str(error))
        archive = host_of(self._settings.wayback)
        is_name = not guard.is_local_name(archive) and not archive.rpartition(".")[2].isdigit()
        if Doubt.RESOLVER in doubts and not _resolver_works(archive if is_name else web.known_name):
            return {Doubt.RESOLVER: "this machine's resolver cannot be shown to work"}
        return {}


def _resolver_works(name: str | None) -> bool:
    """Whether the resolver knows a name that exists, and answers, either way, for one that no cache can hold."""
    with suppress(guard.LookupFailedError):
        if name and guard.resolve(name):
            with suppress(guard.NoSuchHostError):
                guard.resolve(f"{uuid.uuid4().hex[:16]}.{name}")
            return True
    return False


def _interleave_hosts(urls: Iterable[str]) -> list[str]:
    """Orders the distinct URLs host by host in turn, so that the workers do not all wait at one host."""
    by_host: dict[str, list[str]] = {}
    for url in dict.fromkeys(urls):
        by_host.setdefault(host_of(url), []).append(url)
    return [url for turn in zip_longest(*by_host.values()) for url in turn if url is not None]


def _today() -> str:
    return datetime.now(UTC).date().isoformat()
