"""Calls to an OpenAI-compatible server: many at once, with back-off, and with the key kept out of every message."""

import email.utils
import os
import queue
import random
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from proofboard.board.services import Service
from proofboard.observers.server_errors import PassingError, error_of
from proofboard.observers.usage import Usage
from proofboard.problems import ServiceError, StoppedError

if TYPE_CHECKING:
    import openai

ATTEMPTS = 5
FIRST_WAIT = 0.5
"""Seconds. It doubles with each attempt."""
LONGEST_WAIT = 300
_SHORTEST_SECRET = 12

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


class _NoConnectionError(PassingError):
    pass


class Endpoint:
    def __init__(self, service: Service) -> None:
        self._service = service
        self.used = Usage()
        self._lock = threading.Lock()
        self._not_before = 0.0
        """While a server has asked for a pause, no thread calls it."""
        self._stopped = threading.Event()

    def each(
        self, jobs: Iterable[_Job], work: Callable[[_Job], _Result]
    ) -> Iterator[tuple[_Job, _Result | ServiceError]]:
        """Does `work` for several jobs at once. A job starts only after the caller has taken an earlier one's result,
        so a crash loses no more results than there are calls under way.
        """
        # The threads are daemons, unlike those of an executor, so that Ctrl+C does not wait for a slow server.
        done: queue.SimpleQueue[tuple[_Job, _Result | Exception]] = queue.SimpleQueue()

        def run(job: _Job) -> None:
            try:
                done.put((job, work(job)))
            except Exception as error:
                done.put((job, error))

        def take() -> tuple[_Job, _Result | ServiceError]:
            job, result = done.get()
            if isinstance(result, StoppedError):
                self._stopped.set()
            if isinstance(result, Exception) and not isinstance(result, ServiceError):
                return job, ServiceError(kind := type(result).__name__, self.scrubbed(f"{kind}: {result}"))
            return job, result

        running = 0
        for job in jobs:
            self._client  # noqa: B018 - made here, once, so that the threads need no lock for it
            threading.Thread(target=run, args=[job], daemon=True).start()
            running += 1
            while running >= self._service.concurrency or not done.empty():
                yield take()
                running -= 1
        for _ in range(running):
            yield take()

    def post(self, path: str, body: dict[str, Any], estimate: Usage) -> dict[str, Any]:
        """The server's reply. Its tokens are counted, as `estimate` if the server does not say."""
        calls_before = self.used.calls
        for attempt in range(ATTEMPTS):
            while (wait := self._not_before - time.monotonic()) > 0 and not self._stopped.wait(wait):
                pass
            try:
                reply = self._attempt(path, body, estimate)
            except PassingError as error:
                if attempt == ATTEMPTS - 1 or self._stopped.wait(FIRST_WAIT * 2**attempt * random.uniform(0.5, 1)):
                    unreachable = isinstance(error, _NoConnectionError) and self.used.calls == calls_before
                    raise (StoppedError if unreachable else ServiceError)(error.kind, str(error)) from None
            else:
                break
        usage = reply.get("usage")
        if isinstance(usage, dict) and isinstance(sent := usage.get("prompt_tokens"), int):
            # The total includes a model's hidden reasoning, which some servers leave out of completion_tokens.
            received = max(usage.get("completion_tokens") or 0, (usage.get("total_tokens") or 0) - sent)
            estimate = Usage.of_call(self._service.price, sent, received)
        with self._lock:
            self.used += estimate
        return reply

    def scrubbed(self, text: str) -> str:
        """Servers quote the key that they were sent."""
        return text.replace(self._key, "[key]") if self._key else text

    def kept(self, text: str) -> str:
        """A reply's text. A placeholder key such as "local" is an ordinary word there, and must stay."""
        return text if len(self._key) < _SHORTEST_SECRET else self.scrubbed(text)

    @cached_property
    def _key(self) -> str:
        return os.environ.get(self._service.api_key_env or "", "").strip()

    @cached_property
    def _client(self) -> "openai.OpenAI":
        import openai

        name = self._service.api_key_env
        if name and not (self._key and self._key.isascii() and self._key.isprintable()):
            raise StoppedError(
                f"the environment variable {name} {'does not hold a key' if self._key else 'is not set'}"
            )
        # The client would otherwise send whatever OPENAI_* variables are set to whichever server is named.
        client = openai.OpenAI(
            api_key=self._key or "none",
            base_url=self._service.base_url,
            timeout=self._service.timeout,
            max_retries=0,
            http_client=openai.DefaultHttpxClient(follow_redirects=False),
        )
        client.organization = client.project = client.admin_api_key = None
        client._custom_headers = {}
        return client

    def _attempt(self, path: str, body: dict[str, Any], estimate: Usage) -> dict[str, Any]:
        import httpx2
        import openai

        if self._stopped.is_set():
            raise ServiceError("the run was stopped")
        try:
            response = self._client.post(path, body=body, cast_to=httpx2.Response)
        except openai.APIStatusError as error:
            response = error.response
        except openai.APITimeoutError as error:
            if isinstance(error.__cause__, httpx2.ConnectTimeout):
                raise _NoConnectionError(f"no connection to {self._service.base_url}") from None
            # The server may finish the work and bill for it, so the call counts, and this run does not repeat it.
            with self._lock:
                self.used += estimate
            raise ServiceError(
                f"no reply within {self._service.timeout:g} s: raise timeout, or lower concurrency"
            ) from None
        except openai.APIConnectionError:
            raise _NoConnectionError(f"no connection to {self._service.base_url}") from None

        reply = None
        with suppress(ValueError):
            reply = response.json()
        # Gemini wraps an error in an array, and OpenRouter sends one with status 200.
        reply = reply[0] if isinstance(reply, list) and reply else reply
        failure = reply.get("error") if isinstance(reply, dict) else None
        if response.is_success and isinstance(reply, dict) and not failure:
            return reply
        if response.is_success and not failure:
            raise ServiceError("the server's reply is not JSON: check base_url")
        status = response.status_code
        if response.is_success:
            code = failure.get("code") if isinstance(failure, dict) else None
            status = code if isinstance(code, int) and code >= 400 else 502
        self._pause(response.headers.get("retry-after"))
        raise error_of(status, failure or response.text, self._service.api_key_env, self.scrubbed)

    def _pause(self, retry_after: str | None) -> None:
        if retry_after is None:
            return
        try:
            seconds = float(retry_after)
        except ValueError:
            when = email.utils.parsedate_tz(retry_after)
            seconds = email.utils.mktime_tz(when) - time.time() if when else 0
        if seconds > LONGEST_WAIT:
            raise StoppedError(f"the server asks for a pause of {seconds:,.0f} seconds")
        with self._lock:
            self._not_before = max(self._not_before, time.monotonic() + seconds)
