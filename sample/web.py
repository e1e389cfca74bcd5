"""Serves the websites of content/websites.py and their archive on loopback, and makes them this process's only web."""

import asyncio
import errno
import os
import re
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

from sample.content.websites import web_pages
from studies.loopback_model import LoopbackModel
from studies.loopback_web import Handler, Request, Web, reply

ARCHIVE = "archive.example"
_SETTINGS = {"ALLOW": "127.0.1.0/24", "WAYBACK": f"http://{ARCHIVE}", "HOST_GAP": "0", "WAYBACK_GAP": "0"}


@contextmanager
def loopback_web(model: LoopbackModel | None = None) -> Iterator[None]:
    """Within the block no name is looked up, and no connection is made but to these servers and to `model`.

    Each listens on a port that the system assigns, and port 80 is led there, so that no URL holds a port.
    """
    pages, connect = web_pages(), socket.socket.connect
    answers: dict[str, Handler] = {
        page.old_url: reply(301, Location=page.url) for page in pages if page.history.redirects
    }
    answers |= {page.url: reply(200) for page in pages}
    hosts = {urlsplit(page.url).netloc: page.history.answers_all for page in pages}

    async def by_address(request: Request, writer: asyncio.StreamWriter) -> None:
        await answers.get(f"http://{request.headers['host']}{request.path}", reply(404))(request, writer)

    async def from_archive(request: Request, writer: asyncio.StreamWriter) -> None:
        await reply(200 if re.sub(r"^/web/\d+/", "", request.path) in web.captures else 404)(request, writer)

    def connect_here(channel: socket.socket, to: Any) -> None:
        if to[0] not in ports:
            raise OSError(errno.ENETUNREACH, "not one of the sample's servers")
        connect(channel, (to[0], ports[to[0]]))

    with Web() as web:
        for host in (ARCHIVE, *hosts):
            web.host(host)
        ports = dict(web.listening)
        web.otherwise = {host: reply(status) if status else by_address for host, status in hosts.items()}
        web.otherwise[ARCHIVE], web.captures = from_archive, {page.old_url: [200] for page in pages}
        if model:
            web.names["127.0.0.1"], ports["127.0.0.1"] = ["127.0.0.1"], model.server_port
        with (
            patch("socket.getaddrinfo", web.getaddrinfo),
            patch("socket.socket.connect", connect_here),
            patch.dict(os.environ, {f"PROOFBOARD_LINKS_{name}": value for name, value in _SETTINGS.items()}),
        ):
            yield
