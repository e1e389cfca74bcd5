"""The task `rubric`: judges decide which weighted criteria a free answer meets, and the weights give its score."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field, field_validator, model_validator

from proofboard.board.benchmark import Item
from proofboard.board.context import Clues
from proofboard.board.rows import FreeAnswer, Row, folded
from proofboard.board.settings import BenchmarkSettings
from proofboard.files.fields import Line, Listed, Strict, Text, as_list, as_text, is_unset
from proofboard.language import tr
from proofboard.problems import Fault, quoted
from proofboard.queries import MAX_KEY_WORDS, PASS, CriterionQuery, Query, Seen, Shown
from proofboard.tasks import blocks
from proofboard.tasks.baselines import NO_ANSWER, Gamer, Paragraphs, commonest, pasting, with_answers, words
from proofboard.tasks.contract import Case, Grade, Task
from proofboard.tasks.keywords import weight, words_of
from proofboard.tasks.markup import plain
from proofboard.tasks.metric import Metric, Share
from proofboard.tasks.outcomes import Outcome
from proofboard.tasks.pasting import FREE_WORDS, credit

METRICS = (
    Share(
        name="rubric",
        title="Rubric score",
        meaning="The weight of the criteria met, less penalties, as a share of the total positive weight.",
        part="rubric",
    ),
    Share(
        name="complete",
        title="Complete",
        meaning="The share of items with full marks from every judge.",
        part="complete",
        ours=True,
    ),
)

_MAX_WEIGHT = 1_000_000
# Any right answer repeats a shorter gold.
_WORDS_TO_COPY = 8
_CONSTANT_CRITERIA = 5
_LENGTH = (
    f"The lexical judge gives 0 to an answer with more than {MAX_KEY_WORDS} key words beyond twice those of the "
    "reference answer. Small words such as “the” do not count."
)
_PASTING = (
    f"Under the lexical judge an answer may quote {FREE_WORDS} key words of the source, or about five sentences. "
    "One that quotes twice as many keeps half its score, and so on."
)


class RubricOptions(Strict):
    """The task has no options."""


class Criterion(Strict):
    text: Line = Field(description="a statement that an answer makes or does not make")
    weight: float = Field(1.0, description="a number; a negative one is a penalty")

    @model_validator(mode="before")
    @classmethod
    def _bare_text(cls, value: Any) -> Any:
        if isinstance(value, dict):
            return folded(value)
        return value if isinstance(value, cls) else {"text": value}

    @field_validator("weight", mode="before")
    @classmethod
    def _not_a_flag(cls, value: Any) -> Any:
        if isinstance(value, bool):
            raise Fault(f"expected a number, found {quoted(value)}", "Give a number; a negative one is a penalty.")
        return value

    @field_validator("weight")
    @classmethod
    def _counts(cls, weight: float) -> float:
        if weight == 0:
            raise Fault("is 0, so the criterion counts for nothing", "Give it a weight, or remove the criterion.")
        if abs(weight) > _MAX_WEIGHT:
            raise Fault(f"is beyond ±{_MAX_WEIGHT:,}", "Scale the item's weights down: only their ratios matter.")
        return weight


class RubricGold(Row):
    answer: Text = Field("", description="a reference answer")
    criteria: Annotated[tuple[Criterion, ...], Listed] = Field(description="a list of texts, or of {text, weight}")
    clues: Clues = Field((), exclude_if=is_unset, description="a list of the texts that give the answer")

    @field_validator("criteria", mode="before")
    @classmethod
    def _not_lines(cls, value: Any) -> Any:
        if isinstance(value, str) and "\n" in value.strip() and as_list(value) == [as_text(value)]:
            raise Fault("is one text of several lines, which may be one criterion or many", "Give a JSON list of them.")
        return value

    @property
    def rewarded(self) -> tuple[str, ...]:
        return tuple(criterion.text for criterion in self.criteria if criterion.weight > 0)


def _is_copy(original: str, text: str) -> bool:
    ours, theirs = set(words(original)), set(words(text))
    return len(ours) >= _WORDS_TO_COPY and len(ours & theirs) >= 0.8 * len(ours | theirs)


def _weight(criterion: Criterion) -> str:
    if criterion.weight < 0:
        return tr("A penalty of {weight}", weight=f"{-criterion.weight:g}")
    return tr("Weight {weight}", weight=f"{criterion.weight:g}")


class Rubric(Task[RubricOptions, RubricGold, FreeAnswer]):
    name = "rubric"
    revision = 2
    summary = "Does the answer make each of the points that a full answer needs?"
    source = "WildTrace, arXiv 2607.09328"
    headline = "rubric"
    prediction_format = (
        "Each row has the item's `id` and an `answer` in free text. The output of FastChat (`question_id`, `text`) "
        "and of DeepResearch Bench (`id`, `article`) is read as it is."
    )
    needs_judge = True
    closed_book_refusal = None
    _is_lexical = False
    options_type, gold_type, prediction_type = RubricOptions, RubricGold, FreeAnswer

    @property
    def metrics(self) -> Sequence[Metric]:
        return METRICS

    @property
    def notes(self) -> Sequence[str]:
        panel = (
            "Each judge marks each criterion met or not, and an item's score is the mean of the judges' scores. That "
            "way of combining judges, and the file format, are Proofboard's own and not WildTrace's."
        )
        penalties = "Some criteria are penalties: meeting one takes its weight off, but no item scores below 0."
        notes = [panel]
        if any(criterion.weight < 0 for row in self.gold.values() for criterion in row.criteria):
            notes.append(penalties)
        if self._is_lexical:
            notes += [_LENGTH, _PASTING]
        return notes

    def ask(self, item: Item, gold: RubricGold, prediction: FreeAnswer, seen: Seen) -> Sequence[Query]:
        return self.closed_book(item, gold, prediction.answer)

    def grade(self, item: Item, gold: RubricGold, prediction: FreeAnswer | None, seen: Seen) -> Grade:
        if prediction is None or not prediction.answered:
            return Grade({})
        replies = [seen[query] for query in self.ask(item, gold, prediction, seen)]
        decisions = [[reply.score >= PASS for reply in judge] for judge in zip(*replies, strict=True)]
        kept = self._credit(item, gold, prediction.answer) if any(reply.texts for reply in replies[0]) else 1.0
        scores = [
            self.decision_score(gold, judge) * (kept if reply.texts else 1)
            for judge, reply in zip(decisions, replies[0], strict=True)
        ]
        criteria = [
            {"met": [reply.score >= PASS for reply in panel], "reasons": [reply.reason for reply in panel]}
            for panel in replies
        ]
        statistics = {"rubric": math.fsum(scores) / len(scores), "complete": min(scores) == 1}
        return Grade(statistics, {"criteria": criteria, **({"kept": kept} if kept < 1 else {})}, decisions)

    def _credit(self, item: Item, gold: RubricGold | None, answer: str) -> float:
        """The share of the lexical judge's score that an answer keeps, given how much of the source it pastes."""
        own = "\n".join([gold.answer, *gold.rewarded]) if gold else ""
        documents = [self.documents[name] for name in item.documents if name in self.documents]
        return credit(plain(answer), item, documents, own)

    def settings_faults(self, settings: BenchmarkSettings) -> Sequence[Fault]:
        """Finds no fault, but notes whether a judge is lexical, since teams must then be told of its limits."""
        self._is_lexical = any(judge.kind == "lexical" for judge in settings.judges)
        return ()

    def remark(self, answers: Sequence[tuple[Item, FreeAnswer]]) -> Iterator[tuple[str, Fault]]:
        """Warns of answers that may pass the lexical judge's limits. It reads no gold, so it may warn needlessly."""
        if not self._is_lexical:
            return
        if long := [item.id for item, row in answers if sum(map(weight, words_of(row.answer))) > MAX_KEY_WORDS]:
            message = f"{len(long):,} answers have over {MAX_KEY_WORDS} words, and may be too long"
            yield long[0], Fault(message, _LENGTH, "answer")
        if pasted := [item.id for item, row in answers if self._credit(item, None, row.answer) < 1]:
            yield pasted[0], Fault(f"{len(pasted):,} answers quote much of the source", _PASTING, "answer")

    @property
    def outcomes(self) -> Sequence[Outcome]:
        return [
            Outcome("right", tr("Full marks"), "right"),
            Outcome("partly", tr("Some marks"), "partly"),
            Outcome("wrong", tr("No marks"), "wrong"),
        ]

    def describe_gold(self, item: Item, gold: RubricGold) -> Iterator[blocks.Block]:
        if gold.answer:
            yield blocks.Text(tr("Answer"), gold.answer)
        texts = [each.text if each.weight > 0 else f"{each.text} ({_weight(each)})" for each in gold.criteria]
        yield blocks.Texts(tr("Criteria"), texts)
        if gold.clues:
            yield blocks.Texts(tr("Evidence"), gold.clues, quotes=True)

    def describe_answer(
        self, case: Case[RubricGold, FreeAnswer], detail: Mapping[str, Any], judges: Sequence[str]
    ) -> Iterator[blocks.Block]:
        yield blocks.Text(tr("Answer"), case.prediction.answer)
        rows = []
        for criterion, panel in zip(case.gold.criteria, detail["criteria"], strict=True):
            rulings = [
                blocks.Ruling(judge, tr("Met") if met else tr("Not met"), met == (criterion.weight > 0), reason)
                for judge, met, reason in zip(judges, panel["met"], panel["reasons"], strict=True)
            ]
            rows.append(blocks.Decision(criterion.text, rulings, _weight(criterion)))
        yield blocks.Decisions(tr("Judgement"), rows)
        if kept := detail.get("kept"):
            why = tr(
                "It quotes so much of the source that it keeps {share} of the lexical judge's score.",
                share=f"{kept:.0%}",
            )
            yield blocks.Text(tr("Quoting"), why)

    def decision_count(self, gold: RubricGold) -> int:
        return len(gold.criteria)

    def decision_score(self, gold: RubricGold, decisions: Sequence[bool]) -> float:
        # Exact sums, so that full marks are exactly 1 and the order of the criteria changes nothing.
        met = math.fsum(criterion.weight for criterion, yes in zip(gold.criteria, decisions, strict=True) if yes)
        return max(0.0, met / math.fsum(criterion.weight for criterion in gold.criteria if criterion.weight > 0))

    def closed_book(self, item: Item, gold: RubricGold, answer: str) -> Sequence[Query]:
        shown = Shown.of(plain(answer), answer)
        return [CriterionQuery(item.question, gold.answer, criterion.text, shown) for criterion in gold.criteria]

    def closed_book_score(self, item: Item, gold: RubricGold, answer: str, seen: Seen) -> float:
        # Constructed without validation, which could respell the answer that the judges were asked about.
        prediction = FreeAnswer.model_construct(id=item.id, answer=answer)
        return self.grade(item, gold, prediction, seen).statistics.get("rubric", 0.0)

    def example(self, item: Item) -> dict[str, Any]:
        return {"id": item.id, "answer": "Your answer, with each step that leads to it."}

    def gold_faults(self, item: Item, gold: RubricGold) -> Iterator[Fault]:
        if not gold.criteria:
            yield Fault("there are none", "List what a full answer says, one point to a criterion.", "criteria")
        elif not gold.rewarded:
            yield Fault("every weight is negative, so no answer can score", "Add a positive criterion.", "criteria")
        firsts: dict[str, int] = {}
        for position, criterion in enumerate(gold.criteria):
            if (first := firsts.setdefault(criterion.text.casefold().rstrip(" .。"), position)) != position:
                message = f"{quoted(criterion.text)} repeats criteria[{first}]"
                yield Fault(message, "Keep one, and raise its weight if it matters more.", f"criteria[{position}]")

    def repeats_gold(self, gold: RubricGold, prediction: FreeAnswer) -> bool:
        criteria = " ".join(gold.rewarded)
        originals = (gold.answer, criteria, f"{gold.answer} {criteria}")
        return any(_is_copy(original, prediction.answer) for original in originals)

    def gold_answer(self, gold: RubricGold) -> str:
        return "; ".join(sorted(gold.rewarded, key=str.casefold))

    def gamers(self, items: Sequence[Item], paragraphs: Paragraphs) -> Sequence[Gamer]:
        shared = commonest((text for item in items for text in self.gold[item.id].rewarded), _CONSTANT_CRITERIA)
        baselines = with_answers(lambda item: {}, "\n".join(shared) or NO_ANSWER, judged=True)
        if self.documents or any(item.context for item in items):
            baselines += pasting(paragraphs)
        return baselines

    def ideal(self, item: Item, gold: RubricGold) -> Mapping[str, Any]:
        return {"answer": gold.answer or "\n".join(gold.rewarded)}

    def gold_evidence(self, gold: RubricGold) -> tuple[str, ...]:
        return gold.rewarded

    def criteria(self, gold: RubricGold) -> Sequence[str]:
        return gold.rewarded
