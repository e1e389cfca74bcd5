"""Grading an attributed answer."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from proofboard.board.benchmark import Item
from proofboard.board.documents import Document
from proofboard.board.submission import Submission
from proofboard.language import tr
from proofboard.problems import Fault
from proofboard.queries import PASS, TOP_SCORE, AnswerQuery, Query, RelevanceQuery, Seen, mean_score
from proofboard.tasks.abilities import GoldBox
from proofboard.tasks.attribution.advice import advise, remark, swapped
from proofboard.tasks.attribution.boxes import MIN_IOU, PAGE_SIZE, flaw, overlap
from proofboard.tasks.attribution.citations import Citation, citations_of, with_places, without_citations
from proofboard.tasks.attribution.describing import answer_blocks, gold_blocks
from proofboard.tasks.attribution.gaming import citing_gamers
from proofboard.tasks.attribution.metrics import ENOUGH_RECALL, METRICS, VARIANTS, Thresholds
from proofboard.tasks.attribution.rows import AttributionGold, AttributionOptions, AttributionPrediction, Place
from proofboard.tasks.blocks import Block
from proofboard.tasks.contract import Case, Grade, Task
from proofboard.tasks.gaming import NO_ANSWER, Gamer, Paragraphs, commonest, with_answers
from proofboard.tasks.metric import Metric
from proofboard.tasks.outcomes import Outcome


class Attribution(Task[AttributionOptions, AttributionGold, AttributionPrediction]):
    name = "attribution"
    revision = 1
    summary = "Is the answer right, and does it point at the place that proves it?"
    source = "CiteVQA, arXiv 2605.12882"
    headline = "saa"
    attribution_gap = ("answer", "saa")
    prediction_format = (
        "Each row has the item's `id` and an `answer`. Put a citation after the statement that it backs, as "
        '`<bbox doc="1" page="3" x1="80" y1="120" x2="920" y2="260" />`, or list them in `citations` as '
        '`{"doc": 1, "page": 3, "box": [80, 120, 920, 260]}`. Documents and pages count from 1, and boxes run from '
        "0 to 1000 from the top left. CiteVQA's output (`index`, `model_predict`) is read as it is."
    )
    needs_judge = True
    closed_book_refusal = None
    options_type, gold_type, prediction_type = AttributionOptions, AttributionGold, AttributionPrediction

    def __init__(
        self, options: AttributionOptions, gold: Mapping[str, AttributionGold], documents: Mapping[str, Document]
    ) -> None:
        super().__init__(options, gold, documents)
        if options.relevance and not documents:
            fix = "Set `documents` to the folder of PDFs that the items name, or set `options: {relevance: false}`."
            raise Fault("judging citations needs the documents", fix, "relevance")

    @property
    def metrics(self) -> Sequence[Metric]:
        return [metric for metric in METRICS if self.options.relevance or metric.name != "relevance"]

    @property
    def statistics(self) -> Sequence[str]:
        return [*(metric.part for metric in METRICS), "right"]

    @property
    def notes(self) -> Sequence[str]:
        guards = (
            f"An item earns SAA with answer ≥ {PASS} of 5, and either relevance ≥ {PASS} of 5 or recall ≥ "
            f"{ENOUGH_RECALL} at IoU ≥ {MIN_IOU}. "
            f"Two guards are Proofboard's own: only an answer's first {self.options.max_citations} citations count, "
            f"and recall earns SAA only with a precision of at least {self.options.min_precision:g}."
        )
        no_relevance = (
            "Relevance is not judged here, so SAA rests on recall alone. Its scores are far lower than the paper's "
            "and cannot be compared with them."
        )
        return [guards] if self.options.relevance else [no_relevance, guards]

    def ask(self, item: Item, gold: AttributionGold, prediction: AttributionPrediction, seen: Seen) -> Iterator[Query]:
        if without_citations(prediction.answer):
            yield self._answer(item, gold, prediction.answer)
        for citation in self._citations(item, prediction)[: self.options.max_citations]:
            if query := self._relevance(item, citation):
                yield query

    def grade(self, item: Item, gold: AttributionGold, prediction: AttributionPrediction | None, seen: Seen) -> Grade:
        if prediction is None:
            return Grade({})
        every = self._citations(item, prediction)
        counted = every[: self.options.max_citations]
        places = [citation.place for citation in counted]
        boxes = overlap(places, gold.evidence)

        has_text = bool(without_citations(prediction.answer))
        verdicts = seen[self._answer(item, gold, prediction.answer)] if has_text else ()
        relevances = [seen[query] if (query := self._relevance(item, citation)) else () for citation in counted]
        # Each judge's own answer score and mean relevance. Averaging them before the thresholds would let one
        # dissenter fail an item, and put the panel below every one of its judges.
        panel = [
            (
                verdicts[at].score if verdicts else 0.0,
                sum(replies[at].score for replies in relevances if replies) / max(len(counted), 1),
            )
            for at in range(max(1, *map(len, [verdicts, *relevances])))
        ]

        def outcome(rule: Thresholds) -> dict[str, float]:
            found = boxes if rule.iou == MIN_IOU else overlap(places, gold.evidence, rule.iou)
            paper = found if every == counted else overlap([c.place for c in every], gold.evidence, rule.iou)
            guarded = found.recall >= rule.recall and found.precision >= self.options.min_precision
            relevant = [relevance >= rule.relevance for answer, relevance in panel if answer >= rule.answer]
            saa = len(relevant) if guarded else sum(relevant)
            return {
                "saa": saa / len(panel),
                "saa_paper": (len(relevant) if paper.recall >= rule.recall else sum(relevant)) / len(panel),
                "recall": found.recall,
                "precision": found.precision,
                "f1": found.f1,
                "right": len(relevant) / len(panel),
                "misattributed": (len(relevant) - saa) / len(panel),
            }

        answer, relevance = (sum(scores) / len(panel) / TOP_SCORE for scores in zip(*panel, strict=True))
        return Grade(
            {"answer": answer, "relevance": relevance, "page_recall": boxes.page_recall} | outcome(Thresholds()),
            detail={
                "answer": [[verdict.score, verdict.reason] for verdict in verdicts],
                "relevance": [[[reply.score, reply.reason] for reply in replies] for replies in relevances],
            },
            decisions=[[verdict.score >= PASS] for verdict in verdicts],
            variants={name: outcome(VARIANTS[name]) for name in self.variants},
        )

    @property
    def outcomes(self) -> Sequence[Outcome]:
        return [
            Outcome("right", tr("Right answer and evidence"), "right"),
            Outcome("disputed", tr("The judges disagree"), "partly"),
            Outcome("wrong-evidence", tr("Right answer, wrong evidence"), "partly"),
            Outcome("wrong", tr("Wrong answer"), "wrong"),
        ]

    def outcome(self, statistics: Mapping[str, float]) -> str:
        if not statistics["right"]:
            return "wrong"
        return (
            "right" if statistics["saa"] == 1 else "wrong-evidence" if statistics["misattributed"] == 1 else "disputed"
        )

    def describe_gold(self, item: Item, gold: AttributionGold) -> Iterator[Block]:
        return gold_blocks(item, gold)

    def describe_answer(
        self, case: Case[AttributionGold, AttributionPrediction], detail: Mapping[str, Any], judges: Sequence[str]
    ) -> Iterator[Block]:
        every = self._citations(case.item, case.prediction)
        counted = every[: self.options.max_citations]
        uncounted = len(every) - len(counted)
        return answer_blocks(case.item, case.gold, case.prediction.answer, counted, uncounted, detail, judges)

    def _pages(self, item: Item) -> list[int | None]:
        return [self.documents[name].pages if self.documents else None for name in item.documents]

    def _citations(self, item: Item, prediction: AttributionPrediction) -> list[Citation]:
        """The citations, with no place for those that point nowhere."""
        pages = self._pages(item)
        return [
            replace(citation, place=None) if citation.place and flaw(citation.place, pages) else citation
            for citation in citations_of(prediction)
        ]

    def _relevance(self, item: Item, citation: Citation) -> RelevanceQuery | None:
        if not (self.options.relevance and citation.place and citation.statement):
            return None
        document = self.documents[item.documents[citation.place.doc - 1]]
        return RelevanceQuery(
            item.question, citation.statement, document.checksum, citation.place.page, citation.place.box
        )

    def _answer(self, item: Item, gold: AttributionGold, answer: str) -> AnswerQuery:
        return AnswerQuery(item.question, gold.answer, without_citations(answer))

    def closed_book(self, item: Item, gold: AttributionGold, answer: str) -> Sequence[Query]:
        return [self._answer(item, gold, answer)]

    def closed_book_score(self, item: Item, gold: AttributionGold, answer: str, seen: Seen) -> float:
        return mean_score(seen[self._answer(item, gold, answer)]) / TOP_SCORE

    @property
    def variants(self) -> Sequence[str]:
        return [name for name in VARIANTS if self.options.relevance or "relevance" not in name]

    def decision_count(self, gold: AttributionGold) -> int:
        return 1

    def example(self, item: Item) -> dict[str, Any]:
        return {"id": item.id, "answer": 'Your answer. <bbox doc="1" page="1" x1="80" y1="120" x2="920" y2="260" />'}

    def gold_faults(self, item: Item, gold: AttributionGold) -> Iterator[Fault]:
        if self.options.relevance and not item.documents:
            yield Fault("the item names no document", 'List its PDFs under "documents" in items.jsonl.', "id")
        if not any(evidence.crucial for evidence in gold.evidence):
            yield Fault("no box is crucial, so recall has no meaning", "Mark at least one as crucial.", "evidence")
        for position, evidence in enumerate(gold.evidence):
            if why := flaw(evidence, self._pages(item)):
                yield Fault(f"the box {why}", "Correct it.", f"evidence[{position}]")
            elif max(evidence.box) <= 1:
                yield Fault("the box is on a scale of 0 to 1", "Multiply it by 1000.", f"evidence[{position}]")

    def adapt(self, prediction: AttributionPrediction, submission: Submission) -> AttributionPrediction:
        return with_places(prediction, swapped) if submission.box_order == "yxyx" else prediction

    def remark(self, answers: Sequence[tuple[Item, AttributionPrediction]]) -> Iterator[tuple[str | None, Fault]]:
        return remark(answers, self._pages, self.options.max_citations)

    def advise(
        self, cases: Sequence[Case[AttributionGold, AttributionPrediction]]
    ) -> Iterator[tuple[str | None, Fault]]:
        return advise(cases, self.options.max_citations)

    def repeats_gold(self, gold: AttributionGold, prediction: AttributionPrediction) -> bool:
        places = [citation.place for citation in citations_of(prediction)]
        boxes = overlap(places, gold.evidence)
        words = without_citations(prediction.answer).casefold()
        return boxes.recall == boxes.precision == 1 and gold.answer.casefold() in words

    def gold_answer(self, gold: AttributionGold) -> str:
        return gold.answer

    def gold_boxes(self, item: Item, gold: AttributionGold) -> Iterator[GoldBox]:
        for position, evidence in enumerate(gold.evidence):
            document = item.documents[evidence.doc - 1] if item.documents else None
            yield GoldBox(f"evidence[{position}]", document, evidence.page, evidence.box)

    def gamers(self, items: Sequence[Item], paragraphs: Paragraphs) -> Sequence[Gamer]:
        golds = [self.gold[item.id] for item in items]
        answer = "".join(commonest(gold.answer for gold in golds)) or NO_ANSWER
        # SAA needs a citation as well, so each gives the place where evidence most often is.
        boxes = Counter(Place(doc=e.doc, page=e.page, box=e.box) for gold in golds for e in gold.evidence if e.crucial)
        usual, count = boxes.most_common(1)[0]
        place = usual if count > 1 else Place(page=1, box=(0, 0, PAGE_SIZE, PAGE_SIZE))
        blind = with_answers(lambda item: {"citations": [place]}, answer, judged=True)
        citing = citing_gamers(self.gold, self._pages, paragraphs, self.options.max_citations)
        return [*blind, *citing] if self.documents else blind

    def gold_evidence(self, gold: AttributionGold) -> tuple[str, ...]:
        return tuple(evidence.text for evidence in gold.evidence if evidence.crucial and evidence.text)
