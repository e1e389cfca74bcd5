"""A version whose plain gold is yet to be sealed. Its mark is a .gitignore, so no commit takes the gold along."""

from pathlib import Path

from proofboard.board.benchmark import SECRETS
from proofboard.board.text import read_text
from proofboard.board.writing import write_file

UNSEALED = ".gitignore"
UNSEALED_TEXT = (
    "# These files are to be sealed. Until `proofboard seal` removes this list, git leaves them out.\n"
    + "".join(f"/{pattern}\n" for pattern in SECRETS)
)


def awaits_seal(folder: Path) -> bool:
    return (folder / UNSEALED).is_file() and UNSEALED_TEXT in read_text(folder / UNSEALED)


def mark_awaiting_seal(folder: Path, awaits: bool) -> None:
    """Lines of the maintainers' own stay."""
    own = read_text(folder / UNSEALED).replace(UNSEALED_TEXT, "") if (folder / UNSEALED).exists() else ""
    if text := UNSEALED_TEXT * awaits + own:
        write_file(folder / UNSEALED, text)
    else:
        (folder / UNSEALED).unlink(missing_ok=True)
