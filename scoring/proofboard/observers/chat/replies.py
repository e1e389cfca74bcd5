"""A model's reply, validated. Whatever is not plainly the reply that was asked for is a failure, and never a score."""

import json
import re
from abc import abstractmethod
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from proofboard.board.fields import as_text
from proofboard.problems import ReplyError, ServiceError, quoted
from proofboard.queries import TOP_SCORE, Observation

_FENCED = re.compile(r"```(?:json)?(.*)```", re.DOTALL)
_SMALLEST_CONTEXT = 2048
_NOT_JSON = "the reply was not the JSON that was asked for"


class Form(BaseModel):
    """The JSON that a model is asked for. Reasoning comes first, so that the verdict can follow from it."""

    model_config = ConfigDict(extra="forbid", strict=True)

    @abstractmethod
    def observation(self) -> Observation: ...


class Grade(Form):
    reasoning: str
    score: Literal[0, 1, 2, 3, 4, 5]

    def observation(self) -> Observation:
        return Observation(self.score, as_text(self.reasoning))


class Decision(Form):
    reasoning: str
    met: bool

    def observation(self) -> Observation:
        return Observation(TOP_SCORE * self.met, as_text(self.reasoning))


class Evidence(Form):
    evidence: list[str]

    def observation(self) -> Observation:
        return Observation(texts=tuple(filter(None, map(as_text, self.evidence))))


def content_of(reply: dict[str, Any]) -> str:
    try:
        choice = reply["choices"][0]
        content, refusal = choice["message"].get("content"), choice["message"].get("refusal")
    except (KeyError, IndexError, TypeError, AttributeError):
        raise ServiceError("the server's reply is not a chat completion") from None
    if choice.get("finish_reason") == "error" or choice.get("error"):
        raise ServiceError("the server failed in the middle of a reply")
    if refusal or choice.get("finish_reason") == "content_filter":
        raise ReplyError("the model refused")
    if choice.get("finish_reason") == "length":
        raise ReplyError("the reply was cut off: raise max_tokens")
    text = content.strip() if isinstance(content, str) else ""
    # Up to the first end of thought only: a later one could be quoted from the answer, with a verdict behind it.
    text = text.partition("</think>")[2].strip() if text.startswith("<think>") else text
    if not text:
        raise ReplyError("the reply was empty")
    return text


def parse(content: str, form: type[Form] | None) -> Observation:
    """The whole reply must be the JSON. Searching prose for some would find any verdict that an answer planted."""
    if form is None:
        return Observation(texts=(as_text(content),))
    try:
        value = json.loads(
            fenced[1] if (fenced := _FENCED.fullmatch(content)) else content, object_pairs_hook=_once, strict=False
        )
        if isinstance(value, dict) and isinstance(value.get("score"), bool):
            raise ValueError("true is no score")
        return form.model_validate(value).observation()
    except (ValueError, RecursionError):
        raise ReplyError(_NOT_JSON, f"{_NOT_JSON}, but {quoted(content)}") from None


def _once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return dict(pairs)


def check_uncut(reply: dict[str, Any], prompt: str) -> None:
    """Ollama cuts a prompt to its context without a word. The count of tokens that it read gives that away."""
    read = usage.get("prompt_tokens") if isinstance(usage := reply.get("usage"), dict) else None
    if not isinstance(read, int) or read < _SMALLEST_CONTEXT // 2:
        return
    # No tokeniser needs fewer tokens than there are words, or than half the Chinese characters.
    least = len(prompt.split()) + len(re.findall(r"[\u3400-\u9fff]", prompt)) // 2
    fills_a_context = read >= _SMALLEST_CONTEXT - 1 and 1 in (read.bit_count(), (read + 1).bit_count())
    if read < least or (fills_a_context and len(prompt) / 4 > read):
        raise ReplyError("the server cut the prompt short to fit its context: give it a larger one")
