"""Validates a chat model's reply, and turns it into an observation.

Whatever is not plainly the reply that was asked for is a failure, and never a score.
"""

import json
import re
from abc import abstractmethod
from contextlib import suppress
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from proofboard.files.canonical import to_json
from proofboard.files.fields import as_text
from proofboard.problems import ReplyError, ServiceError, quoted
from proofboard.queries import TOP_SCORE, Observation
from proofboard.tasks.thoughts import ends_of_thought, without_thoughts

_FENCED = re.compile(r"(?:```|~~~)[`~]*+[ \t]*+(?:json[5c]?)?(.*[^`~])[`~]{3,}", re.DOTALL | re.IGNORECASE)
_SMALLEST_CUT = 1024
_TEXT_PARTS = ("text", "output_text")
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
    """Takes the text from a chat completion. Raises if the model refused, was cut off or said nothing."""
    try:
        choice = reply["choices"][0]
        content, refusal = choice["message"].get("content"), choice["message"].get("refusal")
    except (KeyError, IndexError, TypeError, AttributeError):
        raise ServiceError("the server's reply is not a chat completion") from None
    if choice.get("finish_reason") == "error" or choice.get("error"):
        raise ServiceError("the server failed in the middle of a reply")
    listed = content if isinstance(content, list) else [content]
    parts = [part if isinstance(part, dict) else {"text": part} for part in listed]
    refused = refusal or any(part.get("type") == "refusal" for part in parts)
    if refused or choice.get("finish_reason") == "content_filter":
        raise ReplyError("the model refused")
    if choice.get("finish_reason") == "length":
        raise ReplyError("the reply was cut off: raise max_tokens")
    said = [part.get("text") for part in parts if part.get("type", "text") in _TEXT_PARTS and not part.get("thought")]
    text = "".join(each for each in said if isinstance(each, str)).strip()
    if not text:
        raise ReplyError("the reply was empty")
    return text


def parse(content: str, form: type[Form] | None, shown: str) -> Observation:
    """Reads a reply's text as the JSON of `form`, or as free text if there is no form.

    The whole reply, but for the model's thought, must be the JSON, and not a quote of what it was `shown`. Searching
    prose for some JSON would find any verdict that an answer planted.
    """
    if form is None:
        if not (text := as_text(without_thoughts(content))):
            raise ReplyError("the reply was empty")
        return Observation(texts=(text,))
    starts = [0]
    if ends := ends_of_thought(content):
        # A thought ends at the first tag, unless the model has been shown one that it could quote.
        starts.append(ends[-1] if ends_of_thought(shown) else ends[0])
    for start in starts:
        rest = content[start:].strip()
        if fenced := _FENCED.fullmatch(rest):
            rest = fenced[1]
        with suppress(ValueError, RecursionError):
            value = json.loads(rest, object_pairs_hook=_without_repeated_keys, strict=False)
            if isinstance(value, dict) and isinstance(value.get("score"), bool):
                raise ValueError("true is no score")
            observation = form.model_validate(value).observation()
            if _letters(rest) in _letters(shown + to_json(shown)):
                raise ReplyError("the reply repeats a verdict that is written in the material")
            return observation
    raise ReplyError(_NOT_JSON, f"{_NOT_JSON}, but {quoted(content)}")


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text).casefold()


def _without_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return dict(pairs)


def check_uncut(reply: dict[str, Any], prompt: str) -> None:
    """Raises `ReplyError` if the server has read too few tokens for the whole prompt.

    Ollama cuts a prompt to its context without a word, and only that count gives it away.
    """
    usage = reply.get("usage")
    read = usage.get("prompt_tokens") if isinstance(usage, dict) else None
    if not isinstance(read, int) or read < _SMALLEST_CUT:
        return
    # No tokeniser needs fewer tokens than there are words, or than a quarter of the Chinese characters.
    words = sum(any(map(str.isalnum, word)) for word in prompt.split())
    if read < max(words, len(re.findall(r"[\u3400-\u9fff]", prompt)) // 4):
        raise ReplyError("the server cut the prompt, and read fewer tokens than it has words: give it a larger context")
