"""From a query to a chat request, and from the reply to an observation."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

from proofboard.board.documents import Document
from proofboard.board.fields import as_text
from proofboard.board.services import ChatModel
from proofboard.board.writing import digest, to_json
from proofboard.observers.chat import replies
from proofboard.observers.chat.crops import LARGEST_SIDE, PAGE_PIXELS, PageImage, rough_image_tokens
from proofboard.observers.chat.prompts import DEFAULTS, GUARD, JUDGING
from proofboard.observers.contract import Observer, Replies
from proofboard.observers.endpoint import Endpoint
from proofboard.observers.usage import Usage, rough_tokens
from proofboard.problems import ReplyError, ServiceError
from proofboard.queries import (
    AnswerQuery,
    CriterionQuery,
    ExtractionQuery,
    Observation,
    Query,
    RecallQuery,
    RelevanceQuery,
)

# Verdicts that cost money must outlive edits to this code, so their keys hold this number and not a hash of it. Raise
# it only if the same prompt and material would reach the model in another form.
_LAYOUT = 1

_FORMS: dict[str, type[replies.Form] | None] = {
    "answer": replies.Grade,
    "relevance": replies.Grade,
    "criterion": replies.Decision,
    "extraction": replies.Evidence,
    "closed-book": None,
    "article": None,
}
_USUAL_REPLY_TOKENS = 150


def _material(query: Query) -> tuple[str, dict[str, str]]:
    """The prompt's name, and what the model is shown."""
    match query:
        case AnswerQuery(question, gold, answer):
            return "answer", {"question": question, "gold_answer": gold, "answer": answer}
        case RelevanceQuery(question, statement):
            return "relevance", {"question": question, "statement": statement}
        case CriterionQuery(question, gold, criterion, answer):
            # The criterion comes last, so that a server's prompt cache serves the rest for all of an item's criteria.
            return "criterion", {
                "question": question,
                "reference_answer": gold,
                "answer": answer,
                "criterion": criterion,
            }
        case RecallQuery(question, form):
            return "closed-book" if form == "answer" else "article", {"question": question}
        case ExtractionQuery(question, article):
            return "extraction", {"question": question, "article": article}
    raise TypeError(f"a chat model cannot answer a {type(query).__name__}")


@cache
def _schema(form: type[replies.Form]) -> dict[str, Any]:
    """Spelled out, since keys depend on it and pydantic's own rendering may change."""
    types: dict[str, dict[str, Any]] = {
        "reasoning": {"type": "string"},
        "score": {"type": "integer", "enum": [0, 1, 2, 3, 4, 5]},
        "met": {"type": "boolean"},
        "evidence": {"type": "array", "items": {"type": "string"}},
    }
    properties = {name: types[name] for name in form.model_fields}
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _instruction(prompt: str, form: type[replies.Form] | None) -> str:
    if form is None:
        return f"{prompt}\n\n{GUARD}"
    # Some servers ignore response_format, so the schema is stated here too.
    brief = " Keep the reasoning to a sentence or two." if "reasoning" in form.model_fields else ""
    schema = json.dumps(_schema(form))
    return f"{prompt}\n\n{GUARD}\n\nReply with one JSON object and nothing else.{brief} Its schema: {schema}"


@dataclass(frozen=True)
class _Call:
    query: Query
    image: str | ServiceError | None


class ChatObserver(Observer):
    free = False
    summary = "A language model. It understands paraphrase, but can err, and may favour models of its own family."

    def __init__(self, settings: ChatModel, prompts: Mapping[str, str], documents: Mapping[str, Document]) -> None:
        self.name = self.model = settings.model
        self._settings, self._documents, self._endpoint = settings, documents, Endpoint(settings)
        self.own_prompts = {name: prompts[name] for name in JUDGING if prompts[name] != DEFAULTS[name]}
        self._instructions = {name: _instruction(prompts[name], form) for name, form in _FORMS.items()}
        # The address, the limits and the price are left out: moving a model to another server asks nothing again.
        shared = [_LAYOUT, settings.model, settings.temperature, settings.extra_body]
        self._recipes = {
            name: digest([*shared, text, [PAGE_PIXELS, LARGEST_SIDE] if name == "relevance" else None])[:12]
            for name, text in self._instructions.items()
        }
        self.identity = f"{self.name}.{digest([self._recipes[name] for name in JUDGING])[:12]}"

    def recipe(self, query: Query) -> str:
        return f"{self.name}.{self._recipes[_material(query)[0]]}"

    def estimate(self, query: Query) -> Usage:
        name, material = _material(query)
        tokens = rough_tokens(self._instructions[name] + to_json(material))
        tokens += rough_image_tokens(query.box) if isinstance(query, RelevanceQuery) else 0
        return Usage.of_call(self._settings.price, tokens, min(_USUAL_REPLY_TOKENS, self._settings.max_tokens))

    @property
    def used(self) -> Usage:
        return self._endpoint.used

    def observe(self, queries: Iterable[Query]) -> Replies:
        return ((call.query, reply) for call, reply in self._endpoint.each(self._calls(queries), self._ask))

    def _calls(self, queries: Iterable[Query]) -> Iterator[_Call]:
        """Crops are made here, in the caller's thread and one at a time, which also bounds their memory."""
        names = {document.checksum: name for name, document in self._documents.items()}

        @lru_cache(maxsize=1)
        def page(checksum: str, number: int) -> PageImage:
            return PageImage.render(self._documents[names[checksum]].file(), number, names[checksum])

        for query in queries:
            image: str | ServiceError | None = None
            if isinstance(query, RelevanceQuery):
                try:
                    image = page(query.document, query.page).data_url(query.box)
                except ServiceError as error:
                    image = error
            yield _Call(query, image)

    def _ask(self, call: _Call) -> Observation:
        if isinstance(call.image, ServiceError):
            raise call.image
        settings, (name, material) = self._settings, _material(call.query)
        estimate, form, text = self.estimate(call.query), _FORMS[name], to_json(material)
        if estimate.input_tokens > settings.max_prompt_tokens:
            raise ReplyError("the prompt is longer than max_prompt_tokens")

        parts = [{"type": "text", "text": text}, {"type": "image_url", "image_url": {"url": call.image}}]
        body: dict[str, Any] = {
            **settings.extra_body,
            "model": settings.model,
            "messages": [
                {"role": "system", "content": self._instructions[name]},
                {"role": "user", "content": parts if call.image else text},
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

        reply = self._endpoint.post("/chat/completions", body, estimate)
        replies.check_uncut(reply, f"{self._instructions[name]} {text}")
        observation = replies.parse(self._endpoint.kept(replies.content_of(reply)), form)
        return replace(observation, model=self._endpoint.kept(as_text(reply.get("model"))))
