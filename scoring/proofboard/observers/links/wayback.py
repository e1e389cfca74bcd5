"""Looks a URL up in the Wayback Machine's index of captures (CDX).

Its simpler availability API is not used, as that often misses pages that it has.
"""

import json
import re
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlencode

from proofboard.observers.links import guard, pacing, wire
from proofboard.observers.links.settings import PREFIX, LinkSettings
from proofboard.observers.links.target import RefusedUrlError, Target
from proofboard.problems import ReplyError, ServiceError

_ROWS, _BODY_BYTES = 5, 100_000
_ATTEMPTS = 2
_FAILURES_IN_A_ROW = 3
"""After this many failures the archive is left alone, and the lookups that remain wait for the next run."""
_PROVING_STATUS = "[23].."
"""The statuses of the captures that show that a URL existed."""
_EXCLUSIONS = b"AdministrativeAccessControlException", b"RobotAccessControlException"
"""The words by which a 403 says that the site is excluded. A 403 with neither is about us, not the site."""


class ExcludedError(Exception):
    """The archive does not say what it has of this site."""


class Wayback:
    def __init__(self, settings: LinkSettings) -> None:
        self._settings, self._base = settings, settings.wayback.rstrip("/")
        self._failures: list[str] = []
        self._pacing_key = f"wayback {self._base}"

    def capture(self, url: str) -> str | None:
        """The address of an archived copy. None only if the archive has answered that there is none."""
        if len(self._failures) >= _FAILURES_IN_A_ROW:
            raise ServiceError(self._failures[-1])
        cited = Target.of(url).url
        try:
            stamp = self._find_timestamp(cited)
        except ServiceError as error:
            if not isinstance(error, ReplyError):
                self._failures.append(str(error))
            raise
        except ExcludedError:
            self._failures.clear()
            raise
        self._failures.clear()
        return f"{self._base}/web/{stamp}/{cited}" if stamp else None

    def reach(self) -> None:
        """Connects and asks nothing, which shows that this machine has a network and can verify certificates."""
        with self._channel():
            pass

    def _find_timestamp(self, cited: str) -> str | None:
        # A "*" would ask for every URL that matches it.
        query = {"url": cited.replace("*", "%2A"), "matchType": "exact", "output": "json", "limit": _ROWS}
        query |= {"fl": "timestamp,statuscode", "filter": f"statuscode:{_PROVING_STATUS}"}
        for _ in range(_ATTEMPTS):
            with self._channel() as (channel, base, deadline):
                path = f"{base.path.rstrip('/')}/cdx/search/cdx?{urlencode(query)}"
                target = Target(base.scheme, base.host, base.port, path, base.literal)
                reply = wire.exchange(channel, "GET", target, deadline, _BODY_BYTES)
            if reply.status == 429:
                pacing.hold_off(self._pacing_key, self._settings.wayback_pause)
            elif reply.status < 500:
                break
        if reply.status == 403 and any(name in reply.body for name in _EXCLUSIONS):
            raise ExcludedError
        if reply.status != 200:
            kind = ReplyError if reply.status in (400, 414) else ServiceError
            raise kind(f"the Wayback Machine answers {reply.status}")
        return _best_timestamp(reply.body)

    @contextmanager
    def _channel(self) -> Iterator[tuple[socket.socket, Target, float]]:
        """Connects to the archive in our turn, and yields the socket, the archive's URL and the deadline."""
        settings = self._settings
        try:
            base = Target.of(self._base)
            addresses = sorted(guard.permitted_addresses(base, settings), key=lambda address: address.version)
            with pacing.turn([self._pacing_key], 1, settings.wayback_gap, threading.Event()):
                for address in addresses:
                    deadline = time.monotonic() + settings.wayback_timeout
                    try:
                        channel = wire.connect(base, address, deadline)
                        break
                    except OSError:
                        if address == addresses[-1]:
                            raise
                with channel:
                    yield channel, base, deadline
        except (RefusedUrlError, guard.NotPublicError):
            raise ServiceError(f"the Wayback Machine's address is refused; see {PREFIX}ALLOW") from None
        except (guard.LookupFailedError, OSError):
            raise ServiceError("the Wayback Machine cannot be reached, so this machine may be offline") from None


def _best_timestamp(body: bytes) -> str | None:
    """Picks from the index's answer the earliest capture of the lowest proving status. None if there is none."""
    with suppress(ValueError, TypeError, LookupError, AttributeError, RecursionError):
        rows = json.loads(body)
        if rows == []:
            return None
        stamp, status = rows[0].index("timestamp"), rows[0].index("statuscode")
        proofs = sorted((row[status], row[stamp]) for row in rows[1:] if re.fullmatch(_PROVING_STATUS, row[status]))
        if proofs and re.fullmatch("[0-9]{14}", proofs[0][1]):
            return str(proofs[0][1])
        # A full page of error captures means that the filter was ignored, and says nothing of later ones.
        if not proofs and len(rows) <= _ROWS:
            return None
    raise ServiceError("the Wayback Machine's answer is not a list of captures")
