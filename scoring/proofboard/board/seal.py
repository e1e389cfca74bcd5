"""A sealed version: its gold, and whatever would give the gold away, is encrypted with age."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import pyrage
from pydantic import AfterValidator, Field

from proofboard.board import keys
from proofboard.board.fields import Line, Strict
from proofboard.board.padding import padded, unpadded
from proofboard.board.settings import FORMAT, Format
from proofboard.problems import Fault, InputError, Problem

SEAL, SEALED = "seal.yaml", ".age"
RECIPIENT = ".recipient"
"""Under results/: the public half of the board's key, for when no seal.yaml names it."""


class LockedError(InputError):
    """A sealed file cannot be opened here."""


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
        return self.recipient in keys.known_keys()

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
        return cls(format=FORMAT, recipient=recipient if recipient in keys.known_keys() else None)

    @property
    def has_key(self) -> bool:
        return True


def encrypted(data: bytes, recipient: str) -> bytes:
    return bytes(pyrage.encrypt(padded(data), [pyrage.x25519.Recipient.from_str(recipient)]))


def decrypted(path: Path) -> bytes:
    try:
        return unpadded(bytes(pyrage.decrypt(path.read_bytes(), list(keys.known_keys().values()))))
    except (pyrage.DecryptError, OSError) as error:
        if isinstance(error, OSError) and error.errno:
            raise
        fix = f"Check the key in {keys.VARIABLE}. If that is right, the file is damaged: restore it from git."
        raise LockedError(Problem("cannot be opened with any key at hand", fix, path)) from None


def no_key(reference: str) -> LockedError:
    if damaged := keys.damaged_keys():
        fix = f"Restore it from your backup, or set {keys.VARIABLE} to the key."
        return LockedError(Problem(f"{reference} is sealed, and a key file here is damaged", fix, damaged[0]))
    has = f"{keys.VARIABLE} does not hold its key" if os.environ.get(keys.VARIABLE) else "its key is not here"
    return LockedError(Problem(f"{reference} is sealed, and {has}", f"A maintainer sets {keys.VARIABLE} to it."))


def sealed_name(path: Path) -> Path:
    return path.with_name(path.name + SEALED)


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
