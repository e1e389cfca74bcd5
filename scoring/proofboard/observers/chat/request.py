"""One chat request, whoever makes it: the instruction, the material as data, and the reply validated."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from proofboard.board.fields import as_text
from proofboard.board.services import ChatModel
from proofboard.observers.chat import replies
from proofboard.observers.chat.prompts import GUARD
from proofboard.observers.endpoint import Endpoint
from proofboard.observers.usage import Usage
from proofboard.problems import ReplyError
from proofboard.queries import Observation

# Verdicts that cost money must outlive edits to this code, so their keys hold this number and not a hash of it. Raise
# it only if the same prompt and material would reach the model in another form.
LAYOUT = 1

USUAL_REPLY_TOKENS = 150


@cache
def _schema(form: type[replies.Form]) -> dict[str, Any]:
    """Spelled out, since keys depend on it and pydantic's own rendering may change."""
    types: dict[str, dict[str, Any]] = {
        "reasoning": {"type": "string"},
        "score": {"type": "integer", "enum": [0, 1, 2, 3, 4, 5]},
        "met": {"type": "boolean"},
        "evidence": {"type": "array", "items": {"type": "string"}},
        "question": {"type": "string"},
        **{key: {"type": "string", "enum": ["first", "second", "tie"]} for key in ("better", "correctness", "visual")},
    }
    properties = {name: types[name] for name in form.model_fields}
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def instruction(prompt: str, form: type[replies.Form] | None) -> str:
    if form is None:
        return f"{prompt}\n\n{GUARD}"
    # Some servers ignore response_format, so the schema is stated here too.
    brief = " Keep the reasoning to a sentence or two." if "reasoning" in form.model_fields else ""
    schema = json.dumps(_schema(form))
    return f"{prompt}\n\n{GUARD}\n\nReply with one JSON object and nothing else.{brief} Its schema: {schema}"


def complete(
    endpoint: Endpoint,
    settings: ChatModel,
    prompt: str,
    text: str,
    images: Sequence[str],
    form: type[replies.Form] | None,
    estimate: Usage,
) -> Observation:
    if estimate.input_tokens > settings.max_prompt_tokens:
        raise ReplyError("the prompt is longer than max_prompt_tokens")

    parts = [{"type": "text", "text": text}, *({"type": "image_url", "image_url": {"url": url}} for url in images)]
    body: dict[str, Any] = {
        **settings.extra_body,
        "model": settings.model,
        "messages": [
            {"role": "system", "content": prompt},
            {"role": "user", "content": parts if images else text},
        ],
        settings.max_tokens_field: settings.max_tokens,
    }
    if settings.temperature is not None:
        body["temperature"] = settings.temperature
    if form and settings.response_format == "json_schema":
        schema = {"name": form.__name__.lower(), "strict": True, "schema": _schema(form)}
        body["response_format"] = {"type": "json_schema", "json_schema": schema}
    elif form and settings.response_format == "json_object":
        body["response_format"] = {"type": "json_object"}

    reply = endpoint.post("/chat/completions", body, estimate)
    replies.check_uncut(reply, f"{prompt} {text}")
    observation = replies.parse(endpoint.kept(replies.content_of(reply)), form)
    return replace(observation, model=endpoint.kept(as_text(reply.get("model"))))
