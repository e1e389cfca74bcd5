"""A stand-in for an OpenAI-compatible server, on this machine only. Tests and studies give it its behaviour."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any


@dataclass(frozen=True)
class Request:
    body: dict[str, Any]
    headers: dict[str, str]

    @property
    def instruction(self) -> str:
        return str(self.body["messages"][0]["content"])

    @property
    def material(self) -> dict[str, str]:
        content = self.body["messages"][-1]["content"]
        return dict(json.loads(content if isinstance(content, str) else content[0]["text"]))

    @property
    def image(self) -> str | None:
        content = self.body["messages"][-1]["content"]
        return None if isinstance(content, str) else str(content[1]["image_url"]["url"])


@dataclass(frozen=True)
class Response:
    body: Any
    """Sent as JSON, or as it is if bytes. None drops the connection."""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


def completion(
    content: Any, model: str = "judge-2026-01", finish_reason: str = "stop", prompt_tokens: int = 300, **message: Any
) -> Response:
    """A reply with this content, as JSON unless it is text or None."""
    text = content if content is None or isinstance(content, str) else json.dumps(content)
    choice = {"index": 0, "finish_reason": finish_reason, "message": {"role": "assistant", "content": text, **message}}
    usage = {"prompt_tokens": prompt_tokens, "completion_tokens": 20, "total_tokens": prompt_tokens + 20}
    return Response({"object": "chat.completion", "model": model, "choices": [choice], "usage": usage})


class _Handler(BaseHTTPRequestHandler):
    server: "LoopbackModel"
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        response = self.server.behave(Request(body, {name.lower(): value for name, value in self.headers.items()}))
        if response.body is None:
            self.close_connection = True
            return
        data = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
        self.send_response(response.status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": str(len(data)),
            **response.headers,
        }.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class LoopbackModel(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, behave: Callable[[Request], Response]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.behave = behave
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A client that is killed, or gives up, leaves broken connections behind."""


@contextmanager
def serving(behave: Callable[[Request], Response]) -> Iterator[LoopbackModel]:
    with LoopbackModel(behave) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
