"""The loopback web. While it is in use, no name is looked up, and no connection is made but to its own servers."""

import errno
import socket
from urllib.parse import urlsplit

import pytest

from proofboard import check_links
from proofboard.observers.links import pacing
from studies import loopback_web


class Web(loopback_web.Web):
    def __init__(self, monkeypatch):
        super().__init__()
        self.monkeypatch, self.attempts, self.routes, self.online = monkeypatch, [], {}, True

    def set(self, **settings):
        for name, value in settings.items():
            self.monkeypatch.setenv(f"PROOFBOARD_LINKS_{name.upper()}", str(value))

    def let_through(self, url):
        """To another loopback double."""
        parts = urlsplit(url)
        self.names[parts.hostname] = [parts.hostname]
        self.listening.add((parts.hostname, parts.port))

    def check(self, url, **settings):
        (link,) = check_links(f"[source](<{url}>)", **settings)
        return link

    def asked(self, start="/"):
        return [request for request in self.requests if request.path.startswith(start)]


@pytest.fixture
def web(monkeypatch):
    connect = socket.socket.connect

    def guarded(channel, to):
        """`routes` leads an address that is made up to a server of ours."""
        web.attempts.append(to)
        if not web.online or (to := web.routes.get(to, to)) not in web.listening:
            raise OSError(errno.ECONNREFUSED if web.online else errno.ENETUNREACH, "stubbed")
        connect(channel, to)

    with Web(monkeypatch) as web:
        monkeypatch.setattr(socket, "getaddrinfo", lambda *given, **options: web.getaddrinfo(*given, **options))
        monkeypatch.setattr(socket.socket, "connect", guarded)
        monkeypatch.setattr(pacing, "_next_start", {})
        web.site, web.archive = web.host("site.test"), web.host("archive.test")
        web.set(allow="127.0.1.0/24", wayback=web.archive, host_gap=0, wayback_gap=0, wayback_pause=0)
        yield web
