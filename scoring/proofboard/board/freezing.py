"""What is frozen in a version, and whether it has changed."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from proofboard.board.benchmark import EXCLUDE, GOLD, ITEMS, ORDER, PROBES, PROMPTS, Benchmark, secret_files
from proofboard.board.frozen import OBSERVATIONS, STANDINGS, Closing, Frozen, checkout_digest
from proofboard.board.reviews import REVIEWS, log_files
from proofboard.board.scorer import scorer_of
from proofboard.board.seal import SEAL
from proofboard.board.settings import BenchmarkSettings
from proofboard.board.submission import prediction_files, read_submission, visible
from proofboard.files.age import SEALED
from proofboard.files.canonical import to_json
from proofboard.problems import InputError, Problem

_SETTINGS = {"task", "rank_by", "rank_on", "cluster", "min_coverage", "exclude", "options", "follows", "predictions"}
_ONCE_CLOSED = ["slices", "round", "teams"]
_OF_A_JUDGE = ("kind", "model", "temperature", "extra_body")
"""What bears on its verdicts. Its address, key, limits and price may change."""


def frozen_files(folder: Path, closed: bool) -> dict[str, str]:
    secrets = [path for path in secret_files(folder) if path.parent in (folder, folder / PROBES)]
    paths = [
        folder / ITEMS,
        folder / EXCLUDE,
        folder / ORDER,
        folder / SEAL,
        folder / STANDINGS,
        *visible(folder / PROMPTS),
        *secrets,
    ]
    paths += [scorer.path] if (scorer := scorer_of(folder)) else []
    paths = [
        path for path in paths if path.is_file() and (closed or not path.name.startswith((STANDINGS, OBSERVATIONS)))
    ]
    # Entries arrive while a version is open, and so do their reviews.
    paths += log_files(folder, REVIEWS).values() if closed else ()
    return {path.relative_to(folder).as_posix(): checkout_digest(path) for path in sorted(paths)}


def frozen_settings(benchmark: Benchmark, closed: bool) -> dict[str, Any]:
    """As benchmark.yaml gives them. Tests for probes may still be added where no probe depends on them."""
    settings = benchmark.file.parse(BenchmarkSettings)
    has_probes = any(path.parent.name == PROBES for path in secret_files(benchmark.folder))
    keys = _SETTINGS | {"status", "opened", "closed", *_ONCE_CLOSED * closed, *["contamination"] * has_probes}
    values = settings.model_dump(mode="json", include=keys, exclude_defaults=True)
    return values | ({"judges": frozen_judges(settings)} if settings.judges else {})


def frozen_judges(settings: BenchmarkSettings) -> list[dict[str, Any]]:
    return [judge.model_dump(mode="json", include={*_OF_A_JUDGE}, exclude_defaults=True) for judge in settings.judges]


def freeze(benchmark: Benchmark, dates: dict[str, str], closing: Closing | None = None) -> Frozen:
    """`dates` are the status and dates that benchmark.yaml is about to get."""
    return Frozen(
        settings=dict(sorted((frozen_settings(benchmark, bool(closing)) | dates).items())),
        files=frozen_files(benchmark.folder, bool(closing)),
        documents={name: document.checksum for name, document in sorted(benchmark.documents.items())},
        closing=closing,
    )


def _frozen(folder: Path, frozen: Frozen) -> tuple[str, str]:
    """Why a change is refused, and the way forward."""
    name = folder.parent.name
    fix = f"Restore it from git. For a correction: `proofboard version new {name}@NEW --from {folder.name}`."
    return f"{name}@{folder.name} is {'closed' if frozen.closing else 'open'}", fix


def changed_files(folder: Path, frozen: Frozen, now: dict[str, str] | None = None) -> Iterator[Problem]:
    """`now` is for a caller that takes the files' hashes in its own way."""
    state, fix = _frozen(folder, frozen)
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
    for name, entry in frozen.closing.entries.items() if frozen.closing else ():
        place = folder.parents[2] / "submissions" / folder.parent.name / entry.version / name
        how = "Restore it from git. To withdraw it, set `withdrawn: true`; new answers belong in an open version."
        if [(path.name, checkout_digest(path)) for path in prediction_files(place)] != [(entry.file, entry.sha256)]:
            yield Problem(f"has changed or is gone, and {state}", how, place / entry.file)
        try:
            read_submission(place)
        except InputError as error:
            yield from error.problems


def judge_changed(benchmark: Benchmark, frozen: Frozen) -> Problem:
    state, fix = _frozen(benchmark.folder, frozen)
    was = to_json(frozen.settings["judges"])[:200]
    return benchmark.file.problem(("judges",), f"was {was}, and {state}, with verdicts under those settings", fix)


def changed_settings(benchmark: Benchmark, frozen: Frozen) -> Iterator[Problem]:
    """And documents, whose manifest may change as long as their checksums do not.

    Whether a judge of an open version may still be mended depends on its verdicts, and is for observers/judges.py.
    """
    state, fix = _frozen(benchmark.folder, frozen)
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
