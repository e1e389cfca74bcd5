"""The citations task's class, which asks for a check of each URL in an answer and grades the answer by the results."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Self

from pydantic import Field

from proofboard.board.benchmark import Item
from proofboard.board.rows import FreeAnswer, Row
from proofboard.files.fields import Strict, is_unset
from proofboard.files.fields import Text as FreeText
from proofboard.language import tr
from proofboard.problems import Fault
from proofboard.queries import LinkCheck, LinkQuery, Query, Seen
from proofboard.tasks.baselines import NO_ANSWER, Gamer, Paragraphs, with_answers
from proofboard.tasks.blocks import Block, Decision, Decisions, Ruling, Text
from proofboard.tasks.citations.metrics import SOUND, URL_SHARES, urls_per_answer
from proofboard.tasks.citations.overview import overview_of
from proofboard.tasks.citations.revisions import BAD
from proofboard.tasks.citations.urls import find_urls, page_of, request_key
from proofboard.tasks.contract import Case, Grade, Task
from proofboard.tasks.metric import Metric
from proofboard.tasks.outcomes import Outcome

MAX_URLS = 200
_WORST_FIRST = ("hallucinated", "stale", "unknown", "live")


class CitationsOptions(Strict):
    min_citations: int = Field(
        1, ge=1, description="how many live pages a sound answer cites, not counting repeated ones, from 1 up"
    )
    max_repeats: int = Field(
        3, ge=1, description="how many of an entry's answers may cite a page before it is repeated, from 1 up"
    )
    distinct_queries: bool = Field(False, description="true if URLs that differ only after the ? are other pages")
    max_urls: int = Field(MAX_URLS, ge=1, le=1000, description="how many URLs an answer may cite, from 1 to 1,000")


class CitedAnswer(FreeAnswer):
    """An answer, with what it was before the system corrected its URLs if the team gives that."""

    unranked: ClassVar = ("first_answer",)

    first_answer: FreeText = Field("", exclude_if=is_unset, description="the answer before its URLs were corrected")


class Citations(Task[CitationsOptions, Row, CitedAnswer]):
    """Grades an answer as sound if it cites no hallucinated URL, and enough live pages that are not repeated."""

    name = "citations"
    revision = 2
    summary = "Do the URLs that an answer cites exist?"
    source = "arXiv 2604.03173"
    headline = "sound"
    prediction_format = (
        "Each row has the item's `id` and an `answer` in plain text or Markdown, with its sources as URLs that start "
        "with `http://` or `https://`. The output of DeepResearch Bench (`id`, `article`) is read as it is. "
        "`proofboard links FILE` checks the URLs before you submit. With `--correct` it has your model mend the bad "
        "ones, and adds `first_answer`, which is optional and changes no score."
    )
    has_gold, checks_links = False, True
    page, page_title = "citations", "Cited URLs"
    options_type, gold_type, prediction_type = CitationsOptions, Row, CitedAnswer

    _repeated: frozenset[str] = frozenset()
    """The pages that the entry being graded cites in too many answers."""

    def __init__(self, options: CitationsOptions, *others: Any) -> None:
        if options.min_citations > options.max_urls:
            raise Fault("is above max_urls, so no answer could be sound", "Lower it.", "min_citations")
        super().__init__(options, *others)
        self._urls_by_answer: dict[str, list[str]] = {}

    @cached_property
    def metrics(self) -> Sequence[Metric]:
        return SOUND, *URL_SHARES, urls_per_answer(self.options.max_urls)

    @property
    def statistics(self) -> Sequence[str]:
        return ["sound", "urls", *(metric.part for metric in URL_SHARES)]

    @property
    def notes(self) -> Sequence[str]:
        return [
            "These scores say whether a cited page exists, and not whether it supports the answer.",
            f"A sound answer has no hallucinated URL, and cites {self.options.min_citations:,} or more live pages. "
            f"A page does not count if more than {self.repeat_limit:,} of the entry's answers cite it. "
            f"A file with more than {self.options.max_urls:,} URLs in one answer is refused.",
        ]

    @property
    def repeat_limit(self) -> int:
        """How many of an entry's answers may cite a page before it is repeated.

        It is at most half of the items, so that one URL for everything does not pass on a small benchmark either.
        """
        return max(1, min(self.options.max_repeats, len(self.gold) // 2))

    def ask(self, item: Item, gold: Row, prediction: CitedAnswer, seen: Seen) -> Sequence[Query]:
        return [LinkQuery(url) for text in (prediction.answer, prediction.first_answer) for url in self._urls(text)]

    def for_entry(self, cases: Sequence[Case[Row, CitedAnswer]], seen: Seen) -> Self:
        """A copy of the task that knows which pages this entry repeats."""
        answers = Counter(page for case in cases for page in set(self._live_pages(case.prediction, seen).values()))
        own = copy(self)
        own._repeated = frozenset(page for page, count in answers.items() if count > self.repeat_limit)
        return own

    def grade(self, item: Item, gold: Row, prediction: CitedAnswer | None, seen: Seen) -> Grade:
        if prediction is None:
            return Grade({})
        checks, pages = self._checks(prediction.answer, seen), self._live_pages(prediction, seen)
        states = Counter[str](check.state for check in checks.values())
        enough = len(set(pages.values()) - self._repeated) >= self.options.min_citations
        states["non_resolving"] = states["hallucinated"] + states["stale"]
        statistics = {"sound": enough and not states["hallucinated"], "urls": len(checks)}
        urls = [
            {"url": url, **check.facts} | ({"repeated": True} if pages.get(url) in self._repeated else {})
            for url, check in checks.items()
        ]
        detail = {"urls": urls}
        if prediction.first_answer:
            # Only a bad URL's facts are shown, and a large board's details take much room.
            detail["first_urls"] = [
                {"url": url, **(check.facts if check.state in BAD else {"state": check.state})}
                for url, check in self._checks(prediction.first_answer, seen).items()
            ]
        return Grade(statistics | {metric.part: states[metric.part] for metric in URL_SHARES}, detail)

    def overview(self, grades: Mapping[str, Mapping[str, Grade]]) -> Mapping[str, Any]:
        return overview_of(grades) | {"min_citations": self.options.min_citations, "repeat_limit": self.repeat_limit}

    @property
    def outcomes(self) -> Sequence[Outcome]:
        return [
            Outcome("sound", tr("Sound"), "right"),
            Outcome("too-few", tr("Too few live URLs"), "wrong"),
            Outcome("hallucinated", tr("Hallucinated URL"), "wrong"),
        ]

    def outcome(self, statistics: Mapping[str, float]) -> str:
        if statistics["sound"]:
            return "sound"
        return "hallucinated" if statistics["hallucinated"] else "too-few"

    def describe_answer(
        self, case: Case[Row, CitedAnswer], detail: Mapping[str, Any], judges: Sequence[str]
    ) -> Iterator[Block]:
        """The answer, its URLs, and its first answer's bad ones. The worst come first, as a long list is cut short."""
        yield Text(tr("Answer"), case.prediction.answer)
        if urls := detail["urls"]:
            worst_first = sorted(urls, key=lambda url: _WORST_FIRST.index(url["state"]))
            yield Decisions(tr("Cited URLs"), [_url_decision(url) for url in worst_first])
        else:
            yield Text(tr("Cited URLs"), tr("It cites no URL."))
        if bad := [url for url in detail.get("first_urls", ()) if url["state"] in BAD]:
            cited = {request_key(url["url"]) for url in urls}
            notes = [tr("Still cited") if request_key(url["url"]) in cited else tr("No longer cited") for url in bad]
            rows = [replace(_url_decision(url), note=note) for url, note in zip(bad, notes, strict=True)]
            yield Decisions(tr("Bad URLs of the first answer, as the team gave it"), rows)

    def example(self, item: Item) -> dict[str, Any]:
        return {"id": item.id, "answer": "Your answer, with the full URL of each source."}

    def prediction_faults(self, prediction: CitedAnswer) -> Iterator[Fault]:
        # Refused, since any that were left unchecked would be a place to hide the bad ones.
        for name in ("answer", "first_answer"):
            if len(self._urls(getattr(prediction, name))) > self.options.max_urls:
                yield Fault(f"cites more than {self.options.max_urls:,} URLs, which is the limit", "Cite fewer.", name)

    def remark(self, answers: Sequence[tuple[Item, CitedAnswer]]) -> Iterator[tuple[str | None, Fault]]:
        pages = {item.id: {self._page(url) for url in self._urls(row.answer)} for item, row in answers}
        counts = Counter(page for cited in pages.values() for page in cited)
        least = self.options.min_citations
        if few := [key for key, cited in pages.items() if len(cited) < least]:
            message = f"{len(few):,} of {len(pages):,} answers cite too few URLs to be sound, which takes {least}"
            yield few[0], Fault(message, "Write each source in full, from http:// or https:// on.")
        own = {key: sum(counts[page] <= self.repeat_limit for page in cited) for key, cited in pages.items()}
        if same := [key for key, cited in pages.items() if own[key] < least <= len(cited)]:
            message = f"{len(same):,} of {len(pages):,} answers rest on pages that are cited all over the file"
            yield same[0], Fault(message, f"A page counts only if at most {self.repeat_limit} answers cite it.")

    def gamers(self, items: Sequence[Item], paragraphs: Paragraphs) -> Sequence[Gamer]:
        return with_answers(lambda item: {}, NO_ANSWER, judged=False)

    def _urls(self, answer: str) -> list[str]:
        if answer not in self._urls_by_answer:
            self._urls_by_answer[answer] = find_urls(answer, self.options.max_urls + 1)
        return self._urls_by_answer[answer]

    def _checks(self, answer: str, seen: Seen) -> dict[str, LinkCheck]:
        return {url: LinkCheck.of(seen[LinkQuery(url)][0]) for url in self._urls(answer)}

    def _live_pages(self, prediction: CitedAnswer, seen: Seen) -> dict[str, str]:
        """The page at which each live URL ends up after its redirects, since many addresses can lead to one page."""
        checks = self._checks(prediction.answer, seen).items()
        return {url: self._page(check.final or url) for url, check in checks if check.state == "live"}

    def _page(self, url: str) -> str:
        return page_of(url, self.options.distinct_queries)


def _url_decision(url: Mapping[str, Any]) -> Decision:
    """The item explorer's row for one URL of a grade's `detail`."""
    title, good = {
        "hallucinated": (tr("Hallucinated"), False),
        "stale": (tr("Stale"), False),
        "unknown": (tr("Unknown"), None),
        "live": (tr("Live"), True),
    }[url["state"]]
    more = ""
    if "archived" in url:
        more = tr("Archived at {url}", url=url["archived"])
    elif "last_live" in url:
        more = tr("Live on {date}", date=url["last_live"])
    elif "final" in url:
        more = tr("Redirects to {url}", url=url["final"])
    note = tr("Cited in too many answers to count") if url.get("repeated") else ""
    check = f"{tr(url.get('reason', ''))} · {url['checked']}"
    return Decision(url["url"], [Ruling(check, title, good, more)], note)
