"""Parses a URL into the parts that go on the wire. It is parsed once, so what guard.py vets is what is requested."""

import re
import socket
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address
from urllib.parse import quote, urlsplit

import idna

from proofboard.files.url_paths import decode_unreserved, resolve_dots

Address = IPv4Address | IPv6Address

LONGEST = 2_000
_PORTS = {"http": 80, "https": 443}
_NAME = re.compile(r"(?:[a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}")
_NUMBER = re.compile(r"\d+|0x[0-9a-f]*")


class RefusedUrlError(Exception):
    """No request is made for this URL. The message says why, and holds nothing of the URL."""


@dataclass(frozen=True)
class Target:
    scheme: str
    host: str
    """The name or address, in ASCII and lower case."""
    port: int
    path: str
    """The path with the query, percent-encoded."""
    literal: Address | None
    """The host, if it is an address in any spelling."""

    @classmethod
    def of(cls, url: str, redirected: bool = False) -> "Target":
        """Parses a URL, or raises `RefusedUrlError`.

        A redirect keeps its percent-encoding, as a server that insists on that would send us round in a circle.
        """
        if len(url) > LONGEST:
            raise RefusedUrlError(f"it is longer than {LONGEST:,} characters")
        try:
            parts = urlsplit(url)
            if parts.scheme not in _PORTS:
                raise RefusedUrlError("it is not http or https")
            if "@" in parts.netloc:
                raise RefusedUrlError("it holds a user name or password")
            host, literal = _parse_host(parts.hostname or "")
            path = resolve_dots(parts.path if redirected else decode_unreserved(parts.path))
            if parts.query:
                path += f"?{parts.query}"
            path = quote(path, safe="%/:?@!$&'()*+,;=[]|", errors="surrogateescape")
            port = _PORTS[parts.scheme] if parts.port is None else parts.port
            return cls(parts.scheme, host, port, path, literal)
        except (ValueError, OSError):
            raise RefusedUrlError("it is malformed") from None

    @property
    def authority(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == _PORTS[self.scheme] else f"{host}:{self.port}"

    @property
    def url(self) -> str:
        return f"{self.scheme}://{self.authority}{self.path}"


def host_of(url: str) -> str:
    """A URL's host, or "" if the URL is refused."""
    with suppress(RefusedUrlError):
        return Target.of(url).host
    return ""


def _parse_host(text: str) -> tuple[str, Address | None]:
    """Returns a host in its plain spelling, and its address if it is one."""
    if ":" in text:
        if "%" in text:
            raise ValueError("a zone names one of our own interfaces")
        return str(IPv6Address(text)), IPv6Address(text)
    labels = idna.uts46_remap(text, std3_rules=False).removesuffix(".").split(".")
    name = ".".join(label if label.isascii() else idna.alabel(label).decode() for label in labels)
    if len(name) > 253 or not _NAME.fullmatch(name):
        raise ValueError("no host name")
    if _NUMBER.fullmatch(labels[-1]):
        # As browsers read 2130706433, 0x7f.1 and 0177.0.0.1.
        address = IPv4Address(socket.inet_aton(name))
        return str(address), address
    return name, None
