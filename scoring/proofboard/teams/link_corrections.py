"""The loop in which a model mends its own bad URLs, behind `proofboard links --correct` and `proofboard.correct_links`.

Each check and each revision is an observation. The loop is replayed over those that there are, and says which it needs
next, so a run that was cut short goes on where it stopped. answer_files.py reads and writes the files.
"""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, Literal

from rapidfuzz.distance import LCSseq

from proofboard.board.service_settings import ChatModel
from proofboard.files.fields import as_text
from proofboard.files.validation import validated
from proofboard.observers.budget import Budget
from proofboard.observers.contract import Observer
from proofboard.observers.links.observer import LinkObserver
from proofboard.observers.links.reviser import ChatReviser, FunctionReviser, RevisionQuery
from proofboard.observers.links.settings import LinkSettings
from proofboard.observers.runner import Runner
from proofboard.observers.store import Store
from proofboard.observers.usage import Usage
from proofboard.queries import LinkCheck, LinkQuery, Query, Seen
from proofboard.tasks.citations.revisions import BAD, url_changes
from proofboard.tasks.citations.task import MAX_URLS
from proofboard.tasks.citations.urls import find_urls
from proofboard.tasks.keywords import words_of
from proofboard.tasks.thoughts import without_thoughts
from proofboard.teams.links import Link, limited_urls

MOST_REVISIONS = 3

Stop = Literal["no-bad-urls", "unchanged", "out-of-revisions", "rejected", "incomplete"]

_URL = re.compile(r"https?://[!-~]*", re.IGNORECASE)
_FENCED = re.compile(r"(?:[^\n]{0,200}[:：]\s*)?```(?:markdown|md|text)?[ \t]*\n(.*)\n```", re.DOTALL | re.IGNORECASE)
_CITATION = re.compile(r"\[[^][]{0,200}\](?=\(http)|^[ \t]*(?:[-*•]|\[?\d+[].)]).{0,100}?https?://.*", re.MULTILINE)
"""The label of a link, or a short line of a list of references."""
_FEW_WORDS = 4


@dataclass(frozen=True)
class Correction:
    """How far the loop has brought one answer."""

    answer: str
    """The last revision whose URLs were all checked, or else the first answer as it was given."""
    first_answer: str
    stop: Stop = "incomplete"
    reason: str = ""
    """Why a revision was rejected, or why the loop is incomplete."""
    revisions: int = 0
    links: Sequence[Link] = ()
    first_links: Sequence[Link] = ()
    """Both are empty until every URL of the first answer is checked."""
    waits_for: Sequence[Query] = field(default=(), repr=False)

    @property
    def counts(self) -> Counter[str]:
        """The URLs before and after, and the bad ones that were kept, replaced and dropped."""
        return url_changes(*({link.url: str(link.state) for link in each} for each in (self.first_links, self.links)))


class Corrector:
    """Runs the loop on any number of answers at once, with one model and one link checker."""

    def __init__(self, reviser: Observer, checker: Observer, max_urls: int = MAX_URLS) -> None:
        self._reviser, self._checker, self._max_urls = reviser, checker, max_urls
        self._urls = cache(lambda text: find_urls(text, max_urls + 1))

    def correct(self, answers: Sequence[tuple[str, str]], runner: Runner) -> list[Correction]:
        """Takes each question's answer as far as the runner gets replies. No answer may be past `max_urls`."""
        corrections = [Correction(answer, answer) for _, answer in answers]

        def ask(seen: Seen) -> Iterator[Query]:
            for at, (question, answer) in enumerate(answers):
                if corrections[at].stop == "incomplete":
                    corrections[at] = self._replay(question, answer, seen)
                    yield from corrections[at].waits_for

        def observers(query: Query) -> list[Observer]:
            return [self._checker if isinstance(query, LinkQuery) else self._reviser]

        # Whoever runs this again wants another try, and there is no maintainer to unblock a query.
        runner.unblock()
        with runner.batch():
            runner.available_replies("Correcting", ask, observers, seal=None)
        reason = "; ".join(runner.unanswered)
        return [replace(each, reason=reason) if each.waits_for else each for each in corrections]

    def most_usage(self, answers: Sequence[tuple[str, str]], corrections: Sequence[Correction]) -> Usage:
        """What the model would take if each unfinished answer needed all the revisions that it has left."""
        usage = Usage()
        for (question, _), each in zip(answers, corrections, strict=True):
            if each.waits_for:
                call = self._reviser.estimate(RevisionQuery(question, _bare(each.answer), _bad_urls(each.links)))
                usage = sum([call] * (MOST_REVISIONS - each.revisions), usage)
        return usage

    def _replay(self, question: str, first: str, seen: Seen) -> Correction:
        """Runs the loop on one answer until it stops, or until it needs a reply that is not among those `seen`."""
        state, text = Correction(first, first), _bare(first)
        for revisions in range(MOST_REVISIONS + 1):
            checks = [LinkQuery(url) for url in self._urls(text)]
            if unmade := [check for check in checks if check not in seen]:
                return replace(state, waits_for=unmade)
            links = [Link.of(check.url, LinkCheck.of(seen[check][0])) for check in checks]
            if revisions:
                state = replace(state, answer=text, links=links, revisions=revisions)
            else:
                state = replace(state, links=links, first_links=links)
            query = RevisionQuery(question, text, _bad_urls(links))
            if not query.bad_urls:
                return replace(state, stop="no-bad-urls")
            if revisions == MOST_REVISIONS:
                break
            if query not in seen:
                return replace(state, waits_for=[query])
            text = _unfenced(seen[query][0].texts[0], query.answer)
            if text.split() == query.answer.split():
                return replace(state, stop="unchanged")
            if fault := self._fault(text, _bare(first)):
                return replace(state, stop="rejected", reason=fault)
        return replace(state, stop="out-of-revisions")

    def _fault(self, revision: str, first: str) -> str | None:
        """Why a reply must not take the answer's place."""
        if len(self._urls(revision)) > self._max_urls:
            return f"the revision cites more than {self._max_urls:,} URLs"
        if '"bad_urls"' in revision and '"bad_urls"' not in first:
            return "the reply repeats the request"
        if revision.startswith("{") and revision.endswith("}") and not first.startswith("{"):
            return "the reply is a JSON object"
        return None if _keeps_the_text(revision, first) else "the reply does not keep the answer's text"


def correct_text(
    question: str,
    answer: str,
    model: Callable[[str], str] | Mapping[str, Any],
    max_urls: int = MAX_URLS,
    **settings: Any,
) -> Correction:
    """Runs the loop on one answer, and stores nothing. `settings` are the link checker's."""
    for name, text in ("question", question), ("answer", answer):
        if not isinstance(text, str):
            raise TypeError(f"expected the {name} as a str, not {type(text).__name__}")
    if not (callable(model) or isinstance(model, Mapping)):
        raise TypeError('expected the model as a function of a prompt, or as {"model": ..., "base_url": ...}')
    limited_urls(_bare(answer), max_urls)
    reviser = FunctionReviser(model) if callable(model) else ChatReviser(validated(ChatModel, dict(model)))
    corrector = Corrector(reviser, LinkObserver("text", 1, settings=LinkSettings.read(**settings)), max_urls)
    (correction,) = corrector.correct([(as_text(question), answer)], Runner(Store(Path(os.devnull), False), Budget()))
    return correction


def _bare(answer: str) -> str:
    """An answer as a board reads it."""
    return without_thoughts(as_text(answer))


def _keeps_the_text(revision: str, first: str) -> bool:
    """Whether a reply has half of an answer's words in their order, not counting its links and its references.

    One that brings a new URL is no refusal, so it may have any words, if there are half as many.
    """
    old, new, prose = (words_of(_URL.sub("", text)) for text in (first, revision, _CITATION.sub("", first)))
    wanted = prose if len(prose) > _FEW_WORDS else old
    if set(find_urls(revision)) - set(find_urls(first)):
        return 2 * len(new) >= len(wanted)
    if len(old) <= _FEW_WORDS:
        # So few words could all be in a refusal too.
        return bool(new or _URL.search(revision)) and set(new) <= set(old)
    return 2 * LCSseq.similarity(wanted, new) >= len(wanted)


def _bad_urls(links: Sequence[Link]) -> tuple[tuple[str, str, str], ...]:
    return tuple((link.url, str(link.state), link.archived or "") for link in links if link.state in BAD)


def _unfenced(reply: str, answer: str) -> str:
    """A reply without the code fence that the model has put around all of it, and any line that announces it."""
    fenced = _FENCED.fullmatch(reply)
    return fenced[1].strip() if fenced and "```" not in answer else reply
