"""A stand-in for an OpenAI-compatible server, on this machine only. Tests and studies give it its behaviour."""

import itertools
import json
import threading
from collections.abc import Callable, Iterable, Iterator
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
    before: Iterable[bytes] = ()
    """Sent first, piece by piece, as by a server that keeps the line open with spaces."""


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
            **({"Connection": "close"} if response.before else {"Content-Length": str(len(data))}),
            **response.headers,
        }.items():
            self.send_header(name, value)
        self.end_headers()
        for piece in itertools.chain(response.before, [data]):
            self.wfile.write(piece)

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


Behaviour = Callable[[Request], Response]
REASONING_TOKENS = 6000
"""What the reasoning models below spend before they reply."""


def refusal(message: str, status: int = 400, **more: Any) -> Response:
    return Response({"error": {"message": message, **more}}, status)


def _content(response: Response) -> str:
    return str(response.body["choices"][0]["message"]["content"])


def _openai(request: Request, judge: Behaviour) -> Response:
    """A reasoning model."""
    if "max_tokens" in request.body:
        advice = "Use 'max_completion_tokens' instead."
        return refusal(f"Unsupported parameter: 'max_tokens' is not supported with this model. {advice}")
    if request.body.get("temperature", 1) != 1:
        return refusal("Unsupported value: 'temperature' does not support 0 with this model.", param="temperature")
    if request.body.get("max_completion_tokens", REASONING_TOKENS) < REASONING_TOKENS:
        return completion(None, finish_reason="length")
    return judge(request)


def _ollama(request: Request, judge: Behaviour) -> Response:
    """With a context of 4,096, past which it cuts a prompt in silence. It reads only max_tokens."""
    if "max_tokens" not in request.body:
        return completion("And so on. " * 999, finish_reason="length")
    tokens = len(json.dumps(request.body["messages"])) // 4
    return completion(_content(judge(request)), prompt_tokens=tokens if tokens <= 4096 else 2050)


def _openrouter(request: Request, judge: Behaviour) -> Response:
    """Its errors come with status 200, and this provider lacks response_format and replies in parts."""
    if request.body["max_tokens"] > 4096:
        return refusal("This request requires more credits, or fewer max_tokens.", 200, code=402)
    response = judge(request)
    parts = [{"type": "thinking", "thinking": "Let me see."}, {"type": "text", "text": _content(response)}]
    response.body["choices"][0]["message"]["content"] = parts
    return response


def _gemini(request: Request, judge: Behaviour) -> Response:
    """A reasoning model, whose errors are arrays."""
    schema = request.body.get("response_format", {}).get("json_schema", {}).get("schema", {})
    values = [value for each in schema.get("properties", {}).values() for value in each.get("enum", ())]
    known = {"model", "messages", "max_tokens", "temperature", "response_format", "reasoning_effort"}
    if unknown := request.body.keys() - known:
        return Response([refusal(f'Invalid JSON payload received. Unknown name "{min(unknown)}"', code=400).body], 400)
    if not all(isinstance(value, str) for value in values):
        return Response([refusal("Invalid value at 'enum[0]' (TYPE_STRING), 0", code=400).body], 400)
    return (
        judge(request) if request.body["max_tokens"] >= REASONING_TOKENS else completion(None, finish_reason="length")
    )


def _anthropic(request: Request, judge: Behaviour) -> Response:
    """It ignores response_format."""
    return completion(f"```JSON\n{_content(judge(request))}\n```")


def _vllm(request: Request, judge: Behaviour) -> Response:
    """With a context of 8,192, and a model whose template opens the thought."""
    if (room := request.body["max_tokens"]) + len(json.dumps(request.body["messages"])) // 4 > 8192:
        return refusal(f"This model's maximum context length is 8192 tokens. You asked for {room} in the completion.")
    return completion(f"Let me see.\n</think>\n\n{_content(judge(request))}")


def _llama_cpp(request: Request, judge: Behaviour) -> Response:
    return completion(_content(judge(request)), reasoning_content="Let me see.")


SERVERS = {
    "OpenAI": _openai,
    "Ollama": _ollama,
    "OpenRouter": _openrouter,
    "Gemini": _gemini,
    "Anthropic": _anthropic,
    "vLLM": _vllm,
    "llama.cpp": _llama_cpp,
}
"""Each plays a server as it is documented or reported to behave, around a judge that gives the verdicts."""
