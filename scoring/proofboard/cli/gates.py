"""The command `gates`, which has a reader try each item with some of its clues. The work is done in `gates/`."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

import typer

from proofboard.cli.context import board_of, runner_of
from proofboard.cli.options import (
    BASE_URL,
    DryRun,
    Format,
    KeyVariable,
    MaxCalls,
    MaxUsd,
    ModelSettings,
    Private,
    Reference,
    Share,
    Unblock,
    chat_model,
    shard_of,
)
from proofboard.cli.reports import show_estimate
from proofboard.cli.terminal import INCOMPLETE, say, short_path, show, show_table
from proofboard.problems import some, suggestion

if TYPE_CHECKING:
    from proofboard.gates.record import Funnel
    from proofboard.gates.run import GateRun
    from proofboard.gates.trial import Result

app = typer.Typer()


@app.command()
def gates(
    context: typer.Context,
    benchmark: Reference,
    model: Annotated[str, typer.Option("--model", metavar="MODEL", help="The reader, which never sees the gold.")],
    base_url: Annotated[str, BASE_URL],
    api_key_env: KeyVariable = None,
    settings: ModelSettings = None,
    text: Annotated[
        bool, typer.Option("--text", help="Show a box or a page as its words, and not as an image.")
    ] = False,
    exclude: Annotated[
        bool, typer.Option("--exclude", help="In a draft: leave out the items that fail a gate.")
    ] = False,
    keep: Annotated[
        list[str] | None, typer.Option(metavar="OUTCOME", help="With --exclude: keep these items. May be repeated.")
    ] = None,
    crucial: Annotated[
        bool, typer.Option("--crucial", help="In a draft: mark as crucial just the evidence that the reader needs.")
    ] = False,
    dry_run: DryRun = False,
    max_usd: MaxUsd = None,
    max_calls: MaxCalls = None,
    unblock: Unblock = False,
    shard: Share = None,
    format: Format = "table",
    private: Private = False,
) -> None:
    """Test the items themselves. A reader tries each with no clue, all clues, each alone, and all but one."""
    from proofboard.gates.edits import exclude_failed, refuse_edits, rewrite_crucial
    from proofboard.gates.record import Record, is_cut_short
    from proofboard.gates.run import GateRun, refuse_without_gates
    from proofboard.gates.trial import GATES
    from proofboard.observers.budget import Budget
    from proofboard.observers.chat.observer import NO_PAGE
    from proofboard.publication.sealed import FEWEST_ITEMS
    from proofboard.score.definition import Definition
    from proofboard.text.display import counted

    share, edits = shard_of(shard), exclude or crucial
    if edits and (share or dry_run):
        raise typer.BadParameter(
            "take a whole run, without --shard and --dry-run", param_hint="--exclude and --crucial"
        )
    if keep and not exclude:
        raise typer.BadParameter("has no effect without --exclude", param_hint="--keep")
    if unknown := [each for each in keep or () if each not in GATES]:
        raise typer.BadParameter(suggestion(unknown[0], GATES), param_hint="--keep")
    reader, board = chat_model(model, base_url, api_key_env, settings), board_of(context, alone=edits)
    folder = board.version(benchmark)
    definition = Definition.read(folder).unlocked()
    is_sealed = definition.benchmark.seal is not None
    is_withheld = is_sealed and not private
    refuse_without_gates(definition)
    if private:
        definition.benchmark.refuse_public_log("--private")
    if edits:
        refuse_edits(definition, crucial)
    changes = []
    with runner_of(board, Budget(max_usd, max_calls), keep=not dry_run, dry=dry_run) as runner:
        if unblock:
            runner.unblock()
        run = GateRun(definition, reader, text, share)
        for note in () if is_withheld else run.notes:
            say(f"note: {note}")
        if dry_run:
            run.count_calls(runner)
            show_estimate(runner, "That is the most: an item that fails an early gate takes fewer calls.")
            if run.lacks_documents:
                say("incomplete: items whose documents are not here are not counted. Run `proofboard documents` first.")
                raise typer.Exit(INCOMPLETE)
            return
        results = run.results(runner)
        agreement, missing = run.agreement(results), [key for key, each in results.items() if each.is_incomplete]
        # A blocked query is not asked again and has no cause here, so its item holds up no edit.
        absent = (NO_PAGE if is_withheld else each.reason for each in results.values() if each.lacks_document)
        causes = [*runner.unanswered, *dict.fromkeys(absent)]
        if crucial and not causes:
            count = rewrite_crucial(definition, results)
            changes.append(f"Rewrote `crucial` in the gold of {counted(count, 'item')}. The agreement is that before.")
            definition = Definition.read(folder)
            results = (run := GateRun(definition, reader, text)).results(runner.offline())

    record = Record.of(definition, model, run.shows_crops, results)
    is_whole = not (share or (causes and is_cut_short(results)))
    record, lost = record.merged(definition) if is_whole else (record, 0)
    if lost:
        changes.append(
            f"note: the funnel drops {counted(lost, 'excluded item')}, tried under another judge or --text. "
            "To try them again, take them out of exclude.txt."
        )
    if is_whole and record.items:
        then = " after `proofboard score`" if is_sealed else ""
        changes.append(f"Wrote {short_path(record.write(definition))}, which the site shows{then}.")
    if exclude and not causes:
        count = exclude_failed(definition.benchmark, results, keep or (), FEWEST_ITEMS if is_sealed else 1)
        changes.append(f"Added {counted(count, 'item')} to exclude.txt.")
        definition = Definition.read(folder)

    funnel = record.funnel(definition) if is_whole else None
    if is_withheld:
        funnel = funnel if funnel and funnel.tested >= FEWEST_ITEMS else None
        results, agreement = {}, {}
        say("The gold is sealed, so no item is named. --private names them.")
    if format == "json":
        print(json.dumps(_report(run, results, funnel, agreement) | {"withheld": is_withheld}, indent=2))
    else:
        _show(results, funnel, agreement)
    for change in changes:
        say(change)
    if missing:
        why = "; ".join(causes[:3]).rstrip(".") or "their queries failed three runs in a row, and --unblock asks again"
        say(f"incomplete: untested{'' if is_withheld else ' ' + some(missing)}: {why}.")
        if runner.stopped and run.shows_crops:
            say("For a reader that takes no images, pass --text.")
        if edits and causes:
            say("Nothing is excluded or rewritten until every item has its replies.")
        raise typer.Exit(INCOMPLETE)


def _report(
    run: "GateRun", results: Mapping[str, "Result"], funnel: "Funnel | None", agreement: Mapping[str, int]
) -> dict[str, Any]:
    """The output as JSON. Clues are numbered from 1, in the gold's order."""
    items = [
        {
            "id": key,
            "outcome": each.outcome,
            "reason": each.reason,
            "crucial": each.crucial,
            "readings": [
                {"clues": [at + 1 for at in sorted(subset)], "reply": reply, "score": score}
                for subset, (reply, score) in each.readings.items()
            ],
        }
        for key, each in results.items()
    ]
    return {
        "benchmark": run.definition.benchmark.reference,
        "reader": run.settings.model,
        "funnel": funnel and funnel.counts,
        "excluded": funnel and funnel.excluded,
        "crucial": agreement or None,
        "items": items,
    }


def _show(results: Mapping[str, "Result"], funnel: "Funnel | None", agreement: Mapping[str, int]) -> None:
    from proofboard.text.display import counted

    for key, each in results.items():
        if each.outcome not in ("sound", "untested"):
            show(f"{key}: {each.outcome}: {each.reason}")
    if funnel:
        show("")
        steps = [[gate, f"{failed:,}", f"{left:,}"] for gate, failed, left in funnel.steps]
        show_table([["gate", "fail", "left"], ["tested", "", f"{funnel.tested:,}"], *steps], left=0)
        show("")
        sound, untested = funnel.counts["sound"], funnel.counts["untested"]
        rest = f" Untested: {untested:,} more." if untested else ""
        show(f"Sound, with {funnel.reader} as the reader: {sound:,} of {counted(funnel.tested, 'item')}.{rest}")
    elif results:
        counts = Counter(each.outcome for each in results.values())
        show(f"So far: {', '.join(f'{count:,} {outcome}' for outcome, count in counts.items())}.")
    if clues := sum(agreement.values()):
        gold, reader = agreement["gold_only"], agreement["reader_only"]
        show(
            f"Reader and gold agree on whether {clues - gold - reader:,} of {counted(clues, 'clue')} are crucial. "
            f"Crucial only in the gold: {gold:,}. Only to the reader: {reader:,}."
        )
