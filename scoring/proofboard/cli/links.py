"""The command `links`, which checks the URLs that a prediction file cites, and has a model correct the bad ones.

The work is in `teams/links.py` and `teams/link_corrections.py`.
"""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from proofboard.cli.options import (
    BASE_URL,
    DryRun,
    KeyVariable,
    Map,
    MaxCalls,
    MaxUsd,
    ModelSettings,
    chat_model,
    pairs_of,
    with_option_groups,
)
from proofboard.cli.progress import progress_bar
from proofboard.cli.terminal import INCOMPLETE, say, short_path, show

if TYPE_CHECKING:
    from proofboard.teams.answer_files import AnswerFile
    from proofboard.teams.link_corrections import Correction

app = typer.Typer()

_STORE = ".proofboard-links"
"""The folder, beside the corrected file, that holds the checks and the model's replies."""


@dataclass(frozen=True)
class _Correcting:
    """The options of `--correct`."""

    model: Annotated[str | None, typer.Option("--model", metavar="MODEL", help="The model that revises.")] = None
    base_url: Annotated[str | None, BASE_URL] = None
    api_key_env: KeyVariable = None
    settings: ModelSettings = None
    questions: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The questions by id, such as items.jsonl, if FILE has none.")
    ] = None
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The file to write. Default: NAME.corrected.jsonl, beside FILE.")
    ] = None
    dry_run: DryRun = False
    max_usd: MaxUsd = None
    max_calls: MaxCalls = None


@app.command()
@with_option_groups
def links(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Predictions: JSON, CSV, Parquet, xlsx or plain lines.")],
    only_list: Annotated[bool, typer.Option("--list", help="Only list the URLs, and request none.")] = False,
    max_urls: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The most that one answer may cite. Default: 200.")
    ] = None,
    mapping: Map = None,
    correct: Annotated[
        bool, typer.Option("--correct", help="Have a model replace or remove the bad URLs, and write a new file.")
    ] = False,
    *,
    correcting: _Correcting,
) -> None:
    """Check the URLs in a prediction file, and print a line of JSON for each. Needs no board."""
    from proofboard.tasks.citations.task import MAX_URLS
    from proofboard.teams.answer_files import AnswerFile

    if correct and only_list:
        raise typer.BadParameter("give one of --list and --correct")
    if correct and not (correcting.model and correcting.base_url):
        raise typer.BadParameter("needs --model and --base-url", param_hint="--correct")
    if not correct and correcting != _Correcting():
        raise typer.BadParameter("a model, its caps, --dry-run, --questions and --out go with --correct")
    limit = max_urls or MAX_URLS
    answers = AnswerFile.read(file, max_urls if only_list else limit, pairs_of(mapping, "--map", "FIELD=PATH"), correct)
    if correct:
        _correct(file, answers, limit, correcting)
    elif only_list:
        for key, url in answers.cited:
            _print({"id": key, "url": url})
    else:
        _check(answers.cited)


def _print(row: dict[str, Any]) -> None:
    # Escaped where a terminal or a workflow's log would obey it. A JSON reader gets the same text either way.
    line = json.dumps(row, ensure_ascii=False)
    print((line if line.isprintable() else json.dumps(row)).replace("##[", "##\\u005b"))


def _tally(counts: Counter[str]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.most_common())


def _check(cited: Sequence[tuple[str, str]]) -> None:
    from proofboard.observers.links.settings import LinkSettings
    from proofboard.teams.links import check_urls
    from proofboard.text.display import counted

    ids: dict[str, list[str]] = {}
    for key, url in cited:
        ids.setdefault(url, []).append(key)
    states, causes = Counter[str](), Counter[str]()
    with progress_bar() as progress:
        for link in check_urls(ids, LinkSettings.read()):
            for key in ids[link.url]:
                _print({"id": key, **asdict(link)})
            states[link.state or "not checked"] += 1
            if not link.state:
                causes[link.reason] += 1
            progress("URLs", states.total(), len(ids))
    total = counted(len(ids), "distinct URL")
    say(f"{total}: {_tally(states)}." if ids else f"{total}.")
    for cause, count in causes.items():
        say(f"incomplete: {counted(count, 'URL')}: {cause}")
    raise typer.Exit(INCOMPLETE if causes else 0)


def _correct(file: Path, answers: "AnswerFile", max_urls: int, options: _Correcting) -> None:
    from proofboard.observers.budget import Budget
    from proofboard.observers.links.observer import LinkObserver
    from proofboard.observers.links.reviser import ChatReviser, RevisionQuery
    from proofboard.observers.links.settings import LinkSettings
    from proofboard.observers.runner import Runner
    from proofboard.observers.store import Store
    from proofboard.observers.usage import Usage
    from proofboard.teams.answer_files import corrected_path
    from proofboard.teams.link_corrections import MOST_REVISIONS, Corrector
    from proofboard.text.display import counted

    out, asked = corrected_path(file, options.out, options.questions), answers.with_questions(options.questions)
    reviser = ChatReviser(chat_model(str(options.model), str(options.base_url), options.api_key_env, options.settings))
    corrector = Corrector(reviser, LinkObserver(file.name, 1, settings=LinkSettings.read()), max_urls)
    budget, store = Budget(options.max_usd, options.max_calls), Store(out.parent / _STORE, keep=not options.dry_run)
    # A cap in dollars with no price is refused here, and not after the checks, which can take an hour.
    budget.allows(reviser.estimate(RevisionQuery("", "", ())))
    if unasked := sum(bool(answer) and not question for question, answer in asked):
        fix = "Pass --questions with the items.jsonl that `proofboard fetch` wrote."
        say(f"warning: there is no question for {counted(unasked, 'answer')}, so the model is shown none. {fix}")
    with store.spending(lambda: say("Waiting for another run in this folder...")), progress_bar() as progress:
        runner = Runner(store, budget, options.dry_run, progress)
        try:
            corrections = corrector.correct(asked, runner)
        except KeyboardInterrupt:
            say("Interrupted. The replies so far are stored, and the same command goes on from there.")
            raise
    if options.dry_run:
        show(f"Next: {sum(runner.pending.values(), Usage())}")
        show(f"At most: {corrector.most_usage(asked, corrections)}")
        most = f"Only an answer with a bad URL takes calls, up to {MOST_REVISIONS}"
        say(f"Nothing was asked. {most}; --max-calls 0 makes the checks alone. Tokens and prices are rough.")
        return
    answers.write_corrected(out, [each.answer for each in corrections])
    _report(answers.ids, corrections)
    say(f"Used of {reviser.name}: {reviser.used}.")
    say(f"Wrote {short_path(out)}.")
    if waiting := [each for each in corrections if each.waits_for]:
        say(f"incomplete: {counted(len(waiting), 'answer')}: {waiting[0].reason}")
        say("Each is written as it last stood. The same command goes on from there.")
        raise typer.Exit(INCOMPLETE)


def _report(ids: Sequence[str], corrections: Sequence["Correction"]) -> None:
    """Prints a line of JSON for each answer, and says what became of the URLs of all."""
    from proofboard.text.display import counted

    total = Counter[str]()
    for key, each in zip(ids, corrections, strict=True):
        total.update(counts := each.counts)
        _print({"id": key, "stop": each.stop, "reason": each.reason or None, "revisions": each.revisions, **counts})
    say(f"{counted(len(ids), 'answer')}: {_tally(Counter(each.stop for each in corrections))}.")
    fates = ", ".join(f"{total[fate]:,} {fate}" for fate in ("kept", "replaced", "dropped"))
    say(f"Bad URLs: {total['bad_before']:,} before ({fates}), {total['bad_after']:,} after.")
    say(f"Live URLs: {total['live_before']:,} before, {total['live_after']:,} after.")
    if losses := sum(each.counts["live_after"] < each.counts["live_before"] for each in corrections):
        say(f"warning: the model has removed live URLs from {counted(losses, 'answer')}.")
    for reason, count in Counter(each.reason for each in corrections if each.stop == "rejected").items():
        say(f"warning: a reply was not taken for {counted(count, 'answer')}: {reason}.")
