"""Asks a chat model to compare two answers, or to write a question on an image. rounds.py decides what it is asked."""

from collections.abc import Iterable, Iterator
from typing import Literal

from pydantic import field_validator

from proofboard.board.reviews import A_WINS, B_WINS, OUTCOMES, TIE
from proofboard.board.service_settings import ChatModel
from proofboard.files.canonical import digest
from proofboard.files.fields import as_text
from proofboard.observers.chat import replies
from proofboard.observers.chat.request import Chat
from proofboard.observers.chat.wording import Prompts
from proofboard.observers.contract import Observer, Replies
from proofboard.observers.usage import Usage
from proofboard.problems import ServiceError
from proofboard.queries import Observation, Query, QuestionQuery, ReviewQuery
from proofboard.reviews.images import LARGEST_SIDE, ROUGH_TOKENS, Images

_Choice = Literal["first", "second", "tie"]
_VERDICTS = {"first": A_WINS, "second": B_WINS, "tie": TIE}


def _observation(reasoning: str, *choices: _Choice) -> Observation:
    """Makes a review's observation. Its texts are the verdicts, and its score is how answer A fares in the first."""
    verdicts = [_VERDICTS[choice] for choice in choices]
    return Observation(OUTCOMES[verdicts[0]], as_text(reasoning), tuple(map(str, verdicts)))


class Comparison(replies.Form):
    reasoning: str
    better: _Choice

    def observation(self) -> Observation:
        return _observation(self.reasoning, self.better)


class VisualComparison(replies.Form):
    reasoning: str
    correctness: _Choice
    visual: _Choice

    def observation(self) -> Observation:
        return _observation(self.reasoning, self.correctness, self.visual)


class Question(replies.Form):
    question: str

    @field_validator("question")
    @classmethod
    def _not_empty(cls, text: str) -> str:
        if not as_text(text):
            raise ValueError("is empty")
        return as_text(text)

    def observation(self) -> Observation:
        return Observation(texts=(self.question,))


_FORMS: dict[str, type[replies.Form]] = {"review": Comparison, "visual-review": VisualComparison, "question": Question}
_Call = tuple[Query, list[str] | ServiceError]


def _material(query: Query) -> tuple[str, dict[str, str], tuple[str, ...]]:
    """The prompt's name, and the texts and images that the model is shown. It never learns whose an answer is."""
    match query:
        case ReviewQuery(_, question, images, first, second):
            texts = {"question": question, "first_answer": first, "second_answer": second}
            name = "visual-review" if images else "review"
            return name, texts, images
        case QuestionQuery(_, brief, images):
            return "question", {"brief": brief}, images
    raise TypeError(f"a reviewer cannot answer a {type(query).__name__}")


class Reviewer(Observer):
    """The observer for one reviewing model."""

    free = False

    def __init__(self, settings: ChatModel, prompts: Prompts, images: Images) -> None:
        self.name = self.model = settings.model
        self._images, self._chat = images, Chat(settings, prompts)
        self._recipes = {
            name: self._chat.recipe(name, form, None if name == "review" else LARGEST_SIDE)
            for name, form in _FORMS.items()
        }
        self.identity = f"{self.name}.{digest(self._recipes)[:12]}"

    def recipe(self, query: Query) -> str:
        return f"{self.name}.{self._recipes[_material(query)[0]]}"

    def estimate(self, query: Query) -> Usage:
        name, texts, images = _material(query)
        return self._chat.estimate(name, _FORMS[name], texts, ROUGH_TOKENS * len(images))

    @property
    def used(self) -> Usage:
        return self._chat.endpoint.used

    def observe(self, queries: Iterable[Query]) -> Replies:
        return (
            (call[0], reply)
            for call, reply in self._chat.endpoint.run_concurrently(self._prepare_calls(queries), self._ask)
        )

    def _prepare_calls(self, queries: Iterable[Query]) -> Iterator[_Call]:
        """Adds to each query its images as data URLs, or the failure to get them."""
        for query in queries:
            try:
                yield query, [self._images.data_url(checksum) for checksum in _material(query)[2]]
            except ServiceError as error:
                yield query, error

    def _ask(self, call: _Call) -> Observation:
        query, images = call
        if isinstance(images, ServiceError):
            raise images
        name, texts, _ = _material(query)
        return self._chat.complete(name, _FORMS[name], texts, images, self.estimate(query))
