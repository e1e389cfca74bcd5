"""Answers queries with a chat model: picks each query's prompt, material and form of reply. request.py sends them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count
from typing import Any

from proofboard.board.documents.document import Document
from proofboard.board.service_settings import ChatModel
from proofboard.files.canonical import digest
from proofboard.observers.chat import replies
from proofboard.observers.chat.crops import LARGEST_SIDE, PAGE_PIXELS, RenderedPage, rough_image_tokens
from proofboard.observers.chat.prompts import JUDGING
from proofboard.observers.chat.request import Chat
from proofboard.observers.chat.wording import Prompts
from proofboard.observers.contract import Observer, Replies
from proofboard.observers.usage import Usage
from proofboard.problems import ServiceError
from proofboard.queries import (
    AnswerQuery,
    CriterionQuery,
    Crop,
    ExtractionQuery,
    JudgeQuery,
    Observation,
    Query,
    ReadingQuery,
    RecallQuery,
    RelevanceQuery,
    SupportQuery,
)

NO_PAGE = "a clue's page cannot be shown, for lack of its document or of a font"
"""What is said of that under a seal, where the page's name would give the gold's evidence away."""

_FORMS: dict[str, type[replies.Form] | None] = {
    "answer": replies.Grade,
    "relevance": replies.Grade,
    "criterion": replies.Decision,
    "extraction": replies.Evidence,
    "support": replies.Decision,
    "short-reading": None,
    "full-reading": None,
    "closed-book": None,
    "article": None,
}


def _form(name: str) -> type[replies.Form] | None:
    """The form of reply that a prompt asks for, or None for free text. A task's own prompt asks for a grade."""
    return _FORMS.get(name, replies.Grade)


def _task_prompts(kind: type[JudgeQuery]) -> list[str]:
    """Lists the prompts of all subclasses of a type of query, which are those that tasks have brought."""
    return [prompt for each in kind.__subclasses__() for prompt in (each.prompt, *_task_prompts(each)) if prompt]


def _material(query: Query) -> tuple[str, dict[str, Any]]:
    """The prompt's name, or a task's own prompt, and what the model is shown."""
    match query:
        case AnswerQuery(question, gold, answer):
            return "answer", {"question": question, "gold_answer": gold, "answer": answer}
        case RelevanceQuery(question, statement):
            return "relevance", {"question": question, "statement": statement}
        case SupportQuery(question, _, criterion, clues):
            return "support", {"question": question, "clues": clues, "criterion": criterion}
        case CriterionQuery(question, gold, criterion, answer):
            # The criterion comes last, so that a server's prompt cache serves the rest for all of an item's criteria.
            return "criterion", {
                "question": question,
                "reference_answer": gold,
                "answer": answer,
                "criterion": criterion,
            }
        case RecallQuery(question, form):
            name = "closed-book" if form == "answer" else "article"
            return name, {"question": question}
        case ReadingQuery(question, form, choices, clues):
            images = count(1)
            shown = [clue if isinstance(clue, str) else f"(image {next(images)})" for clue in clues]
            material = {"clues": shown, "question": question, "choices": choices}
            return f"{form}-reading", {name: value for name, value in material.items() if value}
        case ExtractionQuery(question, article):
            return "extraction", {"question": question, "article": article}
        case JudgeQuery(prompt=prompt) if prompt:
            return prompt, vars(query)
    raise TypeError(f"a chat model cannot answer a {type(query).__name__}")


def _crops(query: Query) -> list[Crop]:
    """The parts of pages that the model is shown."""
    if isinstance(query, RelevanceQuery):
        return [Crop(query.document, query.page, query.box)]
    return [clue for clue in query.clues if isinstance(clue, Crop)] if isinstance(query, ReadingQuery) else []


@dataclass(frozen=True)
class _Call:
    """A query with its crops as data URLs, or with the failure to make one of them."""

    query: Query
    images: list[str] | ServiceError


class ChatObserver(Observer):
    """A language model that judges answers, answers from memory or from clues, or extracts evidence."""

    free = False
    summary = "A language model. It understands paraphrase, but can err, and may favour models of its own family."

    def __init__(self, settings: ChatModel, prompts: Prompts, documents: Mapping[str, Document]) -> None:
        self.name = self.model = settings.model
        self._documents, self._chat = documents, Chat(settings, prompts)
        self.own_prompts = {name: prompts.own[name] for name in JUDGING if name in prompts.own}
        sizes = {name: [PAGE_PIXELS, LARGEST_SIDE] for name in ("relevance", "short-reading", "full-reading")}
        self._recipe = cache(lambda name: self._chat.recipe(name, _form(name), sizes.get(name)))
        self.identity = f"{self.name}.{digest(list(map(self._recipe, JUDGING)))[:12]}"

    def recipe(self, query: Query) -> str:
        return f"{self.name}.{self._recipe(_material(query)[0])}"

    @property
    def recipes(self) -> set[str]:
        """Every recipe that its verdicts can be stored under, with the prompts of the tasks that are loaded."""
        return {f"{self.name}.{self._recipe(name)}" for name in (*JUDGING, *_task_prompts(JudgeQuery))}

    def estimate(self, query: Query) -> Usage:
        name, material = _material(query)
        image_tokens = sum(rough_image_tokens(crop.box) for crop in _crops(query))
        return self._chat.estimate(name, _form(name), material, image_tokens)

    @property
    def used(self) -> Usage:
        return self._chat.endpoint.used

    def observe(self, queries: Iterable[Query]) -> Replies:
        return (
            (call.query, reply)
            for call, reply in self._chat.endpoint.run_concurrently(self._prepare_calls(queries), self._ask)
        )

    def _prepare_calls(self, queries: Iterable[Query]) -> Iterator[_Call]:
        """Adds each query's crops. They are made one at a time in the caller's thread, which bounds their memory."""
        names = {document.checksum: name for name, document in self._documents.items()}

        @lru_cache(maxsize=1)
        def page(checksum: str, number: int) -> RenderedPage:
            return RenderedPage.render(self._documents[names[checksum]], number, names[checksum])

        # The readings of one item come together, and share most of their crops.
        @lru_cache(maxsize=16)
        def image(crop: Crop) -> str:
            return page(crop.document, crop.page).data_url(crop.box, crop.masks)

        for query in queries:
            try:
                call = _Call(query, list(map(image, _crops(query))))
            except ServiceError as error:
                call = _Call(query, ServiceError(NO_PAGE, str(error)) if isinstance(query, ReadingQuery) else error)
            yield call

    def _ask(self, call: _Call) -> Observation:
        if isinstance(call.images, ServiceError):
            raise call.images
        name, material = _material(call.query)
        return self._chat.complete(name, _form(name), material, call.images, self.estimate(call.query))
