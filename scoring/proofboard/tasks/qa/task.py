"""The qa task's class, which grades a short answer by the metrics that a benchmark names.

The metrics are in `tasks/answers/qa_metrics.py`, where a new one is added, and in `bleu_chrf.py`.
"""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import Any, ClassVar, Self

from proofboard.board.benchmark import Item
from proofboard.board.context import LETTERS, passages_of
from proofboard.board.documents.document import Document
from proofboard.board.rows import FreeAnswer
from proofboard.language import tr
from proofboard.problems import Fault, quoted, suggestion
from proofboard.queries import Seen
from proofboard.tasks import blocks
from proofboard.tasks.abilities import Remark
from proofboard.tasks.answers.choice import gold_letter
from proofboard.tasks.answers.explorer import accepted_blocks, scored_part_blocks
from proofboard.tasks.answers.extraction import extract_answer
from proofboard.tasks.answers.qa_metrics import QA_METRICS, AnswerMetric
from proofboard.tasks.answers.rows import each_of
from proofboard.tasks.baselines import NO_ANSWER, Gamer, Paragraphs, commonest, with_answers
from proofboard.tasks.contract import Case, Grade, Task
from proofboard.tasks.metric import Metric
from proofboard.tasks.qa.bleu_chrf import CORPUS_METRICS, NgramCounter
from proofboard.tasks.qa.importing import prepare
from proofboard.tasks.qa.rows import QAGold, QAOptions

_HEDGES = 5
_EXTRACTION_OF_METRIC = {"choice": "choice", "number": "last-number"}
"""The metrics that read a part of an answer, and the extraction that gives that part."""


class QA(Task[QAOptions, QAGold, FreeAnswer]):
    """Grades an answer against the item's accepted answers, with no judge."""

    name = "qa"
    summary = "Is the answer one of those that are accepted?"
    source = "SQuAD, DocVQA, ROUGE and sacrebleu"
    prediction_format = (
        "Each row has the item's `id`, or repeats its `question`, and has your `answer`, which may also be called "
        "`prediction`, `pred`, `response` or the like. Where an item has `choices`, they are A, B and so on: give the "
        'letter, the choice\'s text, or a phrase such as "the answer is (C)".'
    )
    options_type, gold_type, prediction_type = QAOptions, QAGold, FreeAnswer

    known_metrics: ClassVar[Mapping[str, Metric]] = {**QA_METRICS, **CORPUS_METRICS}
    """Every metric that `options.metrics` may name."""
    reads_item_fields = "choices", "context"
    prepare = staticmethod(prepare)

    def __init__(self, options: QAOptions, gold: Mapping[str, QAGold], documents: Mapping[str, Document]) -> None:
        super().__init__(options, gold, documents)
        for name in options.metrics:
            if name not in self.known_metrics:
                raise Fault(
                    f"{quoted(name)} is not a metric of this task", suggestion(name, self.known_metrics), "metrics"
                )
        self._answer_metrics = [metric for metric in self.metrics if isinstance(metric, AnswerMetric)]
        self._counters = [NgramCounter(name, options.tokenize) for name in options.metrics if name in CORPUS_METRICS]
        self._counts: dict[str, dict[str, float]] = {}

    @cached_property
    def metrics(self) -> Sequence[Metric]:
        return [self.known_metrics[name] for name in self.options.metrics]

    @property
    def unscored_metrics(self) -> Sequence[str]:
        return list(self.known_metrics)

    @property
    def signature(self) -> str:
        return "+".join(counter.signature for counter in self._counters)

    @property
    def notes(self) -> Sequence[str]:
        extract, options = self.options.extract, self.options
        notes = {
            f"Only a part of each answer is scored, which is found by: {getattr(extract, 'pattern', extract)}": extract,
            f"A number may be off by {options.tolerance}.": options.tolerance,
            "Characters are counted in place of words.": options.by_character,
            "Where the gold is a number or a formula, its signs and symbols must match too.": options.keep_symbols,
        }
        return [note for note, holds in notes.items() if holds]

    def grade(self, item: Item, gold: QAGold, prediction: FreeAnswer | None, seen: Seen) -> Grade:
        answer = extract_answer(prediction.answer, self.options.extract, item.choices) if prediction else ""
        statistics = {metric.part: self._score(metric, item, gold, answer) for metric in self._answer_metrics}
        return Grade(statistics | self._counts.get(item.id, {}))

    def for_entry(self, cases: Sequence[Case[QAGold, FreeAnswer]], seen: Seen) -> Self:
        """A copy of the task with the n-grams of all the entry's answers counted, if BLEU or chrF needs them.

        An item with no answer is counted as an empty one.
        """
        if not self._counters:
            return self
        given = {c.item.id: extract_answer(c.prediction.answer, self.options.extract, c.item.choices) for c in cases}
        answers = [given.get(key, "") for key in self.gold]
        accepted = [each_of(gold.answer) for gold in self.gold.values()]
        own = copy(self)
        own._counts = {key: {} for key in self.gold}
        for counter in self._counters:
            for counts, more in zip(own._counts.values(), counter.counts(answers, accepted), strict=True):
                counts.update(more)
        return own

    def _score(self, metric: AnswerMetric, item: Item, gold: QAGold, answer: str) -> float:
        accepted = each_of(gold.answer)
        if item.choices and metric.name != "choice":
            # A letter stands for its choice's text, on either side.
            texts = dict(zip(LETTERS, item.choices, strict=False))
            accepted = tuple(texts.get(gold_letter(each, item.choices), each) for each in accepted)
            answer = texts.get(gold_letter(answer, item.choices), answer)
        return metric.best(answer, accepted, item.choices, self.options)

    def example(self, item: Item) -> dict[str, Any]:
        return {"id": item.id, "answer": "A" if item.choices else "Your answer."}

    def gold_faults(self, item: Item, gold: QAGold) -> Iterator[Fault]:
        for metric in self._answer_metrics:
            if item.choices and metric.name != "choice":
                continue
            for each in each_of(gold.answer):
                if why := metric.gold_flaw(each, item.choices):
                    fix = f"Correct it, or do without the metric {metric.name}."
                    yield Fault(f"{quoted(each)} {why}", fix, "answer")

    def is_label(self, text: str) -> bool:
        return "choice" in self.options.metrics and len(text) == 1 and text in LETTERS

    def _part_scored(self, item: Item, answer: str) -> str:
        """The part of an answer that the headline metric reads, such as its last number."""
        answer = extract_answer(answer, self.options.extract, item.choices)
        return extract_answer(answer, _EXTRACTION_OF_METRIC.get(self.headline), item.choices)

    def remark(self, answers: Sequence[tuple[Item, FreeAnswer]]) -> Iterator[Remark]:
        if unread := [item.id for item, prediction in answers if not self._part_scored(item, prediction.answer)]:
            how = self.options.extract or _EXTRACTION_OF_METRIC.get(self.headline, "text")
            message = f"nothing can be read from {len(unread):,} of {len(answers):,} answers, which score 0"
            wanted = (
                "a choice's letter or its text, and not its position"
                if how == "choice"
                else getattr(how, "pattern", how)
            )
            yield unread[0], Fault(message, f"This benchmark looks for: {wanted}", "answer")

    def advise(self, cases: Sequence[Case[QAGold, FreeAnswer]]) -> Iterator[Remark]:
        """Tells a team if most answers are too long: a whole sentence is no exact match, however right it is."""
        if self.headline == "exact_match" and not self.options.extract and cases:
            wordy = [
                case.item.id
                for case in cases
                if len(case.prediction.answer) > 20 + 3 * max(map(len, each_of(case.gold.answer)))
            ]
            if 2 * len(wordy) > len(cases):
                message = f"{len(wordy):,} of {len(cases):,} answers are far longer than the gold, and cannot equal it"
                yield wordy[0], Fault(message, "Give the short answer alone.", "answer")

    def repeats_gold(self, gold: QAGold, prediction: FreeAnswer) -> bool:
        return prediction.answer in each_of(gold.answer)

    def describe_gold(self, item: Item, gold: QAGold) -> Iterator[blocks.Block]:
        yield from accepted_blocks(item, each_of(gold.answer))
        if gold.clues:
            yield blocks.Texts(tr("Evidence"), gold.clues, quotes=True)
        yield blocks.Context(list(passages_of(item.context)))

    def describe_answer(
        self, case: Case[QAGold, FreeAnswer], detail: Mapping[str, Any], judges: Sequence[str]
    ) -> Iterator[blocks.Block]:
        yield blocks.Text(tr("Answer"), case.prediction.answer)
        yield from scored_part_blocks(case.prediction.answer, self._part_scored(case.item, case.prediction.answer))

    @property
    def closed_book_refusal(self) -> str | None:
        if self.headline == "choice":
            return "a guessed choice is often right"
        return f"{self.headline} has no value on one item" if self.headline in CORPUS_METRICS else None

    @property
    def answer_metric(self) -> str:
        return self.headline

    def closed_book_score(self, item: Item, gold: QAGold, answer: str, seen: Seen) -> float:
        # A model that is asked for the answer alone does not wrap it as `extract` expects.
        answer = extract_answer(answer, self.options.extract, item.choices) or answer
        # Rounded, as an F1 of exactly 0.8 must reach that threshold.
        return round(self._score(self._answer_metrics[0], item, gold, answer), 9)

    def gold_evidence(self, gold: QAGold) -> tuple[str, ...]:
        return gold.clues

    def gold_answer(self, gold: QAGold) -> str:
        return "; ".join(sorted(each_of(gold.answer)))

    def ideal(self, item: Item, gold: QAGold) -> Mapping[str, Any]:
        """The gold answer as a prediction. Under `extract` it is empty, as it is not known how to wrap the gold."""
        return {} if self.options.extract else {"answer": each_of(gold.answer)[0]}

    def gamers(self, items: Sequence[Item], paragraphs: Paragraphs) -> Sequence[Gamer]:
        usual = commonest((each_of(self.gold[item.id].answer)[0] for item in items), _HEDGES)

        def hedge(item: Item) -> dict[str, str]:
            return {"answer": " or ".join(item.choices or usual)}

        hedging = Gamer("hedge", "lists all the choices, or the commonest answers", hedge)
        constant = usual[0] if usual else NO_ANSWER
        return [*with_answers(lambda item: {}, constant, judged=False), hedging]
