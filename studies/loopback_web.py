"""A web and a Wayback Machine on loopback addresses, and a resolver that knows only their names."""

import asyncio
import json
import re
import socket
import ssl
import threading
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Self
from urllib.parse import parse_qs, unquote, urlsplit


@dataclass(frozen=True)
class Request:
    address: str
    method: str
    path: str
    headers: dict[str, str]
    time: float


Handler = Callable[[Request, asyncio.StreamWriter], Awaitable[None]]


def reply(status: int, body: bytes = b"", delay: float = 0, **headers: str) -> Handler:
    async def handle(request: Request, writer: asyncio.StreamWriter) -> None:
        await asyncio.sleep(delay)
        lines = [f"HTTP/1.1 {status} X", f"Content-Length: {len(body)}"]
        lines += [f"{name.replace('_', '-')}: {value}" for name, value in headers.items()]
        writer.write("\r\n".join([*lines, "", ""]).encode() + body * (request.method != "HEAD"))

    return handle


class Web:
    """Every host answers from `pages`, by path, and otherwise with the status that the path starts with."""

    def __init__(self) -> None:
        self.names: dict[str, list[str]] = {}
        self.pages: dict[str, Handler] = {"/cdx/search/cdx": self.cdx}
        self.otherwise: dict[str, Handler] = {}
        """By a host's name, its answer to every path that is not in `pages`."""
        self.captures: dict[str, list[int]] = {}
        """The status of each capture of a URL."""
        self.delay = 0.0
        self.requests: list[Request] = []
        self.lookups: list[str] = []
        self.listening: set[tuple[str, int]] = set()
        self.busiest, self._busy = Counter[str](), Counter[str]()
        self._servers: list[asyncio.Server] = []
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        async def close() -> None:
            for server in self._servers:
                server.close()
            for task in (others := asyncio.all_tasks() - {asyncio.current_task()}):
                task.cancel()
            await asyncio.gather(*others, return_exceptions=True)

        asyncio.run_coroutine_threadsafe(close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def host(self, name: str, tls: ssl.SSLContext | None = None) -> str:
        """Serves a name on a loopback address of its own, and returns the start of its URLs."""
        address = f"127.0.1.{len(self._servers) + 1}"
        starting = asyncio.start_server(partial(self._serve, address), address, 0, ssl=tls)
        self._servers.append(server := asyncio.run_coroutine_threadsafe(starting, self._loop).result())
        port = server.sockets[0].getsockname()[1]
        self.names[name] = [address]
        self.listening.add((address, port))
        return f"http{'s' * bool(tls)}://{name}:{port}"

    def getaddrinfo(self, host: str, port: int | None, *others: Any, **options: Any) -> list[Any]:
        self.lookups.append(name := host.removesuffix("."))
        if name not in self.names:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        family = {False: socket.AF_INET, True: socket.AF_INET6}
        return [(family[":" in each], socket.SOCK_STREAM, 0, "", (each, port or 0)) for each in self.names[name]]

    async def cdx(self, request: Request, writer: asyncio.StreamWriter) -> None:
        query = {name: values[0] for name, values in parse_qs(urlsplit(request.path).query).items()}
        url, wanted = query["url"], query.get("filter", "statuscode:.*").removeprefix("statuscode:")
        found = [
            {"timestamp": f"2020010100000{number}", "original": original, "statuscode": str(status)}
            for original, statuses in self.captures.items()
            if (original.startswith(url[:-1]) if url.endswith("*") else original == unquote(url))
            for number, status in enumerate(statuses)
            if re.fullmatch(wanted, str(status))
        ]
        fields = query.get("fl", "timestamp,original,statuscode").split(",")
        rows = [[row[name] for name in fields] for row in found[: int(query.get("limit", 1000))]]
        await reply(200, json.dumps([fields, *rows] if rows else []).encode())(request, writer)

    async def _serve(self, address: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, EOFError, asyncio.CancelledError):
            first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            method, path, _ = first.split()
            headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
            self.requests.append(request := Request(address, method, path, headers, time.monotonic()))
            usual = reply(int(path[1:4]) if path[1:4].isdigit() else 404, delay=self.delay)
            usual = self.otherwise.get(request.headers.get("host", "").partition(":")[0], usual)
            self._busy[address] += 1
            self.busiest[address] = max(self.busiest[address], self._busy[address])
            try:
                await self.pages.get(urlsplit(path).path, usual)(request, writer)
            finally:
                self._busy[address] -= 1
        writer.close()
