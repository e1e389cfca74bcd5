"""Says what a seal hides: `SECRETS` lists the files of a version that are encrypted with age.

The rest reads seal.yaml, and marks a version whose plain gold is yet to be sealed with a .gitignore, so that no commit
takes the gold along. versions/seal.py does the sealing, with files/age.py. publication/sealed.py decides what is shown
of the scores, and observers/sealed_store.py encrypts the observations.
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
from proofboard.files.age import SEALED, LockedError, encrypt
from proofboard.files.atomic import write_file
from proofboard.files.fields import Line, Strict
from proofboard.files.text import read_text
from proofboard.problems import Fault, InputError, Problem

SECRETS = "gold.jsonl*", "observations.json*", "probes/*", "advisory-probes/*", "labels/*/labels.jsonl*", "gates/*"
"""The files that a seal encrypts, as patterns in a version's folder: the gold, and whatever gives it away."""

SEAL = "seal.yaml"
RECIPIENT = ".recipient"
"""The file under results/ with the public half of the board's key, for when no seal.yaml names it."""

UNSEALED = ".gitignore"
_MARK = "# These files are to be sealed. Until `proofboard seal` removes this list, git leaves them out.\n"
# A run that is killed may leave a draft of the plain gold, or the mark itself beside gold that is sealed by then.
UNSEALED_TEXT = _MARK + "".join(f"/{pattern}\n" for pattern in SECRETS) + "/.*.tmp\n!*.age\n"


def _recipient(text: str) -> str:
    try:
        return str(pyrage.x25519.Recipient.from_str(text))
    except pyrage.RecipientError:
        # The value is not repeated, since it may be the secret half.
        raise Fault("is not an age public key", "Restore this file from git.") from None


class Seal(Strict):
    """The content of seal.yaml, which `proofboard seal` writes."""

    format: Format
    recipient: Annotated[Line, AfterValidator(_recipient)] = Field(description="the public half of the key")
    options: dict[str, Any] = Field({}, description="the options that the task would work out from the gold")

    @property
    def has_key(self) -> bool:
        """Whether this machine can read the version's secret files."""
        return self.recipient in age.known_keys()

    def encrypted(self, data: bytes) -> bytes:
        return encrypt(data, self.recipient)


class LiftedSeal(Seal):
    """Stands for the seal of a draft whose gold is plain for editing, and as secret as ever. It is in no file."""

    recipient: str | None  # type: ignore[assignment]
    """None if the board's key is not at hand. Its verdicts are then plain, and `results push` holds them back."""

    @classmethod
    def of(cls, version: Path) -> "LiftedSeal":
        """The lifted seal of a version, with the key that results/.recipient names if that is at hand."""
        note = version.parents[2] / "results" / RECIPIENT
        recipient = note.read_text("latin-1") if note.is_file() else ""
        return cls(format=FORMAT, recipient=recipient if recipient in age.known_keys() else None)

    @property
    def has_key(self) -> bool:
        return True


def no_key_error(reference: str) -> LockedError:
    """The error for a sealed version, given as NAME@VERSION, whose key is not at hand."""
    if damaged := age.damaged_keys():
        fix = f"Restore it from your backup, or set {age.VARIABLE} to the key."
        return LockedError(Problem(f"{reference} is sealed, and a key file here is damaged", fix, damaged[0]))
    has = f"{age.VARIABLE} does not hold its key" if os.environ.get(age.VARIABLE) else "its key is not here"
    return LockedError(Problem(f"{reference} is sealed, and {has}", f"A maintainer sets {age.VARIABLE} to it."))


@contextmanager
def withholding_errors(path: Path) -> Iterator[None]:
    """If the file is sealed, replaces the block's errors by one that gives no cause.

    Messages quote values, and logs are public. A missing key and an error of the system pass as they are.
    """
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


def awaits_seal(folder: Path) -> bool:
    """Whether a version's .gitignore marks its plain gold as yet to be sealed."""
    return (folder / UNSEALED).is_file() and _MARK in read_text(folder / UNSEALED)


def mark_awaiting_seal(folder: Path, awaits: bool) -> None:
    """Puts the mark into a version's .gitignore, or takes it out. The maintainers' own lines stay."""
    before = read_text(folder / UNSEALED) if (folder / UNSEALED).exists() else ""
    ours = UNSEALED_TEXT.splitlines() if _MARK in before else []
    own = "".join(line for line in before.splitlines(keepends=True) if line.rstrip("\n") not in ours)
    text = UNSEALED_TEXT + own if awaits else own
    if text:
        write_file(folder / UNSEALED, text, durable=True)
    else:
        (folder / UNSEALED).unlink(missing_ok=True)
