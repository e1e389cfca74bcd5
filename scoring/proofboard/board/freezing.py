"""Decides which files and settings of a version are frozen when it opens or closes, and finds those that changed.

The record itself, frozen.json, is read and written by frozen.py. versions/open_close.py does the opening and closing.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from proofboard.board.benchmark import EXCLUDE, GOLD, ITEMS, ORDER, PROBES, PROMPTS, Benchmark, secret_files
from proofboard.board.checks import CHECKS
from proofboard.board.frozen import OBSERVATIONS, STANDINGS, Closing, Frozen, checkout_digest
from proofboard.board.reviews import REVIEWS, log_files
from proofboard.board.scorer import scorer_of
from proofboard.board.seal import SEAL
from proofboard.board.settings import BenchmarkSettings
from proofboard.board.submission import ORACLE, prediction_files, read_submission, visible_paths
from proofboard.files.age import SEALED
from proofboard.files.canonical import to_json
from proofboard.problems import InputError, Problem

_SETTINGS = {"task", "rank_by", "rank_on", "cluster", "min_coverage", "exclude", "options", "follows", "predictions"}
_SETTINGS |= {"average_over", "runs"}
_SETTINGS_ONCE_CLOSED = {"slices", "round", "teams"}
_JUDGE_SETTINGS = ("kind", "model", "temperature", "extra_body")
"""The settings that bear on a judge's verdicts. Its address, key, limits and price may change."""


def frozen_files(folder: Path, closed: bool) -> dict[str, str]:
    """The hash of each file that an open, or a closed, version must not change, by its path in the folder."""
    secrets = [path for path in secret_files(folder) if path.parent in (folder, folder / PROBES)]
    paths = [
        folder / ITEMS,
        folder / EXCLUDE,
        folder / ORDER,
        folder / CHECKS,
        folder / SEAL,
        folder / STANDINGS,
        *visible_paths(folder / PROMPTS),
        *secrets,
    ]
    if scorer := scorer_of(folder):
        paths.append(scorer.path)
    paths = [path for path in paths if path.is_file()]
    if closed:
        # Entries arrive while a version is open, and so do their reviews.
        paths += log_files(folder, REVIEWS).values()
    else:
        paths = [path for path in paths if not path.name.startswith((STANDINGS, OBSERVATIONS))]
    return {path.relative_to(folder).as_posix(): checkout_digest(path) for path in sorted(paths)}


def frozen_settings(benchmark: Benchmark, closed: bool) -> dict[str, Any]:
    """The settings that an open, or a closed, version must not change, as benchmark.yaml gives them.

    Tests for probes may still be added where no probe depends on them.
    """
    settings = benchmark.file.parse(BenchmarkSettings)
    has_probes = any(path.parent.name == PROBES for path in secret_files(benchmark.folder))
    keys = _SETTINGS | {"status", "opened", "closed"}
    if closed:
        keys |= _SETTINGS_ONCE_CLOSED
    if has_probes:
        keys.add("contamination")
    values = settings.model_dump(mode="json", include=keys, exclude_defaults=True)
    if settings.judges:
        values["judges"] = frozen_judges(settings)
    return values


def frozen_judges(settings: BenchmarkSettings) -> list[dict[str, Any]]:
    """For each judge, the settings that bear on its verdicts."""
    return [
        judge.model_dump(mode="json", include={*_JUDGE_SETTINGS}, exclude_defaults=True) for judge in settings.judges
    ]


def freeze(benchmark: Benchmark, dates: dict[str, str], closing: Closing | None = None) -> Frozen:
    """The record for frozen.json. `dates` are the status and dates that benchmark.yaml is about to get."""
    return Frozen(
        settings=dict(sorted((frozen_settings(benchmark, bool(closing)) | dates).items())),
        files=frozen_files(benchmark.folder, bool(closing)),
        documents={name: document.checksum for name, document in sorted(benchmark.documents.items())},
        closing=closing,
    )


def _state_and_fix(folder: Path, frozen: Frozen) -> tuple[str, str]:
    """The two parts of a message that refuses a change: that the version is open or closed, and the way forward."""
    name = folder.parent.name
    fix = f"Restore it from git. For a correction: `proofboard version new {name}@NEW --from {folder.name}`."
    return f"{name}@{folder.name} is {'closed' if frozen.closing else 'open'}", fix


def changed_files(folder: Path, frozen: Frozen, now: dict[str, str] | None = None) -> Iterator[Problem]:
    """A problem for each frozen file that was added, changed or removed, and for each such entry of a closed version.

    `now` gives the files' present hashes, for a caller that takes them in its own way.
    """
    state, fix = _state_and_fix(folder, frozen)
    now = frozen_files(folder, bool(frozen.closing)) if now is None else now
    if SEAL in now and (SEAL not in frozen.files or now.keys() >= {GOLD, GOLD + SEALED}):
        how = "Run that command again. If neither was run here, restore the folder from git."
        yield Problem("was left half way by `proofboard seal` or `unseal`", how, folder)
        return
    for name in sorted(now.keys() | frozen.files.keys()):
        if name not in frozen.files:
            advisory = "Move it out, and add it with `proofboard probe`, which makes it advisory."
            how = advisory if name.startswith(PROBES) else fix.replace("Restore it from git", "Remove it")
            yield Problem(f"was added, and {state}", how, folder / name)
        elif now.get(name) != frozen.files[name]:
            yield Problem(f"{'has changed' if name in now else 'is gone'}, and {state}", fix, folder / name)
    if frozen.closing:
        yield from _changed_entries(folder, frozen.closing, state)


def _changed_entries(folder: Path, closing: Closing, state: str) -> Iterator[Problem]:
    """A problem for each entry of a closed version whose predictions changed, or whose submission.yaml is faulty."""
    for name, entry in closing.entries.items():
        place = folder.parents[2] / "submissions" / folder.parent.name / entry.version / name
        how = "Restore it from git. To withdraw it, set `withdrawn: true`; new answers belong in an open version."
        if [(path.name, checkout_digest(path)) for path in prediction_files(place)] != [(entry.file, entry.sha256)]:
            yield Problem(f"has changed or is gone, and {state}", how, place / entry.file)
        if entry.oracle and list(map(checkout_digest, prediction_files(place, ORACLE))) != [entry.oracle]:
            yield Problem(f"has an oracle file that has changed or is gone, and {state}", "Restore it from git.", place)
        try:
            read_submission(place)
        except InputError as error:
            yield from error.problems


def judge_changed(benchmark: Benchmark, frozen: Frozen) -> Problem:
    """The problem of a judge whose settings have changed although it has given verdicts under the frozen ones."""
    state, fix = _state_and_fix(benchmark.folder, frozen)
    was = to_json(frozen.settings["judges"])[:200]
    return benchmark.file.problem(("judges",), f"was {was}, and {state}, with verdicts under those settings", fix)


def changed_settings(benchmark: Benchmark, frozen: Frozen) -> Iterator[Problem]:
    """A problem for each frozen setting and each document that has changed.

    A manifest may change as long as the documents' checksums do not. Whether a judge of an open version may still be
    mended depends on its verdicts, and is for observers/judges.py.
    """
    state, fix = _state_and_fix(benchmark.folder, frozen)
    now = frozen_settings(benchmark, bool(frozen.closing))
    kinds = [[judge["kind"] for judge in each.get("judges", ())] for each in (now, frozen.settings)]
    mendable = {"judges"} if kinds[0] == kinds[1] and not frozen.closing else set()
    for key in sorted((now.keys() | frozen.settings.keys()) - mendable):
        if now.get(key) != frozen.settings.get(key):
            was = to_json(frozen.settings[key])[:200] if key in frozen.settings else "not set"
            again = f"proofboard version {'close' if frozen.closing else 'open'} {benchmark.reference}"
            how = f"Only `{again}` sets it. Run that again." if key in ("status", "opened", "closed") else fix
            yield benchmark.file.problem((key,), f"was {was}, and {state}", how)
    for name, checksum in frozen.documents.items():
        if name not in benchmark.documents or benchmark.documents[name].checksum != checksum:
            where = benchmark.folder / (benchmark.settings.documents or "")
            path, field = (where / name, None) if where.is_dir() else (where, name)
            yield Problem(f"has changed, and {state}", fix, path, field=field)
