"""The peer-review task's class and options: what a reviewer is asked, and how a pool's reviews become statistics."""

import copy
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

import numpy as np
from pydantic import Field, model_validator

from proofboard.board.benchmark import Item
from proofboard.board.reviews import A_WINS, B_WINS, OUTCOMES, TIE, Verdict, Verdicts
from proofboard.board.rows import FreeAnswer, Row
from proofboard.files.fields import Line, Strict
from proofboard.language import tr
from proofboard.problems import Fault
from proofboard.queries import ClipQuery, Query, ReviewQuery, Seen
from proofboard.tasks.blocks import Block, Decision, Decisions, Ruling, Text
from proofboard.tasks.contract import Case, Grade
from proofboard.tasks.metric import Metric
from proofboard.tasks.outcomes import Outcome
from proofboard.tasks.peer_review.games import Games
from proofboard.tasks.peer_review.membership import reasons_left_out
from proofboard.tasks.peer_review.metrics import MET, WON, metrics_of, statistics_of
from proofboard.tasks.peer_review.overview import overview_of
from proofboard.tasks.pool import Pool, Pooled, PoolTask, Standing

_OWN_TEAM_ONLY = "it has no peer score, as each of its reviews is by its own team or by its opponent's"


class Mix(Strict):
    correctness: float = Field(0.4, ge=0, description="the weight of the reviewer's verdict on correctness")
    visual: float = Field(0.4, ge=0, description="the weight of its verdict on visual understanding")
    clip: float = Field(0.2, ge=0, description="the weight of CLIP's similarity of image and answer")

    @model_validator(mode="after")
    def _adds_up_to_one(self) -> "Mix":
        total = self.correctness + self.visual + self.clip
        if abs(total - 1) > 1e-6:
            raise Fault(f"adds up to {total:g}", "Give correctness, visual and clip weights that add up to 1.")
        return self


class PeerReviewOptions(Strict):
    mix: Mix = Field(Mix(), description="the weights of the three parts of a review, on items with images")
    clip_image: Line = Field("Qdrant/clip-ViT-B-32-vision", description="one of fastembed's image models")
    clip_text: Line = Field("Qdrant/clip-ViT-B-32-text", description="the text model that goes with it")


class PeerReview(PoolTask[PeerReviewOptions, Row, FreeAnswer]):
    """Grades all entries at once, by the reviews in which one entry compares two answers."""

    name, revision, headline, has_gold = "peer-review", 2, "peer_score", False
    summary = "Which answers do the entries themselves prefer, when they review each other?"
    source = "UPME (arXiv 2503.14941) and PRD (arXiv 2307.02762)"
    prediction_format = (
        "One row for each item, with its `id` and your `answer` as text. An entry is ranked once a maintainer has had "
        "it reviewed, and new answers need new reviews."
    )
    page, page_title = "peer-review", "Reviews"
    options_type, gold_type, prediction_type = PeerReviewOptions, Row, FreeAnswer

    _entries: tuple[str, ...] = ()
    _reviewers: tuple[str, ...] = ()
    _overview: Mapping[str, Any] | None = None

    @property
    def metrics(self) -> Sequence[Metric]:
        return metrics_of(self._entries, self._reviewers)

    @property
    def statistics(self) -> Sequence[str]:
        return statistics_of(self._entries, self._reviewers)

    @property
    def notes(self) -> Sequence[str]:
        return ["Scores say which answers the entries prefer, not which are true, and move when the pool changes."]

    def example(self, item: Item) -> dict[str, Any]:
        return {"id": item.id, "answer": "Your answer."}

    def overview(self, grades: Mapping[str, Mapping[str, Grade]]) -> Mapping[str, Any]:
        return self._overview or {}

    @property
    def outcomes(self) -> Sequence[Outcome]:
        return [
            Outcome("won", tr("Mostly won"), "right"),
            Outcome("even", tr("Even"), "partly"),
            Outcome("lost", tr("Mostly lost"), "wrong"),
            Outcome("unreviewed", tr("Not reviewed"), "neutral"),
        ]

    def outcome(self, statistics: Mapping[str, float]) -> str:
        """Whether an answer won most of its reviews. Like the win rate, it goes by all reviews."""
        won, met = statistics[WON], statistics[MET]
        if not met:
            return "unreviewed"
        if math.isclose(2 * won, met):
            return "even"
        return "won" if 2 * won > met else "lost"

    def describe_answer(
        self, case: Case[Row, FreeAnswer], detail: Mapping[str, Any], judges: Sequence[str]
    ) -> Iterator[Block]:
        outcomes = {each.name: each for each in self.outcomes}

        def row(opponent: str, won: float, met: float) -> Decision:
            outcome = outcomes[self.outcome({WON: won, MET: met})]
            tally = tr("wins: {won} of {reviews}", won=f"{round(won, 2):g}", reviews=f"{met:g}")
            good = {"right": True, "wrong": False}.get(outcome.merit)
            return Decision(opponent, [Ruling(tally, outcome.title, good)])

        yield Text(tr("Answer"), case.prediction.answer)
        if against := detail["against"]:
            rows = [row(opponent, *tally) for opponent, tally in sorted(against.items())]
            yield Decisions(tr("Reviews against each entry (a tie counts half)"), rows)

    def compare(self, item: Item, reviewer: str, a: FreeAnswer, b: FreeAnswer) -> Sequence[Query]:
        options = self.options
        images = tuple(self.documents[name].checksum for name in item.documents if name in self.documents)
        by_clip = [ClipQuery(options.clip_image, options.clip_text, item.question, images, x.answer) for x in (a, b)]
        review = ReviewQuery(reviewer, item.question, images, a.answer, b.answer)
        return [review, *by_clip] if images and options.mix.clip else [review]

    def verdicts(self, queries: Sequence[Query], seen: Seen) -> Verdicts:
        review, *by_clip = (seen[query][0] for query in queries)
        said = tuple(cast(Verdict, int(text)) for text in review.texts)
        if not by_clip:
            return said
        lead = by_clip[0].score - by_clip[1].score
        if lead > 0:
            return (*said, A_WINS)
        return (*said, B_WINS if lead < 0 else TIE)

    def together(self, pool: Pool[FreeAnswer]) -> Pooled:
        scored = list(self._review_outcomes(pool.reviews))
        why_left_out = reasons_left_out(list(pool.answers), (each.review for each, _ in scored), pool.replaced)
        reasons = {entry: reason for entry, reason in why_left_out.items() if reason}
        entries = tuple(entry for entry in why_left_out if entry not in reasons)
        if not entries:
            return Pooled(self, {}, reasons)

        games, task = Games.of(pool, entries, scored), copy.copy(self)
        task._entries, task._reviewers = entries, games.reviewers
        given = [[pool.answers[entry].get(item.id) for item in pool.items] for entry in entries]
        lengths = np.array([[len(each.answer) if each else 0 for each in row] for row in given], dtype=float)
        values = games.statistics(lengths > 0)
        scores = task.metrics[0](dict(zip(task.statistics, values.sum(axis=1).T, strict=True)))
        overview = overview_of(games, scores, lengths, np.unique(pool.clusters, return_inverse=True)[1])
        overview["by"] = list(pool.credits)
        mixed = any(len(each.review.verdicts) > 1 for each, _ in scored)
        if mixed:
            overview["mix"] = self.options.mix.model_dump()
        task._overview = overview
        reasons |= {entry: _OWN_TEAM_ONLY for entry, score in zip(entries, scores, strict=True) if np.isnan(score)}
        details = {entry: [{"against": each} for each in own] for entry, own in games.tallies(len(pool.items)).items()}
        return Pooled(task, dict(zip(entries, values, strict=True)), reasons, details)

    def _review_outcomes(self, reviews: Sequence[Standing]) -> Iterator[tuple[Standing, float]]:
        """Each review with its outcome for A, from 0 to 1, which for several verdicts is their mean weighted by `mix`.

        A review that was made without CLIP does not count in a mix that has it.
        """
        mix = self.options.mix
        weights = mix.correctness, mix.visual, mix.clip
        for each in reviews:
            parts = [OUTCOMES[verdict] for verdict in each.review.verdicts]
            if len(parts) == 1:
                yield each, parts[0]
            elif not any(weights[len(parts) :]):
                yield each, sum(weight * part for weight, part in zip(weights, parts, strict=False)) / sum(weights)
