"""What a server's error means: try again, give up on this query, or stop the run."""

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
    ("image input", "support image", "multimodal", "image_url"): "Judging relevance needs a model that takes images.",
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
        """Its whole error, in lower case. It may hold the key, and is never shown."""


class _OfEveryCallError(RefusalError, StoppedError):
    pass


class _OfThisCallError(RefusalError, ReplyError):
    pass


class PassingError(ServiceError):
    """Worth another attempt."""


class BusyError(PassingError):
    """Worth another attempt after a pause of all calls."""

    def __init__(self, status: int, cause: str) -> None:
        super().__init__(f"HTTP {status}", cause)
        self.is_rate_limit = status == 429


def retry_delay(failure: Any) -> str | None:
    """In seconds. Gemini sends it in the body, as RetryInfo."""
    found = re.search(r"retryDelay\W+([0-9]+(?:\.[0-9]+)?)(m?)s", json.dumps(failure))
    return str(float(found[1]) / (1000 if found[2] else 1)) if found else None


def error_of(status: int, failure: Any, name: str | None, scrubbed: Callable[[str], str]) -> ServiceError:
    """From the status and the error's body. `name` is that of the variable that holds the key."""
    whole = json.dumps(failure).lower()
    said = printable(scrubbed(str(failure.get("message", failure) if isinstance(failure, dict) else failure)))
    cause = f"HTTP {status}, {said[:200].rstrip('.')}" if said else f"HTTP {status}"

    def stopped(fix: str) -> StoppedError:
        return _OfEveryCallError(f"HTTP {status}. {fix}", f"{cause}. {fix}", whole)

    if status == 403 and ("moderation" in whole or "flagged" in whole):
        return ReplyError("the server's content filter refused it")
    if status in (401, 403):
        # Not the server's words, which may hold a part of the key.
        refused = f"refused the key in {name}" if name else "wants a key: set api_key_env"
        return StoppedError(f"HTTP {status}: the server {refused}")
    if any(words in whole for words in _NO_CREDIT):
        return stopped(_STATUS_FAULTS[402])
    if status == 429 and "perday" in whole:
        return stopped("The quota for the day is used up.")
    if status in _STATUS_FAULTS or status < 400:
        return stopped(_STATUS_FAULTS.get(status, "Set base_url to the address that it moved to."))
    if status == 413 or (status < 500 and any(words in whole for words in _TOO_LONG)):
        return _OfThisCallError("the prompt is too long for the model: give its server a larger context", None, whole)
    if status in (429, 503, 529):
        return BusyError(status, cause)
    if status in (408, 409) or (status >= 500 and "image input" not in whole):
        return PassingError(f"HTTP {status}", cause)
    for signs, fix in _SETTINGS_FAULTS.items():
        if any(sign in whole for sign in signs):
            return stopped(fix)
    return _OfThisCallError(f"the server answered it with HTTP {status}", cause, whole)
