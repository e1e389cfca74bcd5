"""When an entry's present answers were first seen. That decides which of two identical entries is the copy."""

import json
import subprocess
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from proofboard.board.writing import to_json, write_file

FORMAT = 1


def first_seen(record: Path, predictions: Path, fingerprint: str) -> datetime:
    """Recorded once, and again only when the answers change."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        stored = json.loads(record.read_bytes())
        if stored["predictions"] == fingerprint:
            return datetime.fromisoformat(stored["first_seen"])
    time = datetime.fromtimestamp(_committed(predictions) or predictions.stat().st_mtime, UTC)
    write_file(record, to_json({"format": FORMAT, "predictions": fingerprint, "first_seen": time.isoformat()}) + "\n")
    return time


def _committed(path: Path) -> int | None:
    """When git got the file as it is now. In a fresh clone the file's own time is only that of the checkout."""

    def git(*arguments: str) -> bytes:
        command = ["git", "-C", str(path.parent), *arguments, "--", path.name]
        return subprocess.run(command, capture_output=True, check=True).stdout

    try:
        return None if git("status", "--porcelain") else int(git("log", "-1", "--first-parent", "--format=%ct"))
    except (OSError, ValueError, subprocess.CalledProcessError):
        return None
