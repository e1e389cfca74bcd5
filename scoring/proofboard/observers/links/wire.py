"""Makes one HTTP exchange with one address, within one deadline.

A general client would resolve the name itself, heed proxies in the environment, and time each read and not the whole.
"""

import socket
import ssl
import time
from dataclasses import dataclass
from functools import cache

import certifi
import h11

from proofboard import __version__
from proofboard.observers.links.target import Address, Target

AGENT = f"Mozilla/5.0 (compatible; proofboard/{__version__}; link check)"
_HEADER_BYTES, _READ_BYTES = 100_000, 4_096


@dataclass(frozen=True)
class Reply:
    status: int
    headers: dict[str, str]
    body: bytes = b""


@cache
def _tls() -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _seconds_left(deadline: float) -> float:
    if (left := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return left


def connect(target: Target, address: Address, deadline: float) -> socket.socket:
    """Connects to that very address, with TLS for https. The certificate must be that of the URL's host."""
    plain = socket.socket(socket.AF_INET if address.version == 4 else socket.AF_INET6)
    try:
        plain.settimeout(_seconds_left(deadline))
        plain.connect((str(address), target.port))
        plain.settimeout(_seconds_left(deadline))
        return _tls().wrap_socket(plain, server_hostname=target.host) if target.scheme == "https" else plain
    except BaseException:
        plain.close()
        raise


def exchange(channel: socket.socket, method: str, target: Target, deadline: float, body_bytes: int = 0) -> Reply:
    """Sends a request and reads the reply. Raises only `OSError`.

    It stops at the end of the headers, unless a body of up to `body_bytes` is wanted.
    """
    http = h11.Connection(h11.CLIENT, _HEADER_BYTES)
    sent = {"Host": target.authority, "User-Agent": AGENT, "Accept": "*/*", "Connection": "close"}
    status, headers, body, room = 0, {}, b"", _HEADER_BYTES + body_bytes
    try:
        request = h11.Request(method=method, target=target.path, headers=list(sent.items()))
        channel.settimeout(_seconds_left(deadline))
        channel.sendall(http.send(request) + http.send(h11.EndOfMessage()))
        while not status or body_bytes:
            event = http.next_event()
            if isinstance(event, h11.EndOfMessage):
                break
            if event is h11.NEED_DATA:
                channel.settimeout(_seconds_left(deadline))
                data = channel.recv(_READ_BYTES)
                http.receive_data(data)
                room -= len(data)
                if room < 0:
                    raise ConnectionError("too long")
            elif isinstance(event, h11.Response):
                status = event.status_code
                headers = {name.decode(): value.decode(errors="surrogateescape") for name, value in event.headers}
            elif isinstance(event, h11.Data):
                body += event.data
            elif not isinstance(event, h11.InformationalResponse):
                raise ConnectionError("closed")
    except h11.ProtocolError:
        raise ConnectionError("not HTTP") from None
    return Reply(status, headers, body)
