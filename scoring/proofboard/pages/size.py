"""Checks the size of a built site against what its host takes, and names the largest parts of one that is too big."""

from collections import Counter
from pathlib import Path, PurePath

from proofboard.board.layout import CONFIG, PAGES_LIMIT_MB, Board
from proofboard.files.limits import MB
from proofboard.problems import InputError, Problem

NEAR = 0.8
"""From this share of the limit on, a build warns."""

_IMAGES, _ANSWERS = "page images of {}", "answers and verdicts of {}"


def part_of(path: PurePath) -> str:
    """What a maintainer would call the part of the site that holds this file."""
    match path.parts:
        case ("benchmarks", name, version, "data", "items", _):
            return (_IMAGES if path.suffix == ".webp" else _ANSWERS).format(f"{name}@{version}")
        case ("benchmarks", name, version, _, *_):
            return f"pages and downloads of {name}@{version}"
        case (folder, _, *_):
            return f"{folder}/"
    return path.name


def sizes(site: Path) -> Counter[str]:
    """The bytes that each part of the site takes."""
    by_part = Counter[str]()
    for path in site.rglob("*"):
        if path.is_file():
            by_part[part_of(path.relative_to(site))] += path.stat().st_size
    return by_part


def check_size(board: Board, site: Path) -> list[Problem]:
    """Refuses a site that is past the board's limit, and returns a warning for one that is near it."""
    parts, limit = sizes(site), board.settings.site_limit_mb
    total = parts.total() / MB
    if total < NEAR * limit:
        return []
    host = "that GitHub Pages takes" if limit == PAGES_LIMIT_MB else "of site_limit_mb"
    largest = "; ".join(f"{part}, {size / MB:,.1f} MB" for part, size in parts.most_common(3))
    fix = (
        "To shrink it, lower `page_images_mb` or set `explored_entries` in a version's benchmark.yaml. "
        f"If your host takes more, set `site_limit_mb` under `extra.proofboard` in {CONFIG}."
    )
    if total <= limit:
        return [Problem(f"the site has {total:,.1f} MB, near the {limit:,g} MB {host}. Largest: {largest}", fix)]
    message = f"the site would have {total:,.1f} MB, past the {limit:,g} MB {host}, so the last one stays"
    raise InputError(Problem(f"{message}. Largest: {largest}", fix))
