"""`proofboard version new`: copies an earlier version into a new draft that follows it."""

import shutil
from pathlib import Path

from proofboard.board.benchmark import ADVISORY, CHANGELOG, LABELS, PROBES, SETTINGS
from proofboard.board.checks import CHECKS
from proofboard.board.frozen import FROZEN, OBSERVATIONS, STANDINGS
from proofboard.board.layout import Board
from proofboard.board.reported import REPORTED
from proofboard.contamination.probes import ASKED, probe_files, read_probe
from proofboard.files.atomic import new_folder, write_file
from proofboard.files.canonical import to_json_lines
from proofboard.observers.chat.wording import Wording
from proofboard.problems import InputError, Problem
from proofboard.score.definition import Definition
from proofboard.versions.open_close import add_to_changelog

_LEFT_BEHIND = (FROZEN, STANDINGS, OBSERVATIONS, CHANGELOG, REPORTED, LABELS, PROBES, ADVISORY, CHECKS)


def new_version(board: Board, reference: str, old: str, note: str | None) -> Path:
    """Makes the draft that `reference` names from the version `old`, and returns its folder.

    `old` is NAME@VERSION, or just a version of the same benchmark.
    """
    folder, name = board.new_version(reference), reference.partition("@")[0]
    definition = Definition.read(board.version(old if "@" in old or old == name else f"{name}@{old}")).unlocked()
    benchmark = definition.benchmark
    if benchmark.name != name:
        fix = f"To take only its settings: `proofboard import ... --like {benchmark.reference}`."
        raise InputError(Problem(f"{benchmark.reference} is not a version of {name}", fix))

    def left_behind(parent: str, names: list[str]) -> list[str]:
        return [
            each for each in names if Path(parent) == benchmark.folder and each.removesuffix(".age") in _LEFT_BEHIND
        ]

    with new_folder(folder, replace=False) as draft:
        shutil.copytree(benchmark.folder, draft, ignore=left_behind, dirs_exist_ok=True, copy_function=shutil.copyfile)
        values = {"status": None, "opened": None, "closed": None, "round": None, "follows": benchmark.version}
        write_file(draft / SETTINGS, benchmark.file.with_values(values))
        if benchmark.frozen and Wording.of(draft) != (wording := Wording.of(benchmark.folder)):
            # Or the entries that it carries would be paid for again.
            wording.keep(draft, asks_models=True)
        for model, path in (probe_files(benchmark, ADVISORY) | probe_files(benchmark)).items():
            rows = (
                row.model_dump(mode="json", exclude_defaults=True) | {ASKED: benchmark.items[key].question}
                for key, row in read_probe(path, board, benchmark).items()
            )
            benchmark.write_secret(draft / PROBES / f"{model}.jsonl", to_json_lines(rows).encode())
        add_to_changelog(draft, f"Drafted from {benchmark.version}.", note)
    return folder
