"""The commands `probe` and `extract`, which prepare a benchmark's contamination tests through `contamination/`."""

from pathlib import Path
from typing import Annotated

import typer

from proofboard.cli.context import board_of, paying_runner, runner_of
from proofboard.cli.options import (
    BASE_URL,
    DryRun,
    KeyVariable,
    MaxCalls,
    MaxUsd,
    ModelSettings,
    ReadingOptions,
    Reference,
    chat_model,
    with_option_groups,
)
from proofboard.cli.terminal import say, short_path, show
from proofboard.problems import InputError, Problem, ServiceError, refuse

app = typer.Typer()


@app.command()
@with_option_groups
def probe(
    context: typer.Context,
    benchmark: Reference,
    model: Annotated[str, typer.Option("--model", metavar="MODEL", help="The model that answers from memory.")],
    file: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="Its output, in any prediction format.")
    ] = None,
    *,
    reading: ReadingOptions,
    base_url: Annotated[str | None, BASE_URL] = None,
    api_key_env: KeyVariable = None,
    settings: ModelSettings = None,
    dry_run: DryRun = False,
    max_usd: MaxUsd = None,
    max_calls: MaxCalls = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite this model's probe if there is one.")] = False,
) -> None:
    """Add a model's closed-book output, and test it. In a draft it decides the clean split; later it is advisory."""
    from proofboard.contamination.live_probes import probe_live_model
    from proofboard.contamination.probe_tests import compute_splits, settings_problems
    from proofboard.contamination.probes import add_probe, existing_probe, probe_name, read_new_probe
    from proofboard.score.definition import Definition
    from proofboard.tasks.abilities import Presents, Probes

    if bool(file) == bool(base_url):
        raise typer.BadParameter("give one of --from and --base-url")
    if file and dry_run:
        raise typer.BadParameter("a file costs nothing", param_hint="--dry-run")
    board = board_of(context)
    definition = Definition.read(board.version(benchmark)).unlocked()
    if not Presents.of(definition.task).takes_probes:
        message = (
            f"the task {definition.task.name} takes no probes, as {Probes.of(definition.task).closed_book_refusal}"
        )
        raise InputError(Problem(message, "Its entries are ranked on all items.", definition.benchmark.folder))
    refuse(settings_problems(definition))
    name = probe_name(definition.benchmark, model)
    if file:
        output, summary = read_new_probe(file, board, definition, reading.settings())
        say(summary)
    elif (before := existing_probe(definition.benchmark, name)) and not replace:
        raise InputError(Problem("this model has a probe already", "Pass --replace to overwrite it.", before))
    else:
        with paying_runner(board, dry_run, max_usd, max_calls) as runner:
            if dry_run and definition.benchmark.settings.contamination.evidence:
                say("Each article that is yet to be written takes one more call than is counted here.")
            output = probe_live_model(definition, chat_model(model, str(base_url), api_key_env, settings), runner)
    path = add_probe(definition.benchmark, name, output, replace)
    show(short_path(path))
    status = definition.benchmark.settings.status
    advisory = "" if status == "draft" else f" The version is {status}, so it is advisory and moves no rank."
    say(f"Added the probe.{advisory} Testing it...")
    try:
        with runner_of(board) as runner:
            splits = compute_splits(board, definition, runner, {name: path} if advisory else None)
    except ServiceError as error:
        say("Testing it costs money: run `proofboard score`." if runner.pending else f"It is not tested yet: {error}.")
        return
    if splits:
        counts = ", ".join(f"{count:,} {state}" for state, count in splits.counts().items())
        say(f"Items: {counts}. Repeating the question alone would flag {splits.of_echo().counts()['flagged']:,}.")


@app.command()
def extract(
    context: typer.Context,
    benchmark: Reference,
    model: Annotated[str, typer.Option("--model", metavar="MODEL", help="The model that reads the articles.")],
    base_url: Annotated[str, BASE_URL],
    api_key_env: KeyVariable = None,
    settings: ModelSettings = None,
    dry_run: DryRun = False,
    max_usd: MaxUsd = None,
    max_calls: MaxCalls = None,
) -> None:
    """Have a model list the evidence in the gold's articles. Rows that have evidence stay as they are."""
    from proofboard.contamination.live_probes import extract_gold
    from proofboard.score.definition import Definition

    board = board_of(context)
    definition = Definition.read(board.version(benchmark))
    with paying_runner(board, dry_run, max_usd, max_calls) as runner:
        extracted, articles = extract_gold(definition, chat_model(model, base_url, api_key_env, settings), runner)
    done = "No article is left without evidence."
    show(f"Extracted evidence from {extracted:,} of {articles:,} articles into gold.jsonl." if articles else done)
