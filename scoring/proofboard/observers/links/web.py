"""What a URL's own host says of it."""

import errno
import ssl
import threading
import time
import uuid
from dataclasses import dataclass
from enum import Enum, auto
from urllib.parse import urljoin, urlsplit

from proofboard.observers.links import guard, pacing, wire
from proofboard.observers.links.settings import LinkSettings
from proofboard.observers.links.target import RefusedUrlError, Target, host_of

_REDIRECTS, _GONE = (301, 302, 303, 307, 308), (404, 410)
_MOST_ADDRESSES = 2
"""Of each family."""
_LONGEST_PAUSE = 10
_OUR_ERRORS = {errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM, errno.ENETDOWN}


class HostVerdict(Enum):
    LIVE = auto()
    GONE = auto()
    UNKNOWN = auto()
    UNMADE = auto()
    """This machine failed."""


class Doubt(Enum):
    """What must be shown to work here before a finding is believed."""

    NETWORK = auto()
    RESOLVER = auto()


@dataclass(frozen=True)
class Visit:
    finding: HostVerdict
    reason: str
    doubt: Doubt | None = None
    final: str = ""
    """Where redirects led, for one that is live."""


class Web:
    def __init__(self, settings: LinkSettings, stop: threading.Event) -> None:
        self._settings, self._stop = settings, stop
        self.known_name: str | None = None
        """One that the resolver has answered for."""
        self._made_up = f"no-such-page-{uuid.uuid4().hex[:16]}"
        self._controls: dict[str, Visit] = {}
        self._locks: dict[str, threading.Lock] = {}

    def visit(self, url: str) -> Visit:
        """An answer of 200 shows that a page exists only where a made-up path is answered otherwise."""
        visit = self._answer(url)
        if visit.finding is not HostVerdict.LIVE:
            return visit
        cited = Target.of(url)
        landing = visit.final or cited.url
        # A redirector that is told where to go does not vouch for that place.
        for target in [cited, *([Target.of(landing)] if visit.final and host_of(landing) in cited.path else [])]:
            if target.path == "/":
                continue
            control = self._control(f"{target.scheme}://{target.authority}")
            if control.finding is HostVerdict.UNMADE:
                return control
            if control.finding is HostVerdict.LIVE and not self._stands_out(landing, control):
                return Visit(HostVerdict.UNKNOWN, f"{visit.reason}, as for a made-up path on this site")
        return visit

    def _control(self, origin: str) -> Visit:
        """What the site says of a path that cannot exist. It is asked once."""
        with self._locks.setdefault(origin, threading.Lock()):
            if origin not in self._controls:
                self._controls[origin] = self._answer(f"{origin}/{self._made_up}")
            return self._controls[origin]

    def _stands_out(self, landing: str, control: Visit) -> bool:
        """Whether the site sends made-up paths to one place, such as its front page, and this URL to another."""
        elsewhere = urlsplit(control.final).path
        return bool(elsewhere) and self._made_up not in elsewhere and elsewhere != urlsplit(landing).path

    def _answer(self, url: str) -> Visit:
        """Many servers turn HEAD down, some with 404, so only GET can speak against a URL."""
        head = self._follow("HEAD", url)
        return head if head.finding is HostVerdict.LIVE else self._follow("GET", url)

    def _follow(self, method: str, url: str) -> Visit:
        hops = 0
        try:
            while True:
                reply = self._request(method, target := Target.of(url, redirected=hops > 0))
                if reply.status not in _REDIRECTS or "location" not in reply.headers:
                    break
                if hops == self._settings.redirects:
                    return Visit(HostVerdict.UNKNOWN, f"more than {hops} redirects")
                hops, url = hops + 1, _joined(target, reply.headers["location"])
        except (RefusedUrlError, guard.LookupFailedError, OSError) as error:
            finding, reason, doubt = _failure(error)
            return Visit(finding, reason + " (after a redirect)" * bool(hops), doubt)
        if 200 <= reply.status < 300:
            return Visit(HostVerdict.LIVE, f"HTTP {reply.status}", final=target.url if hops else "")
        return Visit(HostVerdict.GONE if reply.status in _GONE else HostVerdict.UNKNOWN, f"HTTP {reply.status}")

    def _request(self, method: str, target: Target) -> wire.Reply:
        settings, found = self._settings, guard.vetted(target, self._settings)
        if target.literal is None and not guard.is_local_name(target.host):
            self.known_name = target.host
        addresses = [each for family in (4, 6) for each in [a for a in found if a.version == family][:_MOST_ADDRESSES]]
        failures: list[OSError] = []
        for address in addresses:
            # By address too, or a thousand names for one server would each get their turns.
            keys = f"name {target.host}", f"address {address}"
            with pacing.turn(keys, settings.per_host, settings.host_gap, self._stop):
                deadline = time.monotonic() + settings.timeout
                try:
                    channel = wire.connect(target, address, deadline)
                except OSError as error:
                    failures.append(error)
                    continue
                with channel:
                    reply = wire.exchange(channel, method, target, deadline)
                if reply.status == 429 and (pause := reply.headers.get("retry-after", "")).isdecimal():
                    pacing.hold_off(keys[0], min(float(pause), _LONGEST_PAUSE))
                return reply
        raise failures[0]


def _joined(target: Target, location: str) -> str:
    try:
        return urljoin(target.url, location)
    except ValueError:
        raise RefusedUrlError("it is malformed") from None


def _failure(error: Exception) -> tuple[HostVerdict, str, Doubt | None]:
    """In our own words, as they are published."""
    if isinstance(error, RefusedUrlError):
        return HostVerdict.UNKNOWN, f"refused, as {error}", None
    if isinstance(error, guard.LookupFailedError):
        return (
            HostVerdict.GONE if isinstance(error, guard.NoSuchHostError) else HostVerdict.UNKNOWN,
            str(error),
            Doubt.RESOLVER,
        )
    if isinstance(error, ssl.SSLError):
        return HostVerdict.UNKNOWN, "TLS failed", Doubt.NETWORK
    if isinstance(error, OSError) and error.errno in _OUR_ERRORS:
        return HostVerdict.UNMADE, f"this machine failed ({error.strerror})", None
    return (
        HostVerdict.UNKNOWN,
        "timed out" if isinstance(error, TimeoutError) else "the connection failed",
        Doubt.NETWORK,
    )
