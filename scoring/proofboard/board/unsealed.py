"""A version whose plain gold is yet to be sealed. Its mark is a .gitignore, so no commit takes the gold along."""

from pathlib import Path

from proofboard.board.text import read_text
from proofboard.board.writing import write_file

SECRETS = "gold.jsonl*", "observations.json*", "probes/*", "advisory-probes/*", "labels/*/labels.jsonl*"
"""The files of a version that hold its gold, or give it away."""

UNSEALED = ".gitignore"
_LIST = "# These files are to be sealed. Until `proofboard seal` removes this list, git leaves them out.\n" + "".join(
    f"/{pattern}\n" for pattern in SECRETS
)
# A run that is killed may leave a draft of the plain gold, or the mark itself beside gold that is sealed by then.
UNSEALED_TEXT = _LIST + "/.*.tmp\n!*.age\n"


def awaits_seal(folder: Path) -> bool:
    return (folder / UNSEALED).is_file() and _LIST in read_text(folder / UNSEALED)


def mark_awaiting_seal(folder: Path, awaits: bool) -> None:
    """Lines of the maintainers' own stay."""
    before = read_text(folder / UNSEALED) if (folder / UNSEALED).exists() else ""
    own = before.replace(UNSEALED_TEXT, "").replace(_LIST, "")
    if text := UNSEALED_TEXT * awaits + own:
        write_file(folder / UNSEALED, text, durable=True)
    else:
        (folder / UNSEALED).unlink(missing_ok=True)
