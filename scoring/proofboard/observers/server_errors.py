"""Decides what a server's error means: try again, give up on this query, or stop the run. endpoint.py acts on it."""

import json
import re
from collections.abc import Callable
from typing import Any

from proofboard.problems import ReplyError, ServiceError, StoppedError, printable

# Words in a server's refusal that show a fault in the settings, which every other call would meet too.
_SETTINGS_FAULTS = {
    ("max_tokens is too large", "max_tokens: "): "Lower max_tokens.",
    ("max_completion_tokens",): "Try the other max_tokens_field: max_completion_tokens or max_tokens.",
    ("temperature",): "Set temperature: none.",
    ("response_format", "json_schema"): "Set response_format: json_object, or none.",
    ("api key", "api_key"): "Check the key that api_key_env names.",
    ("unknown name", "unknown field", "unrecognized", "unknown parameter"): "Check extra_body and max_tokens_field.",
    ("image input", "support image", "multimodal", "image_url"): "Name a model that takes images.",
    ("model_not_found", "valid model", "invalid model", "model not found", "does not exist"): "Check the model's name.",
}
_NO_CREDIT = ("credit balance", "insufficient balance", "insufficient credit", "insufficient_quota", "usage limits")
_TOO_LONG = ("context length", "context size", "context_length", "context window", "too long", "request too large")
_STATUS_FAULTS = {
    402: "The account is out of credit.",
    404: "Check the model's name, and base_url, which mostly ends in /v1.",
    405: "Check base_url, which mostly ends in /v1.",
}


class RefusalError(ServiceError):
    """The server has refused this request, and might take another."""

    def __init__(self, kind: str, detail: str | None, said: str) -> None:
        super().__init__(kind, detail)
        self.said = said
        """The server's whole error, in lower case. It may hold the key, and is never shown."""


class _EveryCallRefusedError(RefusalError, StoppedError):
    pass


class _ThisCallRefusedError(RefusalError, ReplyError):
    pass


class TransientError(ServiceError):
    """A failure that may pass, so the call is worth another attempt."""


class BusyError(TransientError):
    """The server is overloaded or limits our rate, so the call is worth another attempt after all calls have paused."""

    def __init__(self, status: int, cause: str) -> None:
        super().__init__(f"HTTP {status}", cause)
        self.is_rate_limit = status == 429


def retry_delay(failure: Any) -> str | None:
    """Finds the seconds to wait in an error's body, where Gemini sends them as RetryInfo."""
    match = re.search(r"retryDelay\W+([0-9]+(?:\.[0-9]+)?)(m?)s", json.dumps(failure))
    if not match:
        return None
    units_per_second = 1000 if match[2] else 1
    return str(float(match[1]) / units_per_second)


def error_of(status: int, failure: Any, key_variable: str | None, without_key: Callable[[str], str]) -> ServiceError:
    """Chooses the error to raise for an HTTP status and the error's body, with a fix where one is known.

    `key_variable` names the environment variable that holds the API key, and `without_key` masks that key in a text.
    """
    whole = json.dumps(failure).lower()
    said = printable(without_key(str(failure.get("message", failure) if isinstance(failure, dict) else failure)))
    cause = f"HTTP {status}, {said[:200].rstrip('.')}" if said else f"HTTP {status}"

    def stop_error(fix: str) -> StoppedError:
        return _EveryCallRefusedError(f"HTTP {status}. {fix}", f"{cause}. {fix}", whole)

    if status == 403 and ("moderation" in whole or "flagged" in whole):
        return ReplyError("the server's content filter refused it")
    if status in (401, 403):
        # Not the server's words, which may hold a part of the key.
        refused = f"refused the key in {key_variable}" if key_variable else "wants a key: set api_key_env"
        return StoppedError(f"HTTP {status}: the server {refused}")
    if any(words in whole for words in _NO_CREDIT):
        return stop_error(_STATUS_FAULTS[402])
    if status == 429 and "perday" in whole:
        return stop_error("The quota for the day is used up.")
    if status in _STATUS_FAULTS or status < 400:
        return stop_error(_STATUS_FAULTS.get(status, "Set base_url to the address that it moved to."))
    if status == 413 or (status < 500 and any(words in whole for words in _TOO_LONG)):
        return _ThisCallRefusedError(
            "the prompt is too long for the model: give its server a larger context", None, whole
        )
    if status in (429, 503, 529):
        return BusyError(status, cause)
    if status in (408, 409) or (status >= 500 and "image input" not in whole):
        return TransientError(f"HTTP {status}", cause)
    for signs, fix in _SETTINGS_FAULTS.items():
        if any(sign in whole for sign in signs):
            return stop_error(fix)
    return _ThisCallRefusedError(f"the server answered it with HTTP {status}", cause, whole)
