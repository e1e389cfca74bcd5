"""The group `import`, with one command for each format of other people's data. `importers/` reads the formats."""

from dataclasses import astuple, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from proofboard.cli.context import board_of
from proofboard.cli.options import RowsAt, pairs_of, with_option_groups
from proofboard.cli.terminal import say, short_path, show
from proofboard.problems import Fault, InputError, Problem

if TYPE_CHECKING:
    from proofboard.importers.draft import Draft
    from proofboard.importers.earlier_version import EarlierVersion
    from proofboard.tasks.contract import AnyTask

app = typer.Typer()
formats = typer.Typer(help="Make a benchmark version from another project's data.", no_args_is_help=True)
app.add_typer(formats, name="import")

_Skip = Annotated[
    bool, typer.Option("--skip-bad-rows", help="List faulty rows and leave them out, instead of failing.")
]
_Title = Annotated[str | None, typer.Option(metavar="TEXT", help="The name that readers see. Default: NAME.")]
_Mirror = Annotated[
    str | None, typer.Option(metavar="URL", help="An address under which you publish your PDFs, by name.")
]


@dataclass(frozen=True)
class VersionOptions:
    """The options of every import: which version to make, with which settings, and from which sample of the items."""

    reference: Annotated[str, typer.Option("--as", metavar="NAME@VERSION", help="The version to make.")]
    like: Annotated[
        str | None, typer.Option(metavar="OLD", help="A version whose settings, instructions and prompts to take over.")
    ] = None
    reported: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Figures from papers, in the form of reported.yaml.")
    ] = None
    settings: Annotated[
        list[str] | None,
        typer.Option(
            "--set", metavar="KEY=VALUE", help="A setting of benchmark.yaml, such as cluster=source. May be repeated."
        ),
    ] = None
    size: Annotated[
        int | None, typer.Option("--sample", metavar="N", min=1, help="Keep a stratified sample of N items.")
    ] = None
    seed: Annotated[int | None, typer.Option(metavar="N", help="Another seed, another sample. Default: 0.")] = None
    stratify: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="A tag or gold field whose values keep their shares. Default: the gold's classes, then the slices.",
        ),
    ] = None

    def __post_init__(self) -> None:
        if self.size is None and (self.seed is not None or self.stratify):
            option = "--stratify" if self.stratify else "--seed"
            raise typer.BadParameter("has no effect without --sample", param_hint=option)
        self.overrides()

    def overrides(self) -> list[tuple[str, str]]:
        """The keys and values of `--set`."""
        return pairs_of(self.settings, "--set", "KEY=VALUE")

    def locate(self, context: typer.Context, task: str | None) -> "_Destination":
        """Finds the new version's folder on the board, and the version that it is to be like."""
        from proofboard.importers.earlier_version import EarlierVersion

        board = board_of(context)
        folder = board.new_version(self.reference)
        earlier = EarlierVersion.read(board, self.like, folder) if self.like else None
        if earlier and task:
            earlier.require_task(task)
        return _Destination(self, folder, earlier)


@dataclass(frozen=True)
class JudgeOptions:
    """The options that name a chat judge."""

    judge_model: Annotated[
        str | None, typer.Option(metavar="MODEL", help="A chat judge's model. The import does not call it.")
    ] = None
    judge_url: Annotated[
        str | None, typer.Option(metavar="URL", help="That judge's endpoint, such as https://HOST/v1.")
    ] = None
    judge_key_env: Annotated[
        str | None, typer.Option(metavar="VARIABLE", help="The variable that will hold that judge's key.")
    ] = None

    def judges(self) -> list[dict[str, Any]]:
        """Returns the setting `judges`.

        It is validated here, so that a fault does not wait for minutes of reading PDFs.
        """
        from pydantic import ValidationError

        from proofboard.board.service_settings import ChatJudgeSettings
        from proofboard.files.validation import faults

        options = {"model": "--judge-model", "base_url": "--judge-url", "api_key_env": "--judge-key-env"}
        given = {key: value for key, value in zip(options, astuple(self), strict=True) if value}
        if not given:
            return []
        try:
            ChatJudgeSettings.model_validate({"kind": "chat"} | given)
        except ValidationError as error:
            found = faults(error, ChatJudgeSettings)
            raise InputError(*(Problem(f.message, f.fix, field=options[str(at[0])]) for at, f in found)) from None
        return [{"kind": "chat"} | given]


@dataclass(frozen=True)
class _Destination:
    """Where an import puts its version."""

    options: VersionOptions
    folder: Path
    earlier: "EarlierVersion | None"

    def write(
        self, draft: "Draft", skip_bad_rows: bool = False, task: "type[AnyTask] | None" = None, **settings: Any
    ) -> None:
        """Writes the version, and says so. `settings` come from the command's own options, and may be empty."""
        from proofboard.board.reported import REPORTED
        from proofboard.files.text import read_text
        from proofboard.importers.fitting import fit_to_data
        from proofboard.importers.overrides import apply_overrides
        from proofboard.importers.sampling import Sampling
        from proofboard.importers.writing import write_version
        from proofboard.tasks import find_task

        options, overrides = self.options, self.options.overrides()
        task = task or find_task(draft.settings["task"])
        if self.earlier:
            self.earlier.shape(draft)
        if options.reported:
            draft.files[REPORTED] = read_text(options.reported)
        draft.settings = apply_overrides(
            draft.settings | {key: value for key, value in settings.items() if value}, overrides
        )
        fit_to_data(draft, task, {key for key, _ in overrides}, is_repeat=bool(self.earlier))
        sampling = Sampling(options.size, options.seed or 0, options.stratify or ()) if options.size else None
        count = write_version(draft, self.folder, sampling, skip_bad_rows)
        notes = list(draft.notes)
        if self.earlier:
            notes += self.earlier.notes(draft, self.folder)
        for note in notes:
            say(note)
        say(f"Imported {count:,} {'item' if count == 1 else 'items'} as a draft.")
        show(short_path(self.folder))


@formats.command()
@with_option_groups
def averitec(
    context: typer.Context,
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="dev.json or train.json.")],
    *,
    version: VersionOptions,
) -> None:
    """AVeriTeC's claims, as a verdict benchmark."""
    from proofboard.importers.averitec import read_averitec

    destination = version.locate(context, "verdict")
    destination.write(read_averitec(source))


@formats.command()
@with_option_groups
def hotpotqa(
    context: typer.Context,
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="Such as hotpot_dev_distractor_v1.json.")],
    *,
    version: VersionOptions,
    skip_bad_rows: _Skip = False,
) -> None:
    """HotpotQA's questions, as an attribution benchmark whose evidence is sentences. It needs no judge."""
    from proofboard.importers.hotpotqa import read_hotpotqa

    destination = version.locate(context, "attribution")
    destination.write(read_hotpotqa(source), skip_bad_rows)


@formats.command()
@with_option_groups
def lm_eval(
    context: typer.Context,
    sources: Annotated[
        list[Path],
        typer.Argument(metavar="SOURCE...", help="A samples_*.jsonl, the results_*.json beside it, or a folder."),
    ],
    *,
    version: VersionOptions,
    title: _Title = None,
    acc_norm: Annotated[
        bool, typer.Option("--acc-norm", help="Pick choices by log-likelihood for each character, for every entry.")
    ] = False,
    skip_bad_rows: _Skip = False,
) -> None:
    """The items in logs of lm-evaluation-harness, as a qa benchmark. `submit` reads the same logs."""
    from proofboard.files.harness_logs.log import LM_EVAL

    _import_logs(version.locate(context, "qa"), sources, LM_EVAL, title, skip_bad_rows, acc_norm)


@formats.command()
@with_option_groups
def inspect(
    context: typer.Context,
    sources: Annotated[list[Path], typer.Argument(metavar="SOURCE...", help="An .eval or .json log, or a folder.")],
    *,
    version: VersionOptions,
    title: _Title = None,
    skip_bad_rows: _Skip = False,
) -> None:
    """The samples in logs of Inspect, as a qa benchmark with a run for each epoch. `submit` reads the same logs."""
    from proofboard.files.harness_logs.log import INSPECT

    _import_logs(version.locate(context, "qa"), sources, INSPECT, title, skip_bad_rows)


def _import_logs(
    destination: _Destination,
    sources: list[Path],
    harness: str,
    title: str | None,
    skip_bad_rows: bool,
    acc_norm: bool = False,
) -> None:
    """Writes the version that a harness's logs give, and says how the harness's scores compare with ours."""
    from proofboard.importers.harness_logs import find_harness_logs, read_harness_logs
    from proofboard.score.definition import Definition
    from proofboard.score.harness_logs import score_notes

    logs = find_harness_logs(sources, harness)
    given = {key for key, _ in destination.options.overrides()}
    if destination.earlier:
        if acc_norm:
            raise typer.BadParameter("--like takes that from the earlier version", param_hint="--acc-norm")
        given |= {"runs", "options.metrics", "predictions"}
    draft = read_harness_logs(logs, destination.folder.parent.name, acc_norm, given)
    destination.write(draft, skip_bad_rows, title=title)
    for note in score_notes(logs, Definition.read(destination.folder)):
        say(note)


@formats.command()
@with_option_groups
def citevqa(
    context: typer.Context,
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="data/validation/CiteVQA.json.")],
    *,
    version: VersionOptions,
    pdf_source: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: data/download/pdf_source.csv, near SOURCE.")
    ] = None,
    documents: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Your copies of the PDFs. Default: data/pdf, near SOURCE.")
    ] = None,
    without_pdfs: Annotated[
        bool, typer.Option("--without-pdfs", help="Score answers and boxes with no PDF, and so with no relevance.")
    ] = False,
    mirror: _Mirror = None,
    box_order: Annotated[
        Literal["yxyx", "xyxy"] | None, typer.Option(help="The order in `bbox`, if the import asks for it.")
    ] = None,
    first_page: Annotated[
        int | None,
        typer.Option(min=0, max=1, metavar="0|1", help="The first page's `source_page_id`, if the import asks for it."),
    ] = None,
    chat: JudgeOptions,
    skip_bad_rows: _Skip = False,
) -> None:
    """CiteVQA's questions, as an attribution benchmark. Its PDFs go into a manifest."""
    from proofboard.importers.citevqa import read_citevqa

    destination = version.locate(context, "attribution")
    by_metric = without_pdfs and any(key == "options.answer_metric" for key, _ in version.overrides())
    judges = chat.judges()
    if not (judges or destination.earlier or by_metric):
        message = "CiteVQA needs a chat judge, as its answers are free text"
        if not without_pdfs:
            message += ", and one that sees images, as its evidence has figures"
        raise InputError(Problem(message, "Pass --judge-model and --judge-url, and --judge-key-env if it takes a key."))
    if without_pdfs and (documents or mirror):
        raise typer.BadParameter("leave out --documents and --mirror", param_hint="--without-pdfs")
    if not without_pdfs:
        say("Reading the PDFs...")
    draft = read_citevqa(source, pdf_source, documents, box_order, first_page, without_pdfs)
    destination.write(draft, skip_bad_rows, judges=judges, mirror=mirror)


@formats.command()
@with_option_groups
def table(
    context: typer.Context,
    sources: Annotated[
        list[Path],
        typer.Argument(
            metavar="SOURCE...",
            help="JSON, CSV, Parquet or xlsx, whole or in parts. Or text files: the questions, then the answers.",
        ),
    ],
    *,
    version: VersionOptions,
    task: Annotated[
        str | None,
        typer.Option(
            "--task",
            metavar="TASK",
            help="The task, which decides the fields of the gold: such as qa, or ./scorer.py:NAME.",
        ),
    ] = None,
    mapping: Annotated[
        list[str] | None,
        typer.Option(
            "--map",
            metavar="FIELD=PATH",
            help="Where a field is, as answer=gold or tags.checker=fact_checker.name. Default: under a usual name.",
        ),
    ] = None,
    join: Annotated[Path | None, typer.Option(metavar="FILE", help="A second file with further columns.")] = None,
    on: Annotated[
        str | None, typer.Option(metavar="PATH[=PATH]", help="The key to join on, and its path there if that differs.")
    ] = None,
    rows: RowsAt = None,
    extract_gold: Annotated[
        str | None,
        typer.Option(metavar="HOW", help="Cut the gold out: last-number, boxed, first-line or a pattern."),
    ] = None,
    date_order: Annotated[
        Literal["dmy", "mdy"] | None, typer.Option(help="For dates such as 01/06/2025, if no other row settles it.")
    ] = None,
    title: _Title = None,
    documents: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The PDFs, page images or texts that the items name.")
    ] = None,
    some_documents: Annotated[
        bool, typer.Option("--some-documents", help="Keep the items whose documents are not in that folder.")
    ] = False,
    mirror: _Mirror = None,
    judge: Annotated[
        Literal["lexical"] | None,
        typer.Option(help="The built-in judge, for short answers. There is no default judge."),
    ] = None,
    chat: JudgeOptions,
    skip_bad_rows: _Skip = False,
) -> None:
    """Any table, as a benchmark of any task."""
    from proofboard.board.scorer import Scorer
    from proofboard.board.settings import is_scorer
    from proofboard.importers.table import Join, read_table
    from proofboard.importers.table.documents import find_documents
    from proofboard.importers.table.recipe import Recipe
    from proofboard.tasks import find_task
    from proofboard.tasks.scorer_file import load_task

    fields = pairs_of(mapping, "--map", "FIELD=PATH")
    if not (task or version.like):
        raise typer.BadParameter("give it, or --like", param_hint="--task")
    if (mirror or some_documents) and not documents:
        raise typer.BadParameter("needs --documents", param_hint="--mirror" if mirror else "--some-documents")
    try:
        scorer = Scorer.at(task, Path()) if task and is_scorer(task) else None
        if scorer:
            task = scorer.reference
        elif task:
            task = task.lower()
        destination = version.locate(context, task)
        old = destination.earlier
        if old and not task:
            task = old.settings["task"]
            scorer = Scorer.of(task, old.folder)
        task_type = load_task(scorer) if scorer else find_task(str(task))
    except Fault as fault:
        raise InputError(Problem(fault.message, fault.fix, field="--task")) from None
    given = {"rows": rows, "extract_gold": extract_gold, "date_order": date_order}
    recipe = Recipe.read(old.folder) if old else Recipe()
    recipe = recipe.model_copy(update={key: value for key, value in given.items() if value is not None})
    if join and not on:
        on = recipe.join_on
    if bool(join) != bool(on):
        raise typer.BadParameter("give both or neither", param_hint="--join and --on")
    judges = ([{"kind": judge}] if judge else []) + chat.judges()
    key, _, other_key = (on or "").partition("=")
    joined = Join(join, key, other_key or key) if join else None
    draft = read_table(sources, task_type, recipe, fields, joined, bool(documents), is_repeat=bool(old))
    draft.settings = {"title": destination.folder.parent.name, "task": task} | draft.settings
    if scorer:
        draft.files[scorer.path.name] = scorer.code
    if documents:
        find_documents(draft, documents, Path(context.with_resource(TemporaryDirectory())), some_documents)
    destination.write(draft, skip_bad_rows, task_type, title=title, judges=judges, mirror=mirror)
