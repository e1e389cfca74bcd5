"""The attribution task's class, which grades an answer and the places that it cites.

`citations.py` reads the citations, `places.py` compares them with the gold, and `metrics.py` declares the metrics.
"""

import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from proofboard.board.benchmark import Item
from proofboard.board.context import passages_of
from proofboard.board.documents.document import Document
from proofboard.board.settings import BenchmarkSettings
from proofboard.board.submission import Submission
from proofboard.language import tr
from proofboard.problems import Fault, quoted
from proofboard.queries import PASS, TOP_SCORE, AnswerQuery, Query, RelevanceQuery, Seen, Shown, mean_score
from proofboard.tasks.abilities import GoldBox
from proofboard.tasks.answers.qa_metrics import QA_METRICS
from proofboard.tasks.answers.rows import AnswerOptions, each_of
from proofboard.tasks.attribution.advice import citation_remarks, convention_advice, with_axes_swapped
from proofboard.tasks.attribution.answer_scores import answer_score, joint_statistics
from proofboard.tasks.attribution.backing import backs_answer
from proofboard.tasks.attribution.baselines import citing_gamers, passage_gamer
from proofboard.tasks.attribution.citations import Citation, citations_of, with_places, without_citations
from proofboard.tasks.attribution.clues import clues_of, marked_crucial
from proofboard.tasks.attribution.explorer import answer_blocks, gold_blocks
from proofboard.tasks.attribution.importing import prepare
from proofboard.tasks.attribution.metrics import ANSWERABLE, CITES, METRICS, VARIANTS, Thresholds, metrics_of
from proofboard.tasks.attribution.places import MIN_IOU, place_flaw, place_overlap, position_of
from proofboard.tasks.attribution.rows import (
    PAGE_SIZE,
    AttributionGold,
    AttributionOptions,
    AttributionPrediction,
    Kind,
    Place,
)
from proofboard.tasks.attribution.rules import deciding_rule
from proofboard.tasks.attribution.wording import FORMATS, scoring_notes
from proofboard.tasks.baselines import NO_ANSWER, Gamer, Paragraphs, commonest, with_answers
from proofboard.tasks.blocks import Block
from proofboard.tasks.contract import Case, Grade, Task
from proofboard.tasks.markup import plain
from proofboard.tasks.metric import Array, Metric
from proofboard.tasks.outcomes import Outcome


class Attribution(Task[AttributionOptions, AttributionGold, AttributionPrediction]):
    """Grades an answer by judges or by a qa metric, and its citations by the gold evidence and their relevance."""

    name = "attribution"
    revision = 2
    summary = "Is the answer right, and does it point at the place that proves it?"
    source = "CiteVQA (arXiv 2605.12882) and HotpotQA (arXiv 1809.09600)"
    headline = "saa"
    attribution_gap = ("answer", "saa")
    closed_book_refusal: str | None = None
    reads_item_fields = ("passages",)
    prepare = staticmethod(prepare)
    options_type, gold_type, prediction_type = AttributionOptions, AttributionGold, AttributionPrediction

    def __init__(
        self, options: AttributionOptions, gold: Mapping[str, AttributionGold], documents: Mapping[str, Document]
    ) -> None:
        super().__init__(options, gold, documents)
        kinds = set(options.places) or {evidence.kind for row in gold.values() for evidence in row.evidence}
        self._kinds: list[Kind] = sorted(kinds) or ["box"]
        if options.relevance and "passage" in self._kinds:
            raise Fault("only boxes and pages are judged, and this gold has passages", "Set it to false.", "relevance")
        if options.relevance and not documents:
            fix = "Set `documents` to the folder of PDFs that the items name, or set `options: {relevance: false}`."
            raise Fault("judging citations needs the documents", fix, "relevance")
        options_of_metric = AnswerOptions.model_fields.keys() & options.model_fields_set
        if options_of_metric and not options.answer_metric:
            key = min(options_of_metric)
            raise Fault("serves only a metric, and the judges grade the answers", "Set answer_metric too.", key)
        self.needs_judge = options.relevance or not options.answer_metric
        self.answer_metric = options.answer_metric
        self.prediction_format = FORMATS[self._kinds[0]]
        if options.answer_metric == "choice":
            self.closed_book_refusal = "a guessed choice is often right"
        # The limit bounds what the judges are asked, and no judge sees a passage.
        self._counts_all = self._kinds == ["passage"] and "max_citations" not in options.model_fields_set
        self._limit = sys.maxsize if self._counts_all else options.max_citations

    @cached_property
    def metrics(self) -> Sequence[Metric]:
        return metrics_of(self.options, self._kinds)

    @property
    def statistics(self) -> Sequence[str]:
        return [*super().statistics, CITES]

    @property
    def inferred_options(self) -> Mapping[str, Any]:
        return {} if self._kinds == ["box"] else {"places": self._kinds}

    @property
    def unscored_metrics(self) -> Sequence[str]:
        return [metric.name for metric in METRICS]

    @property
    def notes(self) -> Sequence[str]:
        unanswerable = not all(row.evidence for row in self.gold.values())
        return list(scoring_notes(self.options, self._kinds, self._counts_all, unanswerable))

    def ask(self, item: Item, gold: AttributionGold, prediction: AttributionPrediction, seen: Seen) -> Iterator[Query]:
        if not self.options.answer_metric and without_citations(prediction.answer):
            yield self._answer_query(item, gold, prediction.answer)
        if not self.options.relevance:
            return
        for citation in self._citations(item, prediction)[: self._limit]:
            if query := self._relevance_query(item, citation):
                yield query

    def grade(self, item: Item, gold: AttributionGold, prediction: AttributionPrediction | None, seen: Seen) -> Grade:
        if prediction is None:
            return Grade({ANSWERABLE: bool(gold.evidence)})
        every = self._citations(item, prediction)
        counted = every[: self._limit]
        places = [citation.place for citation in counted]
        boxes = place_overlap(places, gold.evidence)

        text, by_metric = without_citations(prediction.answer), bool(self.options.answer_metric)
        verdicts = seen[self._answer_query(item, gold, prediction.answer)] if text and not by_metric else ()
        score = answer_score(item, gold, text, self.options) if by_metric else 0.0
        queries = [self._relevance_query(item, citation) for citation in counted]
        relevances = [seen[query] if query else () for query in queries]
        # Each judge's own answer score and mean relevance. Averaging them before the thresholds would let one
        # dissenter fail an item, and put the panel below every one of its judges.
        panel = [
            (
                verdicts[at].score if verdicts else TOP_SCORE * score,
                sum(replies[at].score for replies in relevances if replies) / max(len(counted), 1),
            )
            for at in range(max(1, *map(len, [verdicts, *relevances])))
        ]

        def is_backed(at: int, rule: Thresholds) -> bool:
            """Whether the citations that the judge at this position passed back the answer itself."""
            judged = ((each, replies[at]) for each, replies in zip(counted, relevances, strict=True) if replies)
            passed = [(each.shown, reply) for each, reply in judged if reply.score >= rule.relevance]
            return backs_answer(item.question, plain(each_of(gold.answer)[0]), plain(text), passed)

        def statistics_under(rule: Thresholds) -> dict[str, float]:
            """The statistics that depend on the thresholds. SAA is the share of the judges by whom it is earned."""
            of_counted = boxes if rule.iou == MIN_IOU else place_overlap(places, gold.evidence, rule.iou)
            of_every = (
                of_counted if every == counted else place_overlap([c.place for c in every], gold.evidence, rule.iou)
            )
            guarded = of_counted.recall >= rule.recall and of_counted.precision >= self.options.min_precision
            enough = of_every.recall >= rule.recall
            relevant = [relevance >= rule.relevance for answer, relevance in panel if answer >= rule.answer]
            if not gold.evidence:
                # The item is unanswerable, so the right evidence is to cite nothing.
                guarded = enough = not every
                relevant = [False] * len(relevant)
            right = [at for at, (answer, _) in enumerate(panel) if answer >= rule.answer]
            saa = sum(guarded or (passes and is_backed(at, rule)) for at, passes in zip(right, relevant, strict=True))
            return self._only_declared(
                {
                    "saa": saa / len(panel),
                    "saa_paper": (len(relevant) if enough else sum(relevant)) / len(panel),
                    "recall": of_counted.recall,
                    "precision": of_counted.precision,
                    "f1": of_counted.f1,
                    "evidence_match": of_counted.f1 == 1,
                    "right": len(relevant) / len(panel),
                    "misattributed": (len(relevant) - saa) / len(panel),
                }
            )

        answer, relevance = (sum(scores) / len(panel) / TOP_SCORE for scores in zip(*panel, strict=True))
        statistics = {"answer": answer, "relevance": relevance, "page_recall": boxes.page_recall, CITES: bool(every)}
        if by_metric:
            statistics |= joint_statistics(item, gold, text, boxes, self.options)
        return Grade(
            self._only_declared(statistics) | {ANSWERABLE: bool(gold.evidence)} | statistics_under(Thresholds()),
            detail={
                **({"score": score} if by_metric else {}),
                "answer": [[verdict.score, verdict.reason] for verdict in verdicts],
                "relevance": [[[reply.score, reply.reason] for reply in replies] for replies in relevances],
            },
            decisions=[[verdict.score >= PASS] for verdict in verdicts],
            variants={name: statistics_under(VARIANTS[name]) for name in self.variants},
        )

    def _only_declared(self, statistics: Mapping[str, float]) -> dict[str, float]:
        return {name: value for name, value in statistics.items() if name in self._declared_statistics}

    @cached_property
    def _declared_statistics(self) -> set[str]:
        return set(self.statistics)

    @property
    def outcomes(self) -> Sequence[Outcome]:
        disputed = [Outcome("disputed", tr("The judges disagree"), "partly")] if self.needs_judge else []
        return [
            Outcome("right", tr("Right answer and evidence"), "right"),
            *disputed,
            Outcome("wrong-evidence", tr("Right answer, wrong evidence"), "partly"),
            Outcome("wrong", tr("Wrong answer"), "wrong"),
        ]

    def outcome(self, statistics: Mapping[str, float]) -> str:
        if not statistics["right"]:
            return "wrong"
        if statistics["saa"] == 1:
            return "right"
        return "wrong-evidence" if statistics["misattributed"] == 1 else "disputed"

    def rule(self, statistics: Mapping[str, float]) -> str:
        return deciding_rule(statistics, self.options)

    def describe_gold(self, item: Item, gold: AttributionGold) -> Iterator[Block]:
        return gold_blocks(item, gold)

    def describe_answer(
        self, case: Case[AttributionGold, AttributionPrediction], detail: Mapping[str, Any], judges: Sequence[str]
    ) -> Iterator[Block]:
        every = self._citations(case.item, case.prediction)
        counted = every[: self._limit]
        uncounted = len(every) - len(counted)
        answer = self._with_positions(case.item, case.prediction).answer
        return answer_blocks(case.item, case.gold, answer, counted, uncounted, detail, judges)

    def _page_counts(self, item: Item) -> list[int | None]:
        """The number of pages of each of the item's documents, or None where it is unknown."""
        documents = (self.documents.get(name) for name in item.documents)
        return [each.pages if each and each.has_pages else None for each in documents]

    def _citations(self, item: Item, prediction: AttributionPrediction) -> list[Citation]:
        """The prediction's citations, with None as the place of each that points nowhere."""
        pages = self._page_counts(item)
        return [
            replace(citation, place=None) if citation.place and place_flaw(citation.place, pages) else citation
            for citation in citations_of(self._with_positions(item, prediction))
        ]

    def for_item(self, item: Item, prediction: AttributionPrediction) -> AttributionPrediction:
        return prediction.model_copy(update={"citations": self._with_positions(item, prediction).citations})

    def _with_positions(self, item: Item, prediction: AttributionPrediction) -> AttributionPrediction:
        """The prediction with a position for each document that it cites by name, or 0 if the item lacks that one."""

        def positioned(place: Place) -> Place:
            if not place.doc_name:
                return place
            doc = position_of(place.doc_name, item.documents, self.documents)
            return place.model_copy(update={"doc": doc, "doc_name": ""})

        return with_places(prediction, positioned)

    def _relevance_query(self, item: Item, citation: Citation) -> RelevanceQuery | None:
        """The query on whether a cited place backs its statement, or None if the citation is not judged."""
        place = citation.place
        if not (self.options.relevance and place and place.page and citation.statement):
            return None
        document = self.documents[item.documents[place.doc - 1]]
        return RelevanceQuery(item.question, citation.shown, document.checksum, place.page, place.area)

    def _answer_query(self, item: Item, gold: AttributionGold, answer: str) -> AnswerQuery:
        text = without_citations(answer)
        return AnswerQuery(item.question, each_of(gold.answer)[0], Shown.of(plain(text), text))

    def closed_book(self, item: Item, gold: AttributionGold, answer: str) -> Sequence[Query]:
        return [] if self.options.answer_metric else [self._answer_query(item, gold, answer)]

    def closed_book_score(self, item: Item, gold: AttributionGold, answer: str, seen: Seen) -> float:
        if self.options.answer_metric:
            # A model that is asked for the answer alone does not wrap it as `extract` expects.
            both = self.options, self.options.model_copy(update={"extract": None})
            return max(answer_score(item, gold, without_citations(answer), options) for options in both)
        return mean_score(seen[self._answer_query(item, gold, answer)]) / TOP_SCORE

    @cached_property
    def variants(self) -> Sequence[str]:
        options = self.options
        used = {"answer": not options.answer_metric, "relevance": options.relevance, "IoU": "box" in self._kinds}
        return [name for name in VARIANTS if used.get(name.split()[0], True)]

    def decision_count(self, gold: AttributionGold) -> int:
        return 0 if self.options.answer_metric else 1

    def example(self, item: Item) -> dict[str, Any]:
        if "box" in self._kinds:
            tag = '<bbox doc="1" page="1" x1="80" y1="120" x2="920" y2="260" />'
            return {"id": item.id, "answer": f"Your answer. {tag}"}
        first = next((passage.id for passage in passages_of(item.context)), "ID")
        place = {"doc": 1, "page": 1} if "page" in self._kinds else {"passage": first}
        return {"id": item.id, "answer": "Your answer.", "citations": [place]}

    def settings_faults(self, settings: BenchmarkSettings) -> Iterator[Fault]:
        lexical_reads_pages = self.options.relevance and any(judge.kind == "lexical" for judge in settings.judges)
        if not lexical_reads_pages:
            return
        if images := [name for name, document in self.documents.items() if document.is_image]:
            fix = "Use a chat judge that sees images, or set `options: {relevance: false}`."
            yield Fault(f"the lexical judge cannot read {quoted(images[0])}, which is an image", fix, "judges")

    def gold_faults(self, item: Item, gold: AttributionGold) -> Iterator[Fault]:
        pages, metric = self._page_counts(item), QA_METRICS.get(self.options.answer_metric)
        if self.options.relevance and not item.documents:
            yield Fault("the item names no document", 'List its PDFs under "documents" in items.jsonl.', "id")
        elif self.options.relevance and None in pages:
            message = f"no judge can be shown a page of {quoted(item.documents[pages.index(None)])}"
            yield Fault(message, "Give it as a PDF or an image, or set `options: {relevance: false}`.", "id")
        if not metric and len(each_of(gold.answer)) > 1:
            yield Fault("is a list, and a judge takes one gold answer", "Join them, or set answer_metric.", "answer")
        if metric:
            for each in each_of(gold.answer):
                if why := metric.gold_flaw(each, item.choices):
                    yield Fault(f"{quoted(each)} {why}", "Correct it, or choose another answer_metric.", "answer")
        if gold.evidence and not any(evidence.crucial for evidence in gold.evidence):
            message = f"no {gold.evidence[0].kind} is crucial, so recall has no meaning"
            yield Fault(message, "Mark at least one as crucial.", "evidence")
        # A context with ids of its own may be a retriever's, and lack some of the gold.
        has_ids = isinstance(item.context, str) or any(each.id or each.sentences for each in item.context)
        numbered = [] if has_ids else [passage.id for passage in passages_of(item.context)]
        for position, evidence in enumerate(gold.evidence):
            if why := place_flaw(evidence, pages):
                place = "the box" if evidence.box else quoted({"doc": evidence.doc, "page": evidence.page})
                yield Fault(f"{place} {why}", "Correct it.", f"evidence[{position}]")
            elif evidence.page and item.context and not item.documents:
                fix = 'Give {"passage": ID}, as --map evidence.passage=PATH does, or name the item\'s documents.'
                yield Fault("is a page, and the item has only a context", fix, f"evidence[{position}]")
            elif evidence.passage and numbered and evidence.passage not in numbered:
                fix = f"Its paragraphs have no id, so they go by their positions, from 1 to {numbered[-1]}."
                yield Fault(f"{quoted(evidence.passage)} is not in the item's context", fix, f"evidence[{position}]")
            elif evidence.box and max(evidence.box) <= 1:
                yield Fault("the box is on a scale of 0 to 1", "Multiply it by 1000.", f"evidence[{position}]")

    def adapt(self, prediction: AttributionPrediction, submission: Submission) -> AttributionPrediction:
        if self._kinds == ["passage"]:
            # A bare number was read as a page.
            meant = (Place(passage=str(each.page)) if each.kind == "page" else each for each in prediction.citations)
            prediction = prediction.model_copy(update={"citations": tuple(meant)})
        return with_places(prediction, with_axes_swapped) if submission.box_order == "yxyx" else prediction

    def remark(self, answers: Sequence[tuple[Item, AttributionPrediction]]) -> Iterator[tuple[str | None, Fault]]:
        return citation_remarks(
            [(item, self._with_positions(item, each)) for item, each in answers],
            self._page_counts,
            self._limit,
            self._kinds,
        )

    def advise(
        self, cases: Sequence[Case[AttributionGold, AttributionPrediction]]
    ) -> Iterator[tuple[str | None, Fault]]:
        return convention_advice(cases, self._limit)

    def repeats_gold(self, gold: AttributionGold, prediction: AttributionPrediction) -> bool:
        places = [citation.place for citation in citations_of(prediction)]
        boxes = place_overlap(places, gold.evidence)
        words = without_citations(prediction.answer).casefold()
        return boxes.recall == boxes.precision == 1 and any(each.casefold() in words for each in each_of(gold.answer))

    def gold_answer(self, gold: AttributionGold) -> str:
        return "; ".join(each_of(gold.answer))

    def gold_boxes(self, item: Item, gold: AttributionGold) -> Iterator[GoldBox]:
        for position, evidence in enumerate(gold.evidence):
            if evidence.page and evidence.box:
                document = item.documents[evidence.doc - 1] if item.documents else None
                yield GoldBox(f"evidence[{position}]", document, evidence.page, evidence.box)

    def ideal(self, item: Item, gold: AttributionGold) -> Mapping[str, Any]:
        cited = [each.model_dump(exclude={"crucial", "text"}) for each in gold.evidence if each.crucial]
        return {} if self.options.extract else {"answer": each_of(gold.answer)[0], "citations": cited}

    def gamers(self, items: Sequence[Item], paragraphs: Paragraphs) -> Sequence[Gamer]:
        golds = [self.gold[item.id] for item in items]
        answers = commonest(each_of(gold.answer)[0] for gold in golds)
        answer = answers[0] if answers else NO_ANSWER
        # SAA needs a citation as well, so each gives the place where evidence most often is.
        crucial = (each for gold in golds for each in gold.evidence if each.crucial)
        places = Counter(Place.model_validate(each.model_dump(exclude={"crucial", "text"})) for each in crucial)
        usual = [place for place, count in places.most_common(1) if count > 1]
        cited = usual or [Place(page=1, box=(0, 0, PAGE_SIZE, PAGE_SIZE))]
        gamers = with_answers(lambda item: {"citations": cited}, answer, judged=not self.options.answer_metric)
        if self.documents and self._kinds != ["passage"]:
            gamers += citing_gamers(self.gold, self._page_counts, paragraphs, self._limit)
        if "passage" in self._kinds:
            gamers.append(passage_gamer(self.gold))
        return gamers

    clues = staticmethod(clues_of)
    with_crucial = staticmethod(marked_crucial)

    def without_evidence(self, prediction: AttributionPrediction) -> AttributionPrediction:
        return prediction.model_copy(update={"answer": without_citations(prediction.answer), "citations": ()})

    def evidence_quality(self, statistics: Mapping[str, Array]) -> tuple[Array, Array]:
        quality = np.maximum(statistics["recall"], statistics.get("relevance", 0))
        return np.where(statistics[ANSWERABLE], quality, np.nan), statistics[CITES]

    def gold_evidence(self, gold: AttributionGold) -> tuple[str, ...]:
        return tuple(evidence.text for evidence in gold.evidence if evidence.crucial and evidence.text)
