"""The commands that bring other people's data onto a board."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from proofboard.cli.opening import board_of
from proofboard.cli.options import RowsAt, pairs_of
from proofboard.cli.terminal import say, show, shown
from proofboard.problems import Fault, InputError, Problem

if TYPE_CHECKING:
    from proofboard.importers.draft import Draft
    from proofboard.importers.precedent import Precedent
    from proofboard.importers.sampling import Sample
    from proofboard.tasks.contract import AnyTask

app = typer.Typer()
formats = typer.Typer(help="Make a benchmark version from another project's data.", no_args_is_help=True)
app.add_typer(formats, name="import")

_As = Annotated[str, typer.Option("--as", metavar="NAME@VERSION", help="The version to make.")]
_Like = Annotated[
    str | None, typer.Option(metavar="OLD", help="A version whose settings, instructions and prompts to take over.")
]
_Set = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="KEY=VALUE", help="A setting of benchmark.yaml, such as cluster=source. May be repeated."
    ),
]
_Skip = Annotated[
    bool, typer.Option("--skip-bad-rows", help="List faulty rows and leave them out, instead of failing.")
]
_Mirror = Annotated[
    str | None, typer.Option(metavar="URL", help="An address under which you publish your PDFs, by name.")
]
_Size = Annotated[int | None, typer.Option("--sample", metavar="N", min=1, help="Keep a stratified sample of N items.")]
_Seed = Annotated[int | None, typer.Option(metavar="N", help="Another seed, another sample. Default: 0.")]
_Stratify = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME",
        help="A tag or gold field whose values keep their shares. Default: the gold's classes, then the slices.",
    ),
]
_Reported = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Figures from papers, in the form of reported.yaml.")
]
_Model = Annotated[str | None, typer.Option(metavar="MODEL", help="A chat judge's model. The import does not call it.")]
_Url = Annotated[str | None, typer.Option(metavar="URL", help="That judge's endpoint, such as https://HOST/v1.")]
_KeyEnv = Annotated[str | None, typer.Option(metavar="VARIABLE", help="The variable that will hold that judge's key.")]


@formats.command()
def averitec(
    context: typer.Context,
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="dev.json or train.json.")],
    reference: _As,
    like: _Like = None,
    reported: _Reported = None,
    settings: _Set = None,
    size: _Size = None,
    seed: _Seed = None,
    stratify: _Stratify = None,
) -> None:
    """AVeriTeC's claims, as a verdict benchmark."""
    from proofboard.importers.averitec import read_averitec

    sample, pairs = _sample(size, seed, stratify), pairs_of(settings, "--set", "KEY=VALUE")
    folder, old = _versions(context, reference, like, "verdict")
    _land(read_averitec(source), folder, old, {}, pairs, sample, reported=reported)


@formats.command()
def hotpotqa(
    context: typer.Context,
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="Such as hotpot_dev_distractor_v1.json.")],
    reference: _As,
    like: _Like = None,
    reported: _Reported = None,
    settings: _Set = None,
    skip_bad_rows: _Skip = False,
    size: _Size = None,
    seed: _Seed = None,
    stratify: _Stratify = None,
) -> None:
    """HotpotQA's questions, as an attribution benchmark whose evidence is sentences. It needs no judge."""
    from proofboard.importers.hotpotqa import read_hotpotqa

    sample, pairs = _sample(size, seed, stratify), pairs_of(settings, "--set", "KEY=VALUE")
    folder, old = _versions(context, reference, like, "attribution")
    _land(read_hotpotqa(source), folder, old, {}, pairs, sample, skip_bad_rows, reported)


@formats.command()
def citevqa(
    context: typer.Context,
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="data/validation/CiteVQA.json.")],
    reference: _As,
    like: _Like = None,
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
    reported: _Reported = None,
    box_order: Annotated[
        Literal["yxyx", "xyxy"] | None, typer.Option(help="The order in `bbox`, if the import asks for it.")
    ] = None,
    first_page: Annotated[
        int | None,
        typer.Option(min=0, max=1, metavar="0|1", help="The first page's `source_page_id`, if the import asks for it."),
    ] = None,
    judge_model: _Model = None,
    judge_url: _Url = None,
    judge_key_env: _KeyEnv = None,
    settings: _Set = None,
    skip_bad_rows: _Skip = False,
    size: _Size = None,
    seed: _Seed = None,
    stratify: _Stratify = None,
) -> None:
    """CiteVQA's questions, as an attribution benchmark. Its PDFs go into a manifest."""
    from proofboard.importers.citevqa import read_citevqa

    sample, pairs = _sample(size, seed, stratify), pairs_of(settings, "--set", "KEY=VALUE")
    folder, old = _versions(context, reference, like, "attribution")
    by_metric = without_pdfs and any(key == "options.answer_metric" for key, _ in pairs)
    if not (judges := _chat_judges(judge_model, judge_url, judge_key_env)) and not (old or by_metric):
        message = "CiteVQA needs a chat judge, as its answers are free text"
        message += ", and one that sees images, as its evidence has figures" * (not without_pdfs)
        raise InputError(Problem(message, "Pass --judge-model and --judge-url, and --judge-key-env if it takes a key."))
    if without_pdfs and (documents or mirror):
        raise typer.BadParameter("leave out --documents and --mirror", param_hint="--without-pdfs")
    if not without_pdfs:
        say("Reading the PDFs...")
    draft = read_citevqa(source, pdf_source, documents, box_order, first_page, without_pdfs)
    _land(draft, folder, old, {"judges": judges, "mirror": mirror}, pairs, sample, skip_bad_rows, reported)


@formats.command()
def table(
    context: typer.Context,
    sources: Annotated[
        list[Path],
        typer.Argument(
            metavar="SOURCE...",
            help="JSON, CSV, Parquet or xlsx, whole or in parts. Or text files: the questions, then the answers.",
        ),
    ],
    reference: _As,
    task: Annotated[
        str | None,
        typer.Option(
            "--task",
            metavar="TASK",
            help="The task, which decides the fields of the gold: such as qa, or ./scorer.py:NAME.",
        ),
    ] = None,
    like: _Like = None,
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
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The name that readers see. Default: NAME.")] = None,
    documents: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The PDFs, page images or texts that the items name.")
    ] = None,
    some_documents: Annotated[
        bool, typer.Option("--some-documents", help="Keep the items whose documents are not in that folder.")
    ] = False,
    mirror: _Mirror = None,
    reported: _Reported = None,
    judge: Annotated[
        Literal["lexical"] | None,
        typer.Option(help="The built-in judge, for short answers. There is no default judge."),
    ] = None,
    judge_model: _Model = None,
    judge_url: _Url = None,
    judge_key_env: _KeyEnv = None,
    settings: _Set = None,
    skip_bad_rows: _Skip = False,
    size: _Size = None,
    seed: _Seed = None,
    stratify: _Stratify = None,
) -> None:
    """Any table, as a benchmark of any task."""
    from proofboard.board.scorer import Scorer
    from proofboard.board.settings import is_scorer
    from proofboard.importers.table import Join, read_table
    from proofboard.importers.table.documents import find_documents
    from proofboard.importers.table.recipe import Recipe
    from proofboard.tasks import find_task
    from proofboard.tasks.loading import load_task

    sample, pairs = _sample(size, seed, stratify), pairs_of(settings, "--set", "KEY=VALUE")
    fields = pairs_of(mapping, "--map", "FIELD=PATH")
    if not (task or like):
        raise typer.BadParameter("give it, or --like", param_hint="--task")
    if (mirror or some_documents) and not documents:
        raise typer.BadParameter("needs --documents", param_hint="--mirror" if mirror else "--some-documents")
    try:
        scorer = Scorer.at(task, Path()) if task and is_scorer(task) else None
        task = scorer.reference if scorer else task and task.lower()
        folder, old = _versions(context, reference, like, task)
        if old and not task:
            scorer = Scorer.of(task := old.settings["task"], old.folder)
        task_type = load_task(scorer) if scorer else find_task(str(task))
    except Fault as fault:
        raise InputError(Problem(fault.message, fault.fix, field="--task")) from None
    given = {"rows": rows, "extract_gold": extract_gold, "date_order": date_order}
    recipe = Recipe.read(old.folder) if old else Recipe()
    recipe = recipe.model_copy(update={key: value for key, value in given.items() if value is not None})
    on = on or (recipe.join_on if join else None)
    if bool(join) != bool(on):
        raise typer.BadParameter("give both or neither", param_hint="--join and --on")
    judges = ([{"kind": judge}] if judge else []) + _chat_judges(judge_model, judge_url, judge_key_env)
    key, _, other_key = (on or "").partition("=")
    joined = Join(join, key, other_key or key) if join else None
    draft = read_table(sources, task_type, recipe, fields, joined, bool(documents), is_repeat=bool(old))
    draft.settings = {"title": folder.parent.name, "task": task} | draft.settings
    draft.files |= {scorer.path.name: scorer.code} if scorer else {}
    if documents:
        find_documents(draft, documents, Path(context.with_resource(TemporaryDirectory())), some_documents)
    options = {"title": title, "judges": judges, "mirror": mirror}
    _land(draft, folder, old, options, pairs, sample, skip_bad_rows, reported, task_type)


def _versions(
    context: typer.Context, reference: str, like: str | None, task: str | None
) -> tuple[Path, "Precedent | None"]:
    """The new version's folder, and the version that it is to be like."""
    from proofboard.importers.precedent import Precedent

    board = board_of(context)
    folder = board.new_version(reference)
    old = Precedent.read(board, like, folder) if like else None
    if old and task:
        old.require_task(task)
    return folder, old


def _sample(size: int | None, seed: int | None, stratify: Sequence[str] | None) -> "Sample | None":
    from proofboard.importers.sampling import Sample

    if size is None and (seed is not None or stratify):
        raise typer.BadParameter("has no effect without --sample", param_hint="--stratify" if stratify else "--seed")
    return None if size is None else Sample(size, seed or 0, stratify or ())


def _chat_judges(model: str | None, url: str | None, key_env: str | None) -> list[dict[str, Any]]:
    """Checked now, and not after minutes of reading PDFs."""
    from pydantic import ValidationError

    from proofboard.board.services import ChatJudgeSettings
    from proofboard.board.validation import faults

    options = {"model": "--judge-model", "base_url": "--judge-url", "api_key_env": "--judge-key-env"}
    if not (given := {key: value for key, value in zip(options, (model, url, key_env), strict=True) if value}):
        return []
    try:
        ChatJudgeSettings.model_validate({"kind": "chat"} | given)
    except ValidationError as error:
        found = faults(error, ChatJudgeSettings)
        raise InputError(*(Problem(f.message, f.fix, field=options[str(at[0])]) for at, f in found)) from None
    return [{"kind": "chat"} | given]


def _land(
    draft: "Draft",
    folder: Path,
    old: "Precedent | None",
    options: dict[str, Any],
    pairs: list[tuple[str, str]],
    sample: "Sample | None",
    skip_bad_rows: bool = False,
    reported: Path | None = None,
    task: "type[AnyTask] | None" = None,
) -> None:
    from proofboard.board.reported import REPORTED
    from proofboard.board.text import read_text
    from proofboard.importers.fitting import fit
    from proofboard.importers.landing import land
    from proofboard.importers.overrides import overridden
    from proofboard.tasks import find_task

    task = task or find_task(draft.settings["task"])
    if old:
        old.shape(draft)
    draft.files |= {REPORTED: read_text(reported)} if reported else {}
    draft.settings = overridden(draft.settings | {key: value for key, value in options.items() if value}, pairs)
    fit(draft, task, {key for key, _ in pairs}, is_repeat=bool(old))
    count = land(draft, folder, sample, skip_bad_rows)
    for note in [*draft.notes, *(old.notes(draft, folder) if old else ())]:
        say(note)
    say(f"Imported {count:,} items as a draft.")
    show(shown(folder))
