"""What a server's error means: try again, give up on this query, or stop the run."""

import json
from collections.abc import Callable
from typing import Any

from proofboard.problems import ReplyError, ServiceError, StoppedError, printable

# Words in a server's refusal that show a fault in the settings, which every other call would meet too.
_SETTINGS_FAULTS = {
    ("max_completion_tokens",): "Try the other max_tokens_field: max_completion_tokens or max_tokens.",
    ("temperature",): "Set temperature: none.",
    ("response_format", "json_schema"): "Set response_format: json_object, or none.",
    ("api key", "api_key"): "Check the key that api_key_env names.",
    ("unknown name", "unknown field", "unrecognized", "unknown parameter"): "Check extra_body and max_tokens_field.",
    ("image input", "support image", "multimodal", "image_url"): "Judging relevance needs a model that takes images.",
    ("model_not_found", "valid model", "invalid model", "model not found", "does not exist"): "Check the model's name.",
}
_STATUS_FAULTS = {
    402: "The account is out of credit.",
    404: "Check the model's name, and base_url, which mostly ends in /v1.",
    405: "Check base_url, which mostly ends in /v1.",
}


class PassingError(ServiceError):
    """Worth another attempt."""


def error_of(status: int, failure: Any, name: str | None, scrubbed: Callable[[str], str]) -> ServiceError:
    """From the status and the error's body. `name` is that of the variable that holds the key."""
    whole = json.dumps(failure).lower()
    said = printable(scrubbed(str(failure.get("message", failure) if isinstance(failure, dict) else failure)))
    cause = f"HTTP {status}, {said[:200].rstrip('.')}" if said else f"HTTP {status}"

    def stopped(fix: str) -> StoppedError:
        return StoppedError(f"HTTP {status}. {fix}", f"{cause}. {fix}")

    if status == 403 and ("moderation" in whole or "flagged" in whole):
        return ReplyError("the server's content filter refused it")
    if status in (401, 403):
        # Not the server's words, which may hold a part of the key.
        refused = f"refused the key in {name}" if name else "wants a key: set api_key_env"
        return StoppedError(f"HTTP {status}: the server {refused}")
    if status == 429 and "insufficient_quota" in whole:
        return stopped(_STATUS_FAULTS[402])
    if status in _STATUS_FAULTS or status < 400:
        return stopped(_STATUS_FAULTS.get(status, "Set base_url to the address that it moved to."))
    if status in (408, 409, 429) or (status >= 500 and "image input" not in whole):
        return PassingError(f"HTTP {status}", cause)
    if status == 413 or any(
        words in whole for words in ("context length", "context size", "context_length", "too long")
    ):
        return ReplyError("the prompt is too long for the model: give its server a larger context")
    for signs, fix in _SETTINGS_FAULTS.items():
        if any(sign in whole for sign in signs):
            return stopped(fix)
    return ReplyError(f"the server refused it with HTTP {status}", cause)
