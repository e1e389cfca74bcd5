"""The verdict task: label a claim, and give the evidence for the label.

Labels are scored by Macro-F1 and accuracy, and evidence by a text similarity, with no judge. `evidence_texts.py` reads
the forms in which evidence is written.
"""

import difflib
import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Annotated, Any, ClassVar

from pydantic import Field

from proofboard.board.benchmark import Item
from proofboard.board.documents.document import Document
from proofboard.board.rows import ID_SPELLINGS, Prediction, Row
from proofboard.board.similarity import Similarity
from proofboard.board.submission import Submission
from proofboard.files.fields import Line, Listed, Strict, Text, normalized
from proofboard.language import tr
from proofboard.problems import Fault, quoted, some, suggestion
from proofboard.queries import Query, Seen, SufficiencyQuery, mean_score
from proofboard.tasks import blocks
from proofboard.tasks.abilities import Source
from proofboard.tasks.baselines import CONSTANT, ECHO, Gamer, Paragraphs, commonest
from proofboard.tasks.contract import Case, Grade, Task
from proofboard.tasks.evidence_texts import EVIDENCE_SPELLINGS, Pieces
from proofboard.tasks.metric import MacroF1, Metric, Share, cell
from proofboard.tasks.outcomes import Outcome

_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
MAX_PIECES = 10
ENOUGH_EVIDENCE = 0.25
_STOCK_WORDS = 6
_TOO_MANY_TO_GET_RIGHT = 50


class VerdictOptions(Strict):
    labels: Annotated[tuple[Line, ...], Listed] = Field(
        (), description="a list of every label that may be given; by default, those in the gold"
    )
    aliases: dict[Line, Line] = Field(
        {}, description="other spellings, each with the label that it means, as {false: Refuted}"
    )
    similarity: Similarity = Field("meteor", description="the similarity that scores evidence")
    evidence: bool | None = Field(
        None, description="true to score evidence, else false; by default, whether any gold row has some"
    )


class VerdictGold(Row):
    label: Line = Field(description="the claim's label")
    evidence: Pieces = Field((), description="a list of texts")
    article: Text = Field("", description="the fact-check, from which a model can extract the evidence")
    extracted_by: Text = Field("", description="the model that extracted the evidence")


class VerdictPrediction(Prediction):
    spellings: ClassVar = {
        "id": ID_SPELLINGS,
        "label": ("pred_label", "predicted_label", "prediction", "label"),
        "evidence": EVIDENCE_SPELLINGS,
    }

    label: Text = Field(description="the claim's label, or null for no answer")
    evidence: Pieces = Field((), description="a list of texts")

    @property
    def answered(self) -> bool:
        return bool(self.label)


@lru_cache(maxsize=256)
def _label_key(label: str) -> str:
    """A label without its case, spacing and final stop, and without the ".0" that a table adds to the label 1."""
    return re.sub(r"[\s_]|(?<=\d)\.0$", "", normalized("NFKC", label)).removesuffix(".").casefold()


def _numbers_and_signs(key: str) -> tuple[str, ...]:
    return tuple(re.findall(r"-?\d+|[+<>=^]", key))


def _refuse_look_alikes(spelled: Mapping[str, str]) -> None:
    """Raises `Fault` if two labels of the gold are spelled nearly alike. `spelled` has each label by its key.

    A typing mistake in the gold would otherwise become a label of its own, and weigh as much in Macro-F1.
    """
    by_figures = defaultdict(list)
    for key in spelled:
        by_figures[_numbers_and_signs(key)].append(key)
    for key, label in spelled.items():
        # Labels that differ in a number or a sign are meant to differ.
        others = [other for other in by_figures[_numbers_and_signs(key)] if other != key]
        if close := difflib.get_close_matches(key, others, n=1, cutoff=0.85):
            message = f"the gold has both {quoted(label)} and {quoted(spelled[close[0]])}"
            raise Fault(message, "Correct the gold, or list every label here if both are meant.", "labels")


def _words(pieces: Iterable[str]) -> set[str]:
    return set(re.findall(r"\w+", " ".join(pieces).casefold()))


class Verdict(Task[VerdictOptions, VerdictGold, VerdictPrediction]):
    """Grades a claim's label against the gold label, and its evidence against the fact-checker's."""

    name = "verdict"
    revision = 1
    summary = "Is the claim's label right, and does the evidence given for it match the fact-checker's?"
    source = "AVeriTeC, and arXiv 2607.23514"
    headline = "macro_f1"
    prediction_format = (
        "Each row has the item's `id`, a `label`, and `evidence`: a list of texts, of which the first "
        f"{MAX_PIECES} count. Labels match whatever their case and spacing. AVeriTeC's output (`claim_id`, "
        "`pred_label`, questions and answers) and FEVER-8's CSV (`id`, `evi`, `label`) are read as they are."
    )
    closed_book_refusal = "a guessed label is often right"
    options_type, gold_type, prediction_type = VerdictOptions, VerdictGold, VerdictPrediction

    def __init__(
        self, options: VerdictOptions, gold: Mapping[str, VerdictGold], documents: Mapping[str, Document]
    ) -> None:
        super().__init__(options, gold, documents)
        aliases = {_label_key(alias): label for alias, label in options.aliases.items()}
        in_gold = [aliases.get(_label_key(row.label), row.label) for row in gold.values()]
        spelled = {_label_key(label): label for label in sorted(options.labels or in_gold, reverse=True)}
        self.labels = [spelled[key] for key in sorted(spelled)]
        if not options.labels:
            _refuse_look_alikes(spelled)
        has_evidence = any(row.evidence for row in gold.values())
        self._scores_evidence = has_evidence if options.evidence is None else options.evidence
        self._positions = {_label_key(label): position for position, label in enumerate(self.labels)}
        for alias, label in aliases.items():
            if _label_key(label) not in self._positions:
                raise Fault(f"{quoted(label)} is not a label", suggestion(label, self.labels), "aliases")
            position = self._position(label)
            if self._positions.setdefault(alias, position) != position:
                raise Fault(f"an alias of {quoted(label)} is itself a label", "Remove one of the two.", "aliases")

    @staticmethod
    def prepare(source: Source) -> None:
        """Decodes HTML entities in the claims, which are scraped from web pages and often keep their `&amp;`."""
        if escaped := [item for item in source.items if _ENTITY.search(item.get("question", ""))]:
            for item in escaped:
                item["question"] = _ENTITY.sub(lambda entity: html.unescape(entity[0]), item["question"])
            source.notes.append(
                f"HTML entities such as &amp; are read as their characters, in {len(escaped):,} claims."
            )

    @cached_property
    def metrics(self) -> Sequence[Metric]:
        of_labels = [
            MacroF1(
                name="macro_f1",
                title="Macro-F1",
                meaning="The mean F1 of the labels, so a rare label counts as much as a common one.",
                labels=len(self.labels),
            ),
            Share(name="accuracy", title="Accuracy", meaning="The share of labels that are right.", part="right"),
        ]
        of_evidence = [
            Share(
                name="evidence",
                title="Evidence",
                meaning=f"How well the first {MAX_PIECES} pieces of evidence match the gold pieces, one to one.",
                part="evidence",
                whole="has_evidence",
                similarity=self.options.similarity,
            ),
            Share(
                name="evidenced_accuracy",
                title="Evidenced accuracy",
                meaning=f"The share of claims with the right label and an evidence score above {ENOUGH_EVIDENCE}.",
                part="evidenced",
                whole="has_evidence",
                similarity=self.options.similarity,
            ),
        ]
        return [*of_labels, *of_evidence] if self._scores_evidence else of_labels

    @property
    def statistics(self) -> Sequence[str]:
        positions = range(len(self.labels))
        cells = [cell(gold, predicted) for gold in positions for predicted in [*positions, None]]
        return ["right", "has_evidence", "evidence", "evidenced", *cells]

    @property
    def inferred_options(self) -> Mapping[str, Any]:
        return {"labels": self.labels, "evidence": True} if self._scores_evidence else {"labels": self.labels}

    @property
    def notes(self) -> Sequence[str]:
        labels = (
            f"The labels are {some(self.labels, 30)}. Macro-F1 averages over those that occur in the gold of the "
            "items shown, so that a perfect entry scores 100 on any slice. That is Proofboard's choice."
        )
        extracted = Counter(row.extracted_by for row in self.gold.values() if row.extracted_by)
        return [
            labels,
            *(
                f"The gold evidence of {n:,} items was extracted from articles by the model {model}."
                for model, n in sorted(extracted.items())
            ),
        ]

    def _position(self, label: str) -> int:
        return self._positions[_label_key(label)]

    def ask(self, item: Item, gold: VerdictGold, prediction: VerdictPrediction, seen: Seen) -> Iterator[Query]:
        if self._scores_evidence and gold.evidence and prediction.evidence:
            yield SufficiencyQuery(self.options.similarity, gold.evidence, prediction.evidence[:MAX_PIECES])

    def grade(self, item: Item, gold: VerdictGold, prediction: VerdictPrediction | None, seen: Seen) -> Grade:
        truth = self._position(gold.label)
        given = self._position(prediction.label) if prediction else None
        evidence = 0.0
        if prediction and prediction.evidence:
            evidence = sum(mean_score(seen[query]) for query in self.ask(item, gold, prediction, seen))
        statistics = {
            cell(truth, given): 1,
            "right": truth == given,
            "has_evidence": bool(gold.evidence),
            "evidence": evidence,
            "evidenced": truth == given and evidence > ENOUGH_EVIDENCE,
        }
        return Grade(statistics, {"label": None if given is None else self.labels[given]})

    @property
    def outcomes(self) -> Sequence[Outcome]:
        return [
            Outcome("right", tr("Right label"), "right"),
            Outcome("wrong-evidence", tr("Right label, weak evidence"), "partly"),
            Outcome("wrong", tr("Wrong label"), "wrong"),
        ]

    def outcome(self, statistics: Mapping[str, float]) -> str:
        if not statistics["right"]:
            return "wrong"
        weak = self._scores_evidence and statistics["has_evidence"] and not statistics["evidenced"]
        return "wrong-evidence" if weak else "right"

    def rule(self, statistics: Mapping[str, float]) -> str:
        if not statistics["right"]:
            return tr("The label is not the gold's, so no evidence can earn it the item.")
        if not (self._scores_evidence and statistics["has_evidence"]):
            return tr("The label is the gold's.")
        match = {"score": f"{statistics['evidence']:.3f}", "needed": ENOUGH_EVIDENCE}
        if statistics["evidenced"]:
            return tr("The label is right, and its evidence matches the gold's at {score}, above {needed}.", **match)
        return tr("The label is right, but its evidence matches the gold's at {score}, not above {needed}.", **match)

    def describe_gold(self, item: Item, gold: VerdictGold) -> Iterator[blocks.Block]:
        """The gold label and evidence. The article is not shown, as it is another's work."""
        yield blocks.Text(tr("Label"), self.gold_answer(gold))
        if gold.evidence:
            model = gold.extracted_by
            title = tr("Evidence, extracted by {model}", model=model) if model else tr("Evidence")
            yield blocks.Texts(title, gold.evidence, quotes=True)

    def describe_answer(
        self, case: Case[VerdictGold, VerdictPrediction], detail: Mapping[str, Any], judges: Sequence[str]
    ) -> Iterator[blocks.Block]:
        yield blocks.Text(tr("Label"), case.prediction.label)
        if pieces := case.prediction.evidence:
            is_cut = len(pieces) > MAX_PIECES
            title = tr("Evidence: the first {n}, which count", n=MAX_PIECES) if is_cut else tr("Evidence")
            yield blocks.Texts(title, pieces[:MAX_PIECES], quotes=True)

    def example(self, item: Item) -> dict[str, Any]:
        return {"id": item.id, "label": self.labels[0], "evidence": ["A sentence that supports the label."]}

    def gold_faults(self, item: Item, gold: VerdictGold) -> Iterator[Fault]:
        return self._label_faults(gold.label)

    def is_label(self, text: str) -> bool:
        return _label_key(text) in self._positions

    def prediction_faults(self, prediction: VerdictPrediction) -> Iterator[Fault]:
        return self._label_faults(prediction.label)

    def _label_faults(self, label: str) -> Iterator[Fault]:
        if _label_key(label) not in self._positions:
            yield Fault(f"{quoted(label)} is not a label of this benchmark", suggestion(label, self.labels), "label")

    def adapt(self, prediction: VerdictPrediction, submission: Submission) -> VerdictPrediction:
        label = self.labels[self._position(prediction.label)]
        return prediction if label == prediction.label else prediction.model_copy(update={"label": label})

    def remark(self, answers: Sequence[tuple[Item, VerdictPrediction]]) -> Iterator[tuple[str | None, Fault]]:
        if self._scores_evidence and not any(prediction.evidence for _, prediction in answers):
            yield None, Fault("no row has any, so both evidence metrics are 0", "Add a list of texts.", "evidence")
        if long := [item.id for item, prediction in answers if len(prediction.evidence) > MAX_PIECES]:
            message = f"only the first {MAX_PIECES} pieces count, and {len(long):,} rows have more"
            yield long[0], Fault(message, "Put the best first.", "evidence")

    def advise(self, cases: Sequence[Case[VerdictGold, VerdictPrediction]]) -> Iterator[tuple[str | None, Fault]]:
        if len(cases) >= _TOO_MANY_TO_GET_RIGHT and all(self._is_right(case.gold, case.prediction) for case in cases):
            yield None, Fault("every label is the gold label", "Check that this field is not a copy of it.", "label")

    def repeats_gold(self, gold: VerdictGold, prediction: VerdictPrediction) -> bool:
        ours, theirs = _words(gold.evidence), _words(prediction.evidence)
        return self._is_right(gold, prediction) and bool(ours) and len(ours & theirs) >= 0.8 * len(ours | theirs)

    def _is_right(self, gold: VerdictGold, prediction: VerdictPrediction) -> bool:
        return self._position(gold.label) == self._position(prediction.label)

    def gold_answer(self, gold: VerdictGold) -> str:
        return self.labels[self._position(gold.label)]

    def label_counts(self, golds: Iterable[VerdictGold]) -> Mapping[str, int]:
        return dict.fromkeys(self.labels, 0) | Counter(map(self.gold_answer, golds))

    def gamers(self, items: Sequence[Item], paragraphs: Paragraphs) -> Sequence[Gamer]:
        counts = self.label_counts(self.gold[item.id] for item in items)
        label = max(counts, key=counts.__getitem__)
        constant = Gamer(CONSTANT, "always gives the commonest label", lambda item: {"label": label})
        echo = Gamer(
            ECHO,
            "gives the commonest label, and repeats the claim as its evidence",
            lambda item: {"label": label, "evidence": [item.question] * MAX_PIECES},
        )
        return [constant, echo, self._stock_words_gamer(items, label)] if self._scores_evidence else [constant]

    def ideal(self, item: Item, gold: VerdictGold) -> Mapping[str, Any]:
        return {"label": gold.label, "evidence": gold.evidence}

    def floors(self, items: Sequence[Item]) -> Mapping[str, Gamer]:
        return {"evidence": self._stock_words_gamer(items, self.labels[0])} if self._scores_evidence else {}

    def _stock_words_gamer(self, items: Sequence[Item], label: str) -> Gamer:
        """An entry whose evidence is the claim, padded with the words that are commonest in gold evidence.

        METEOR weighs recall nine times as much as precision, so padding pays.
        """
        pieces = (re.findall(r"\w+|[^\w\s]", each.lower()) for item in items for each in self.gold[item.id].evidence)
        stock = commonest((word for piece in pieces for word in set(piece)), _STOCK_WORDS * MAX_PIECES)

        def predict(item: Item) -> dict[str, Any]:
            lengths = range(_STOCK_WORDS, _STOCK_WORDS * MAX_PIECES + 1, _STOCK_WORDS)
            return {"label": label, "evidence": [" ".join([item.question, *stock[:n]]) for n in lengths]}

        return Gamer("stock-words", "pads the claim with the words that are commonest in evidence", predict)

    def gold_article(self, gold: VerdictGold) -> str:
        return "" if gold.evidence else gold.article

    def with_evidence(self, gold: VerdictGold, pieces: Sequence[str], model: str) -> VerdictGold:
        return gold.model_copy(update={"evidence": tuple(pieces), "extracted_by": model})

    def gold_evidence(self, gold: VerdictGold) -> tuple[str, ...]:
        return gold.evidence
