"""Calls an OpenAI-compatible server: many calls at once, with back-off, and with the key kept out of every message.

What each of a server's errors means is decided in server_errors.py.
"""

import email.utils
import json
import os
import queue
import random
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING, Any, TypeVar

from proofboard import __version__
from proofboard.board.service_settings import Service
from proofboard.observers.server_errors import BusyError, TransientError, error_of, retry_delay
from proofboard.observers.usage import Usage
from proofboard.problems import ServiceError, StoppedError

if TYPE_CHECKING:
    import httpx2

ATTEMPTS = 5
PAUSES = 7
"""How often a call waits for a busy server. Together the pauses outlast a limit for each minute."""
FIRST_WAIT = 0.5
"""The seconds before the second attempt. The wait doubles with each attempt."""
LONGEST_WAIT = 300
_SHORTEST_SECRET = 12

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


class _NoConnectionError(TransientError):
    pass


class Endpoint:
    """The client of one service. It counts in `used` what its calls have taken."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self.used = Usage()
        self._lock = threading.Lock()
        self._not_before = 0.0
        """While a server has asked for a pause, no thread calls it."""
        self._stopped = threading.Event()

    def run_concurrently(
        self, jobs: Iterable[_Job], work: Callable[[_Job], _Result]
    ) -> Iterator[tuple[_Job, _Result | ServiceError]]:
        """Does `work` for several jobs at once, and yields each job with its result or its failure.

        A job starts only after the caller has taken an earlier one's result, so a crash loses no more results than
        there are calls under way.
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
                kind = type(result).__name__
                return job, ServiceError(kind, self.without_key(f"{kind}: {result}"))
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
        """Returns the server's reply, after any retries. Counts its tokens, or `estimate` if it gives none."""
        reply = self._post_with_retries(path, body, estimate)
        usage = reply.get("usage")
        if isinstance(usage, dict) and isinstance(usage.get("prompt_tokens"), int):
            sent = usage["prompt_tokens"]
            # The total includes a model's hidden reasoning, which some servers leave out of completion_tokens.
            received = max(usage.get("completion_tokens") or 0, (usage.get("total_tokens") or 0) - sent)
            estimate = Usage.of_call(self._service.price, sent, received)
        with self._lock:
            self.used += estimate
        return reply

    def _post_with_retries(self, path: str, body: dict[str, Any], estimate: Usage) -> dict[str, Any]:
        calls_before = calls = self.used.calls
        attempts = pauses = 0
        while True:
            self._wait_out_pause()
            try:
                return self._attempt(path, body, estimate)
            except BusyError as error:
                # While other calls get through, this one is only waiting for its turn.
                pauses = pauses + 1 if self.used.calls == calls else 1
                calls = self.used.calls
                if pauses > PAUSES:
                    error_type = StoppedError if error.is_rate_limit else ServiceError
                    raise error_type(error.kind, str(error)) from None
                self._pause(FIRST_WAIT * 2 ** (pauses - 1))
            except TransientError as error:
                wait = FIRST_WAIT * 2**attempts * random.uniform(0.5, 1)
                attempts += 1
                if attempts == ATTEMPTS or self._stopped.wait(wait):
                    unreachable = isinstance(error, _NoConnectionError) and self.used.calls == calls_before
                    error_type = StoppedError if unreachable else ServiceError
                    raise error_type(error.kind, str(error)) from None

    def without_key(self, text: str) -> str:
        """Masks the API key in a message, since servers quote the key that they were sent."""
        return text.replace(self._key, "[key]") if self._key else text

    def reply_without_key(self, text: str) -> str:
        """Masks the API key in a reply, unless it is a short placeholder such as "local", an ordinary word there."""
        return text if len(self._key) < _SHORTEST_SECRET else self.without_key(text)

    @cached_property
    def _key(self) -> str:
        return os.environ.get(self._service.api_key_env or "", "").strip()

    @cached_property
    def _client(self) -> "httpx2.Client":
        import httpx2

        name = self._service.api_key_env
        if name and not (self._key and self._key.isascii() and self._key.isprintable()):
            raise StoppedError(
                f"the environment variable {name} {'does not hold a key' if self._key else 'is not set'}"
            )
        return httpx2.Client(
            base_url=self._service.base_url,
            headers={
                "Authorization": f"Bearer {self._key or 'none'}",
                "Accept": "application/json",
                "User-Agent": f"proofboard/{__version__}",
            },
            timeout=httpx2.Timeout(self._service.timeout, connect=self._service.timeout / 2),
            # `concurrency` is the only limit.
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=None),
        )

    def _exchange(self, path: str, body: dict[str, Any]) -> tuple["httpx2.Response", bytes]:
        """Sends one request, and waits for the whole reply no longer than the service's timeout.

        The client's own timeout starts again with each byte, so the call runs in a thread that can be left.
        """
        import httpx2

        result: Future[tuple[httpx2.Response, bytes]] = Future()

        def run() -> None:
            try:
                with self._client.stream("POST", path, json=body) as response:
                    chunks = takewhile(lambda _: not result.cancelled(), response.iter_bytes())
                    result.set_result((response, b"".join(chunks)))
            except Exception as error:
                with suppress(InvalidStateError):
                    result.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        try:
            return result.result(self._service.timeout)
        finally:
            result.cancel()

    def _attempt(self, path: str, body: dict[str, Any], estimate: Usage) -> dict[str, Any]:
        """Makes one call, and returns the reply's JSON or raises the `ServiceError` that fits its failure."""
        import httpx2

        if self._stopped.is_set():
            raise ServiceError("the run was stopped")
        try:
            response, data = self._exchange(path, body)
        except (TimeoutError, httpx2.TimeoutException) as error:
            if isinstance(error, httpx2.ConnectTimeout):
                raise _NoConnectionError(f"no connection to {self._service.base_url}") from None
            # The server may finish the work and bill for it, so the call counts, and this run does not repeat it.
            with self._lock:
                self.used += estimate
            raise ServiceError(
                f"no reply within {self._service.timeout:g} s: raise timeout, or lower concurrency"
            ) from None
        except httpx2.TransportError:
            raise _NoConnectionError(f"no connection to {self._service.base_url}") from None

        reply = None
        with suppress(ValueError):
            reply = json.loads(data)
        # Gemini wraps an error in an array, and OpenRouter sends one with status 200.
        if isinstance(reply, list) and reply:
            reply = reply[0]
        failure = reply.get("error") if isinstance(reply, dict) else None
        if response.is_success and isinstance(reply, dict) and not failure:
            return reply
        if response.is_success and not failure:
            raise ServiceError("the server's reply is not JSON: check base_url")
        status = response.status_code
        if response.is_success:
            code = failure.get("code") if isinstance(failure, dict) else None
            status = code if isinstance(code, int) and code >= 400 else 502
        failure = failure or data.decode(errors="replace")
        self._pause(_seconds_to_wait(response.headers.get("retry-after") or retry_delay(failure) or "0"))
        raise error_of(status, failure, self._service.api_key_env, self.without_key)

    def _wait_out_pause(self) -> None:
        while (wait := self._not_before - time.monotonic()) > 0:
            if self._stopped.wait(wait):
                return

    def _pause(self, seconds: float) -> None:
        """Holds back the calls of all threads for so long."""
        if seconds > LONGEST_WAIT:
            raise StoppedError(f"the server asks for a pause of {seconds:,.0f} seconds")
        with self._lock:
            self._not_before = max(self._not_before, time.monotonic() + seconds)


def _seconds_to_wait(retry_after: str) -> float:
    """Reads a Retry-After value, which is a number of seconds or a date."""
    try:
        return float(retry_after)
    except ValueError:
        when = email.utils.parsedate_tz(retry_after)
        return email.utils.mktime_tz(when) - time.time() if when else 0
