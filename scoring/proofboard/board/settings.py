"""The keys of benchmark.yaml, with their types and defaults.

Each `description` is shown in the manual's tables and in the fix for a wrong value. The keys of judges and other
endpoints are in service_settings.py, and each task declares its own `options`.
"""

import re
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from proofboard.board.service_settings import ChatModel, JudgeSettings, Service
from proofboard.board.similarity import Similarity
from proofboard.files import limits
from proofboard.files.fields import Date, Keyword, Line, Listed, Strict, Text, WebAddress, as_text
from proofboard.files.names import is_name
from proofboard.problems import Fault, quoted

FORMAT = 1

Split = Literal["all", "clean", "flagged"]
SPLITS: tuple[Split, ...] = get_args(Split)
Fraction = Annotated[float, Field(ge=0, le=1)]


def is_scorer(task: str) -> bool:
    """Whether the setting `task` names a Python file of the board's, and no installed task."""
    return task.endswith(".py") or ".py:" in task


def _known_format(number: int) -> int:
    if number != FORMAT:
        raise Fault(f"is {number}, and this Proofboard reads format {FORMAT}", "Upgrade Proofboard.")
    return number


Format = Annotated[int, AfterValidator(_known_format), Field(description=f"the file format, which is {FORMAT}")]


class ContaminationSettings(Strict):
    """The tests by which a probe flags an item as contaminated."""

    evidence: dict[Similarity, Fraction] = Field(
        {}, description="a threshold from 0 to 1 for each similarity, as {meteor: 0.25}"
    )
    answer: Annotated[float, Field(gt=0, le=1)] | None = Field(
        None, description="the share of full marks at which a probe has the answer: above 0, up to 1"
    )


class Reading(Strict):
    """How a file of predictions is read. The command line has an option for each, which wins over the benchmark's."""

    map: dict[Line, Text] = Field({}, description="the path of each field in a row, as {answer: pred}")
    rows: Text = Field("", description="the path of the rows inside an object, or the name of their sheet")
    match: Annotated[Literal["id", "question", "line"], Keyword] | None = Field(
        None, description="how a row finds its item; by default, by id, or else by question"
    )
    ignore_extra: bool = Field(False, description="true to drop the rows of items that the benchmark lacks")


class PredictionSettings(Reading):
    """The key `predictions`: how a benchmark reads its entries' files, and what of an answer is scored."""

    keep_thoughts: bool = Field(False, description="true to score what a model wrote between think tags too")


def is_model_id(text: str) -> bool:
    """Whether a text is DEVELOPER/MODEL, in parts that can each be a folder's name. The model may have more parts."""
    return "/" in text and all(map(is_name, text.split("/")))


def _model_id(text: str) -> str:
    if not is_model_id(text):
        raise Fault(f"{quoted(text)} is not DEVELOPER/MODEL", "Give an id such as meta-llama/Llama-3.1-8B.")
    return text


def _dataset_id(text: str) -> str:
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", text, re.ASCII):
        raise Fault(f"{quoted(text)} is not OWNER/DATASET", "Give the dataset's id on the Hub, such as cais/hle.")
    return text


class ExportSettings(Strict):
    """The key `export`: the facts that other collections of results need, and that a board would not hold otherwise."""

    models: dict[Line, Annotated[Line, AfterValidator(_model_id)]] = Field(
        {}, description="for an entry, its model as DEVELOPER/MODEL, in place of its `base_model`"
    )
    hf_dataset: Annotated[Line, AfterValidator(_dataset_id)] | None = Field(
        None, description="the dataset on the Hugging Face Hub that has these very items, as OWNER/DATASET"
    )
    hf_task: Line | None = Field(None, description="the id of a task in that dataset's eval.yaml")
    hf_scale: Annotated[Literal["percent", "fraction"], Keyword] = Field(
        "percent", description="how that dataset's leaderboard writes a share"
    )

    @property
    def names_hf_task(self) -> bool:
        return bool(self.hf_dataset and self.hf_task)


def _task(value: Any) -> str:
    """A task's name in lower case. A scorer's FILE.py:NAME keeps its letter case."""
    text = as_text(value)
    return text if is_scorer(text) else text.lower()


class BenchmarkSettings(Strict):
    """The content of a version's benchmark.yaml."""

    format: Format
    title: Line = Field(description="the name that readers see")
    description: Text = Field("", description="a few sentences of plain text")
    task: Annotated[str, BeforeValidator(_task)] = Field(
        description="a task that is built in or from another package, or ./FILE.py:NAME for one of the board's own"
    )
    rank_by: Annotated[str, Keyword] | None = Field(
        None, description="one of the task's metrics; by default, its headline"
    )
    rank_on: Annotated[Split, Keyword] | None = Field(
        None, description="the split to rank on; by default, clean with 100 clean items, else all"
    )
    status: Annotated[Literal["draft", "open", "closed"], Keyword] = Field(
        "draft", description="the step of its life that the version is at"
    )
    opened: Date | None = Field(None, description="the date on which the version opened")
    closed: Date | None = Field(None, description="the date on which the version closed")
    follows: Line | None = Field(None, description="the version of this benchmark whose entries carry forward")
    round: int = Field(1, ge=1, description="the round of URL checks that counts, which `recheck` raises")
    slices: Annotated[list[Annotated[tuple[Line, ...], Listed, Field(min_length=1)]], Listed] | None = Field(
        None,
        description="a list of tags, or of lists to cross; by default, each tag with 2 to 30 values but the cluster",
    )
    cluster: Line | None = Field(
        None, description="the tag whose items are not independent, such as their source; by default, each item alone"
    )
    average_over: Line | None = Field(
        None, description="a tag over whose values each score is the plain mean; by default, all items weigh the same"
    )
    runs: int = Field(1, ge=1, le=limits.RUNS, description="how many runs of each item every entry brings")
    min_coverage: Fraction = Field(0.9, description="the share of items that an entry must have a row for, from 0 to 1")
    max_answer_characters: int = Field(
        limits.ANSWER_CHARACTERS, ge=1, description="the most text in one row of a new entry, with its evidence"
    )
    quota: int | None = Field(
        None,
        ge=1,
        description="how many prediction files one account may have merged; by default, 3 if sealed, else any",
    )
    entries_from: Annotated[Literal["anyone", "maintainers"], Keyword] | None = Field(
        None,
        description="whose pull requests may add or change entries; by default, maintainers if graded elsewhere, "
        "else anyone",
    )
    reveal: Annotated[Literal["totals", "slices"], Keyword] = Field(
        "totals", description="what the site shows before a sealed version closes"
    )
    documents: Line | None = Field(None, description="the folder of documents, or their manifest")
    some_documents: bool = Field(False, description="true if items may name documents that the board does not have")
    mirror: WebAddress | None = Field(None, description="an address under which copies of the documents lie")
    show_documents: bool | None = Field(
        None, description="true if the site may show pages and quotes of documents; by default, true but for a manifest"
    )
    page_images_mb: float = Field(200, ge=0, description="how many megabytes of page images the site may hold")
    explored_entries: int | None = Field(
        None, ge=0, description="how many of the best entries the site shows answers of; by default, all"
    )
    exclude: Annotated[tuple[Line, ...], Listed] = Field((), description="a list of ids of items to leave out")
    options: dict[str, Any] = Field({}, description="the task's own settings")
    predictions: PredictionSettings = Field(PredictionSettings(), description="how files of predictions are read")
    judges: Annotated[list[JudgeSettings], Listed] = Field(
        [], description="a judge, or several for a panel, as a list such as [{kind: lexical}]"
    )
    reviewers: dict[Line, ChatModel] = Field({}, description="for each entry that reviews, its model and endpoint")
    opponents: int = Field(6, ge=1, description="how many others an answer is compared with, on average")
    teams: dict[Line, Line] = Field({}, description="for an entry, its team, in place of its owner's account")
    contamination: ContaminationSettings = Field(ContaminationSettings(), description="the tests that probes get")
    embeddings: dict[str, Service] = Field({}, description="the endpoint of each embedding model that is not local")
    export: ExportSettings = Field(ExportSettings(), description="what `export` cannot know by itself")

    def is_for_maintainers(self, graded_elsewhere: bool) -> bool:
        """Whether only maintainers may add or change entries, given whether any metric is graded elsewhere."""
        return self.entries_from == "maintainers" if self.entries_from else graded_elsewhere

    @property
    def services(self) -> list[Service]:
        """The endpoints of the chat judges and the embedding models."""
        return [each for each in (*self.judges, *self.embeddings.values()) if isinstance(each, Service)]
