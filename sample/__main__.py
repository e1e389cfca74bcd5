"""`python -m sample` writes the sample board again."""

import argparse
import shutil
import subprocess
from pathlib import Path

from sample.baselines.entries import write_entries
from sample.baselines.trivia import write_systems
from sample.benchmarks import write_benchmarks
from sample.citations import write_citations
from sample.reviews import write_reviews
from sample.versions import write_versions

FONT_FAMILY = "WenQuanYi Micro Hei"


def installed_font() -> Path | None:
    if not shutil.which("fc-list"):
        return None
    found = subprocess.run(["fc-list", "--format=%{file}\n", FONT_FAMILY], capture_output=True, text=True, check=False)
    return next(map(Path, found.stdout.splitlines()), None)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m sample", description="Write the sample board again.")
    parser.add_argument(
        "part",
        nargs="?",
        choices=["all", "benchmarks", "entries", "reviews", "citations", "versions", "examples"],
        default="all",
    )
    parser.add_argument("--board", type=Path, default=Path(__file__).parent.parent, help="default: this repository")
    parser.add_argument("--font", type=Path, help=f"the file of {FONT_FAMILY}; default: the installed one")
    arguments = parser.parse_args()
    if arguments.part in ("all", "benchmarks"):
        font = arguments.font or installed_font()
        if font is None or not font.is_file():
            parser.error(f"the Chinese documents need {FONT_FAMILY}: install fonts-wqy-microhei or pass --font FILE")
        write_benchmarks(arguments.board, font)
    if arguments.part in ("all", "entries"):
        write_entries(arguments.board)
    if arguments.part in ("all", "reviews"):
        write_reviews(arguments.board)
    if arguments.part in ("all", "citations"):
        write_citations(arguments.board)
    if arguments.part in ("all", "versions"):
        write_versions(arguments.board)
    if arguments.part in ("all", "examples"):
        write_systems(arguments.board / "examples")


if __name__ == "__main__":
    main()
