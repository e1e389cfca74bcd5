"""The settings of what is reached over the OpenAI protocol: judges, probed models and embeddings.

They are parts of benchmark.yaml, whose other keys are in settings.py. observers/endpoint.py makes the calls.
"""

import json
import re
from contextlib import suppress
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from proofboard.files.fields import Keyword, Line, Strict, WebAddress, as_text
from proofboard.problems import Fault


def _variable_name(text: str) -> str:
    # The value is not repeated, since the likeliest mistake is to have pasted the key itself.
    if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", text):
        raise Fault("is not the name of a variable, in capitals", "Name the variable, as JUDGE_API_KEY; never the key.")
    return text


def _base_url(text: str) -> str:
    parts = urlsplit(text)
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise Fault("holds a password or a query", "Give the plain address, and a key through api_key_env.")
    return text.rstrip("/").removesuffix("/chat/completions").removesuffix("/embeddings")


def _parse_scalars(value: Any) -> Any:
    """Turns the texts in a value that spell JSON into what they spell.

    Settings files keep scalars as text, and a server wants its numbers and booleans as such.
    """
    if isinstance(value, dict):
        return {key: _parse_scalars(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_parse_scalars(each) for each in value]
    with suppress(ValueError, TypeError, RecursionError):
        typed = json.loads(value.lower() if value in ("True", "TRUE", "False", "FALSE") else value)
        json.dumps(typed, allow_nan=False)
        return typed
    return value


class Price(Strict):
    input: float = Field(ge=0, description="dollars for a million tokens sent")
    output: float = Field(0, ge=0, description="dollars for a million tokens received")


class Service(Strict):
    """An endpoint, with its key, its limits and its price."""

    base_url: Annotated[WebAddress, AfterValidator(_base_url)] = Field(
        description="the endpoint's address, such as https://HOST/v1"
    )
    api_key_env: Annotated[Line, AfterValidator(_variable_name)] | None = Field(
        None, description="the name of the environment variable that holds the key; by default, no key"
    )
    concurrency: int = Field(8, ge=1, le=256, description="how many calls may be under way at once, from 1 to 256")
    timeout: float = Field(120, gt=0, description="the seconds that one call may take, to its last byte")
    price: Price | None = Field(None, description="dollars for a million tokens, as {input: 0.4, output: 1.6}")


class ChatModel(Service):
    """A chat model at an endpoint, and how requests to it are made."""

    model: Line = Field(description="the model's name at that endpoint")
    temperature: Annotated[
        Annotated[float, Field(ge=0)] | None,
        BeforeValidator(lambda value: None if value is None or as_text(value).lower() == "none" else value),
    ] = Field(0, description="a number, or none to send no temperature; if unset, none where the server refuses one")
    max_tokens: int = Field(
        8192, ge=1, description="the most tokens of a reply and its reasoning; if unset, fitted to the server"
    )
    max_prompt_tokens: int = Field(
        100_000, ge=1, description="the estimated size past which a prompt is not sent, and counts as a failure"
    )
    max_tokens_field: Annotated[Literal["max_tokens", "max_completion_tokens"], Keyword] = Field(
        "max_tokens", description="the name under which the server takes that limit, found out if unset"
    )
    response_format: Annotated[Literal["json_schema", "json_object", "none"], Keyword] = Field(
        "json_schema", description="how the server is asked for JSON, found out if unset"
    )
    extra_body: Annotated[dict[str, Any], AfterValidator(_parse_scalars)] = Field(
        {}, description="further fields for each request, such as {reasoning_effort: low}"
    )


class ChatJudgeSettings(ChatModel):
    kind: Annotated[Literal["chat"], Keyword] = Field(description="lexical or chat")


class LexicalJudgeSettings(Strict):
    kind: Annotated[Literal["lexical"], Keyword] = Field(description="lexical or chat")


def _judge(value: Any) -> ChatJudgeSettings | LexicalJudgeSettings:
    """Validates a judge's settings with the class for its `kind`.

    The class is chosen here, since pydantic's own choice would put the kind into the name of each faulty field.
    """
    settings = value if isinstance(value, dict) else {"kind": value}
    kind = as_text(settings.get("kind")).lower()
    if kind not in ("lexical", "chat"):
        raise Fault("has no known kind", "Give kind: lexical, or kind: chat with a model and a base_url.")
    return (ChatJudgeSettings if kind == "chat" else LexicalJudgeSettings).model_validate(settings)


_Judge = ChatJudgeSettings | LexicalJudgeSettings
JudgeSettings = Annotated[_Judge, PlainValidator(_judge, json_schema_input_type=_Judge)]
