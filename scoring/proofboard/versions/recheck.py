"""`proofboard recheck`: checks every URL that a version's entries cite again, as a new round of dated observations.

The version moves to that round only once it is whole.
"""

from dataclasses import replace
from pathlib import Path

from proofboard.board.layout import Board
from proofboard.observers.runner import Runner
from proofboard.problems import InputError, Problem, ServiceError, some
from proofboard.score.definition import Definition
from proofboard.score.entries import score_entries
from proofboard.versions.open_close import add_to_changelog, set_settings


def recheck_version(board: Board, version: Path, runner: Runner, note: str | None, without_unscored: bool) -> int:
    """Scores every entry on the next round, moves the version to that round, and returns its number.

    Until benchmark.yaml names the round, another run takes it up where this one stopped. A dry run moves nothing.
    """
    definition = Definition.read(version).unlocked()
    benchmark = definition.benchmark
    if definition.links is None:
        message = f"the task {definition.task.name} checks no URLs, so nothing of {benchmark.reference} can go stale"
        raise InputError(Problem(message, "`proofboard score` scores whatever is missing."))
    if benchmark.settings.status == "closed":
        fix = f"Its checks keep their dates. `proofboard version new {benchmark.name}@NEW --from {benchmark.version}`"
        raise InputError(Problem(f"{benchmark.reference} is closed", f"{fix} checks its entries anew."))
    round = benchmark.settings.round + 1
    ahead = replace(benchmark, settings=benchmark.settings.model_copy(update={"round": round}))
    runner.fresh = True
    entries = score_entries(board, replace(definition, benchmark=ahead), runner)
    if runner.dry:
        return round
    waiting = [entry for entry in entries if entry.status in ("incomplete", "blocked")]
    if waiting and not without_unscored:
        raise ServiceError(
            f"{some([entry.id for entry in waiting])}: {waiting[0].reason}. The standings stay on round {round - 1}. "
            "The same command goes on from here; --without-unscored moves on with no score for those"
        )
    add_to_changelog(version, f"Checked every URL again, as round {round}.", note)
    set_settings(version, {"round": str(round)})
    return round
