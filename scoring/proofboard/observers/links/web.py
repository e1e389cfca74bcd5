"""Asks a URL's own host whether the page exists, following redirects. checker.py turns the answer into a state."""

import errno
import ssl
import threading
import time
import uuid
from dataclasses import dataclass, replace
from enum import Enum, auto
from urllib.parse import urljoin, urlsplit

from proofboard.observers.links import guard, pacing, wire
from proofboard.observers.links.settings import LinkSettings
from proofboard.observers.links.target import RefusedUrlError, Target, host_of

_REDIRECTS, _GONE = (301, 302, 303, 307, 308), (404, 410)
_MOST_ADDRESSES = 2
"""How many of a host's IPv4 addresses are tried, and how many of its IPv6 ones."""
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
    """What a host said of one URL, and what on this machine could have caused that instead."""

    finding: HostVerdict
    reason: str
    doubt: Doubt | None = None
    final: str = ""
    """Where redirects led, for a URL that is live."""


class Web:
    """Visits URLs for one check, from any number of threads. Setting `stop` cancels the visits that wait."""

    def __init__(self, settings: LinkSettings, stop: threading.Event) -> None:
        self._settings, self._stop = settings, stop
        self.known_name: str | None = None
        """A name that the resolver has answered for, with which it can be tested."""
        self._made_up_path = f"no-such-page-{uuid.uuid4().hex[:16]}"
        self._controls: dict[str, Visit] = {}
        self._locks: dict[str, threading.Lock] = {}

    def visit(self, url: str) -> Visit:
        """Asks the URL's host. An answer of 200 shows that a page exists only if a made-up path gets another."""
        visit = self._head_or_get(url)
        if visit.finding is not HostVerdict.LIVE:
            return visit
        cited = Target.of(url)
        landing = visit.final or cited.url
        targets = [cited]
        # A redirector that is told where to go does not vouch for that place.
        if visit.final and host_of(landing) in cited.path:
            targets.append(Target.of(landing))
        for target in targets:
            if target.path == "/":
                continue
            control = self._control(f"{target.scheme}://{target.authority}")
            if control.finding is HostVerdict.UNMADE:
                return control
            if control.finding is HostVerdict.LIVE and not self._differs_from_control(landing, control):
                return Visit(HostVerdict.UNKNOWN, f"{visit.reason}, as for a made-up path on this site")
        return visit

    def _control(self, origin: str) -> Visit:
        """Visits a path that cannot exist on a site. Each site is asked once."""
        with self._locks.setdefault(origin, threading.Lock()):
            if origin not in self._controls:
                self._controls[origin] = self._head_or_get(f"{origin}/{self._made_up_path}")
            return self._controls[origin]

    def _differs_from_control(self, landing: str, control: Visit) -> bool:
        """Whether the site sends made-up paths to one place, such as its front page, and this URL to another."""
        elsewhere = urlsplit(control.final).path
        return bool(elsewhere) and self._made_up_path not in elsewhere and elsewhere != urlsplit(landing).path

    def _head_or_get(self, url: str) -> Visit:
        """Tries HEAD, and then GET. Many servers turn HEAD down, some with 404, so only GET speaks against a URL."""
        head = self._follow("HEAD", url)
        return head if head.finding is HostVerdict.LIVE else self._follow("GET", url)

    def _follow(self, method: str, url: str) -> Visit:
        hops = 0
        try:
            while True:
                target = Target.of(url, redirected=hops > 0)
                reply = self._request(method, target)
                if reply.status not in _REDIRECTS or "location" not in reply.headers:
                    break
                if hops == self._settings.redirects:
                    return Visit(HostVerdict.UNKNOWN, f"more than {hops} redirects")
                hops, url = hops + 1, _redirect_url(target, reply.headers["location"])
        except (RefusedUrlError, guard.LookupFailedError, OSError) as error:
            visit = _failed_visit(error)
            return replace(visit, reason=f"{visit.reason} (after a redirect)") if hops else visit
        if 200 <= reply.status < 300:
            return Visit(HostVerdict.LIVE, f"HTTP {reply.status}", final=target.url if hops else "")
        return Visit(HostVerdict.GONE if reply.status in _GONE else HostVerdict.UNKNOWN, f"HTTP {reply.status}")

    def _request(self, method: str, target: Target) -> wire.Reply:
        """Sends one request, to the first permitted address that takes a connection."""
        settings, permitted = self._settings, guard.permitted_addresses(target, self._settings)
        if target.literal is None and not guard.is_local_name(target.host):
            self.known_name = target.host
        ipv4 = [address for address in permitted if address.version == 4]
        ipv6 = [address for address in permitted if address.version == 6]
        failures: list[OSError] = []
        for address in ipv4[:_MOST_ADDRESSES] + ipv6[:_MOST_ADDRESSES]:
            # Turns are taken by address too, or a thousand names for one server would each get their turns.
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
                pause = reply.headers.get("retry-after", "")
                if reply.status == 429 and pause.isdecimal():
                    pacing.hold_off(keys[0], min(float(pause), _LONGEST_PAUSE))
                return reply
        raise failures[0]


def _redirect_url(target: Target, location: str) -> str:
    try:
        return urljoin(target.url, location)
    except ValueError:
        raise RefusedUrlError("it is malformed") from None


def _failed_visit(error: Exception) -> Visit:
    """Describes a request that failed. The reason is in our own words, as it is published."""
    if isinstance(error, RefusedUrlError):
        return Visit(HostVerdict.UNKNOWN, f"refused, as {error}")
    if isinstance(error, guard.NoSuchHostError):
        return Visit(HostVerdict.GONE, str(error), Doubt.RESOLVER)
    if isinstance(error, guard.LookupFailedError):
        return Visit(HostVerdict.UNKNOWN, str(error), Doubt.RESOLVER)
    if isinstance(error, ssl.SSLError):
        return Visit(HostVerdict.UNKNOWN, "TLS failed", Doubt.NETWORK)
    if isinstance(error, OSError) and error.errno in _OUR_ERRORS:
        return Visit(HostVerdict.UNMADE, f"this machine failed ({error.strerror})")
    reason = "timed out" if isinstance(error, TimeoutError) else "the connection failed"
    return Visit(HostVerdict.UNKNOWN, reason, Doubt.NETWORK)
