"""Asks a model to rewrite an answer without its bad URLs: the query, the prompt, and two ways to reach a model.

The loop that asks, and that decides whether a revision is taken, is in teams/link_corrections.py.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from proofboard.board.service_settings import ChatModel
from proofboard.files.canonical import to_json
from proofboard.observers.chat import replies
from proofboard.observers.chat.request import Chat
from proofboard.observers.chat.wording import Prompts, Wording
from proofboard.observers.contract import Observer, Replies
from proofboard.observers.usage import Usage, rough_tokens
from proofboard.problems import ReplyError, ServiceError, quoted
from proofboard.queries import Observation, Query

PROMPT = (
    "You answered a question, and every URL in your answer has since been checked. Those under bad_urls lead to no "
    "page. A hallucinated one was never archived, so it probably never existed. A stale one is gone, and may come with "
    "an archived copy, which you may cite instead.\n\n"
    "Replace each bad URL with one that you know to exist and to support the same statement. If you know of none, "
    "remove the citation, and do not guess. Leave every other URL, the wording, the language and the layout as they "
    "are.\n\n"
    "Reply with the whole revised answer, from its first word to its last, and with nothing else: no preface, no list "
    "of changes, no JSON and no code fence around it."
)
_PROMPTS = Prompts(Wording.current(), {})
_ROOM_FOR_A_REPORT: dict[str, Any] = {"max_tokens": 32_768, "timeout": 600}
"""In place of a judge's defaults, as the reply is a whole answer."""


@dataclass(frozen=True)
class RevisionQuery(Query):
    """For the model that wrote an answer: write it again without these URLs. The reply's text is the new answer."""

    question: str
    answer: str
    bad_urls: tuple[tuple[str, str, str], ...]
    """Each URL with its state, and its archived copy or ""."""


def _material(query: Query) -> dict[str, Any]:
    assert isinstance(query, RevisionQuery)
    bad = [{"url": url, "state": state} | ({"archived": copy} if copy else {}) for url, state, copy in query.bad_urls]
    return {"question": query.question, "answer": query.answer, "bad_urls": bad}


class ChatReviser(Observer):
    """A model at an OpenAI-compatible endpoint that revises answers."""

    free = False

    def __init__(self, settings: ChatModel) -> None:
        given = settings.model_fields_set
        defaults = {name: value for name, value in _ROOM_FOR_A_REPORT.items() if name not in given}
        # They stay unset, so that `Chat` asks for less room where a server refuses that much.
        self._chat = Chat(ChatModel.model_construct(given, **vars(settings) | defaults), _PROMPTS)
        self.name = self.model = settings.model
        self.identity = f"{self.name}.{self._chat.recipe(PROMPT, None, None)}"

    def estimate(self, query: Query) -> Usage:
        material = _material(query)
        return self._chat.estimate(PROMPT, None, material, reply_tokens=rough_tokens(material["answer"]))

    @property
    def used(self) -> Usage:
        return self._chat.endpoint.used

    def observe(self, queries: Iterable[Query]) -> Replies:
        return self._chat.endpoint.run_concurrently(queries, self._ask)

    def _ask(self, query: Query) -> Observation:
        return self._chat.complete(PROMPT, None, _material(query), [], self.estimate(query))


class FunctionReviser(Observer):
    """A caller's own function from a prompt to a reply. It is called in the caller's thread."""

    name = identity = "the model"
    free = False

    def __init__(self, ask: Callable[[str], str]) -> None:
        self._ask = ask

    def observe(self, queries: Iterable[Query]) -> Replies:
        return ((query, self._reply(query)) for query in queries)

    def _reply(self, query: Query) -> Observation | ServiceError:
        try:
            text = self._ask(f"{_PROMPTS.instruction(PROMPT, None)}\n\n{to_json(_material(query))}")
        except Exception as error:
            return ServiceError(f"the model raised {type(error).__name__}: {error}")
        if not isinstance(text, str):
            return ReplyError(f"the model returned {quoted(text)}, and not a str")
        try:
            return replies.parse(text, None, "")
        except ReplyError as error:
            return error
