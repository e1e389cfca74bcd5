"""A sealed version: its gold, and whatever would give the gold away, is encrypted with age.

A version whose plain gold is yet to be sealed. Its mark is a .gitignore, so no commit takes the gold along.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import pyrage
from pydantic import AfterValidator, Field

from proofboard.board.settings import FORMAT, Format
from proofboard.files import age
from proofboard.files.age import SEALED, LockedError, encrypted
from proofboard.files.atomic import write_file
from proofboard.files.fields import Line, Strict
from proofboard.files.text import read_text
from proofboard.problems import Fault, InputError, Problem

SEAL = "seal.yaml"
RECIPIENT = ".recipient"
"""Under results/: the public half of the board's key, for when no seal.yaml names it."""


def _recipient(text: str) -> str:
    try:
        return str(pyrage.x25519.Recipient.from_str(text))
    except pyrage.RecipientError:
        # The value is not repeated, since it may be the secret half.
        raise Fault("is not an age public key", "Restore this file from git.") from None


class Seal(Strict):
    """seal.yaml, which `proofboard seal` writes."""

    format: Format
    recipient: Annotated[Line, AfterValidator(_recipient)] = Field(description="the public half of the key")
    options: dict[str, Any] = Field({}, description="the options that the task would work out from the gold")

    @property
    def has_key(self) -> bool:
        return self.recipient in age.known_keys()

    def encrypted(self, data: bytes) -> bytes:
        return encrypted(data, self.recipient)


class LiftedSeal(Seal):
    """Stands for the seal of a draft whose gold is plain for editing, and as secret as ever. It is in no file."""

    recipient: str | None  # type: ignore[assignment]
    """None if the board's key is not at hand. Its verdicts are then plain, and `results push` holds them back."""

    @classmethod
    def of(cls, version: Path) -> "LiftedSeal":
        note = version.parents[2] / "results" / RECIPIENT
        recipient = note.read_text("latin-1") if note.is_file() else ""
        return cls(format=FORMAT, recipient=recipient if recipient in age.known_keys() else None)

    @property
    def has_key(self) -> bool:
        return True


def no_key(reference: str) -> LockedError:
    if damaged := age.damaged_keys():
        fix = f"Restore it from your backup, or set {age.VARIABLE} to the key."
        return LockedError(Problem(f"{reference} is sealed, and a key file here is damaged", fix, damaged[0]))
    has = f"{age.VARIABLE} does not hold its key" if os.environ.get(age.VARIABLE) else "its key is not here"
    return LockedError(Problem(f"{reference} is sealed, and {has}", f"A maintainer sets {age.VARIABLE} to it."))


@contextmanager
def withholding(path: Path) -> Iterator[None]:
    """If the file is sealed, keeps what is wrong with it out of messages: those quote values, and logs are public."""
    try:
        yield
    except LockedError:
        raise
    except Exception as error:
        if path.suffix != SEALED or (isinstance(error, OSError) and error.errno):
            raise
        message = "does not fit the version's other files, and the cause is withheld as it could quote the gold"
        fix = "On your own machine: `proofboard unseal`, then `check`, mend what it names, and `seal` again."
        raise InputError(Problem(message, fix, path)) from None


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
