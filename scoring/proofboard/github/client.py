"""Calls GitHub's REST API through ghapi, and adds the waiting, retrying and paging that ghapi leaves to its caller.

`token.py` makes a client for a person at a terminal.
"""

import itertools
import re
import time
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

import httpx2
from ghapi.core import APIError, GhApi

from proofboard.board.github_host import ADDRESS, api_url, foreign_host
from proofboard.problems import InputError, Problem, ServiceError, printable, quoted

ATTEMPTS = 5
FIRST_WAIT = 1.0
"""The seconds to wait after a server's first failure. The wait doubles with each attempt."""
PAGE = 100

_REPOSITORY = re.compile(r"([A-Za-z0-9][\w-]*/(?!\.+$)[\w.-]+?)(?:\.git)?/?")


class RefusedError(ServiceError):
    """GitHub understood the request, and said no."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def repository_of(text: str) -> str:
    """Reads OWNER/REPO from that form, or from the repository's address.

    An address may hold a token, which no message repeats.
    """
    if host := foreign_host(text):
        fix = "Name a repository on GitHub, as OWNER/REPO. For GitHub Enterprise, set GITHUB_API_URL."
        raise InputError(Problem(f"the repository is on {quoted(host)}, which is not GitHub", fix))
    address = ADDRESS.fullmatch(text.strip())
    path = address["path"] if address else text.strip()
    match = _REPOSITORY.fullmatch(path)
    if not (path.isascii() and match):
        raise InputError(Problem(f"{quoted(path)} names no repository", "Write OWNER/REPO, or for a folder use -C."))
    return match[1]


class GitHub:
    """A client for one repository.

    It waits out a rate limit of up to `longest_wait` seconds, and first calls `waiting` with the seconds. The default
    covers a spent limit, which lasts an hour at most.
    """

    def __init__(
        self,
        repository: str,
        token: str | None,
        longest_wait: float = 3700,
        waiting: Callable[[float], None] | None = None,
    ) -> None:
        self.repository = repository_of(repository)
        self.owner, self.name = self.repository.split("/")
        self._longest_wait, self._waiting = longest_wait, waiting
        # Left to itself, ghapi would send whichever of its own variables is set.
        self._api = GhApi(self.owner, self.name, authenticate=False, gh_host=api_url(), sync=True)  # type: ignore[no-untyped-call]
        self._api.transport.client = httpx2.Client(timeout=120, follow_redirects=True)
        self._api.transport.retries = 0
        if token:
            self._api.transport.base_headers["Authorization"] = f"Bearer {token.strip()}"

    @cached_property
    def about(self) -> Any:
        """The repository, as GitHub describes it."""
        return self.call("repos.get")

    def call(self, operation: str, *, repeatable: bool = True, **parameters: Any) -> Any:
        """The JSON that an operation such as "pulls.get" returns. `owner` and `repo` default to the board's.

        A failed request may yet have been carried out. One that is not `repeatable` is therefore not sent again.
        """
        response = self.response(operation, repeatable=repeatable, **parameters)
        try:
            return response.json() if response.content else None
        except ValueError:
            raise ServiceError(f"GitHub's reply to {operation} is not JSON") from None

    def find(self, operation: str, **parameters: Any) -> Any:
        """Returns the JSON of an operation as `call` does, or None if GitHub answers 404."""
        try:
            return self.call(operation, **parameters)
        except RefusedError as error:
            if error.status != httpx2.codes.NOT_FOUND:
                raise
            return None

    def pages(self, operation: str, under: str | None = None, **parameters: Any) -> Iterator[Any]:
        """Yields every element of a paged list. `under` is the key in which some operations wrap the list."""
        for page in itertools.count(1):
            response = self.response(operation, page=page, per_page=PAGE, **parameters)
            yield from response.json()[under] if under else response.json()
            if "next" not in response.links:
                return

    def response(self, operation: str, *, repeatable: bool = True, **parameters: Any) -> httpx2.Response:
        """Sends an operation as `call` does, and returns the whole HTTP response."""
        group, name = operation.split(".")
        endpoint = getattr(getattr(self._api, group), name)
        # ghapi would send the request regardless.
        if missing := set(endpoint.route_params) - {"owner", "repo", *parameters}:
            raise TypeError(f"{operation} needs {sorted(missing)}")
        return self._send_with_retries(operation, lambda: endpoint(**parameters, raw_=True), repeatable)

    def upload(self, release: Any, name: str, data: bytes) -> None:
        """Attaches a file to a release, at the address that the release gives. It is never sent twice."""
        transport: Any = self._api.transport
        url = release["upload_url"].partition("{")[0]
        options = {"headers": {"Content-Type": "application/octet-stream"}, "params": {"name": name}}

        def send() -> httpx2.Response:
            try:
                response: httpx2.Response = transport.request("POST", url, content=data, raw=True, **options)
            except httpx2.HTTPError as error:
                raise APIError(str(error)) from error
            return response

        self._send_with_retries("repos.upload_release_asset", send, repeatable=False)

    def _send_with_retries(
        self, operation: str, send: Callable[[], httpx2.Response], repeatable: bool
    ) -> httpx2.Response:
        for attempt in range(ATTEMPTS):
            try:
                return send()
            except APIError as error:
                response = getattr(error.__cause__, "response", None)
            cause = (
                f"GitHub answers {_status_and_message(response)} to {operation}"
                if response
                else "there is no reply from GitHub"
            )
            if response and (wait := _rate_limit_wait(response)) is not None:
                if wait > self._longest_wait:
                    raise ServiceError(f"GitHub's rate limit is spent for the next {wait / 60:,.0f} minutes")
                if self._waiting:
                    self._waiting(wait)
            elif response and not response.is_server_error:
                raise RefusedError(response.status_code, cause)
            elif repeatable:
                wait = FIRST_WAIT * 2**attempt
            else:
                break
            if attempt < ATTEMPTS - 1:
                time.sleep(wait)
        raise ServiceError(cause)


def _status_and_message(response: httpx2.Response) -> str:
    """Words a failed response for a message: its status, and GitHub's explanation if it gives one."""
    try:
        body = response.json()
        details = [each.get("message") if isinstance(each, dict) else each for each in body.get("errors", ())]
        return f"{response.status_code} ({printable('; '.join(filter(None, [body['message'], *details])))[:300]})"
    except (ValueError, KeyError, TypeError, AttributeError):
        return str(response.status_code)


def _rate_limit_wait(response: httpx2.Response) -> float | None:
    """Returns the seconds that GitHub asks us to wait, or None if the response is no rate limit.

    A 403 may be either a rate limit or a lack of permission.
    """
    headers = response.headers
    if response.status_code not in (httpx2.codes.FORBIDDEN, httpx2.codes.TOO_MANY_REQUESTS):
        return None
    if headers.get("retry-after", "").isdecimal():
        return float(headers["retry-after"])
    if headers.get("x-ratelimit-remaining") == "0" and headers.get("x-ratelimit-reset", "").isdecimal():
        return max(0.0, int(headers["x-ratelimit-reset"]) - time.time()) + 1
    limited = response.status_code == httpx2.codes.TOO_MANY_REQUESTS or "rate limit" in response.text.lower()
    return 60 if limited else None
