"""Encrypts and decrypts sealed files with age, and finds and makes the keys, which are never kept in a board.

Data is padded first, since age does not hide a length, and that of the gold would give its label counts. Which files
are encrypted is listed in board/seal.py.
"""

import os
import re
from contextlib import suppress
from pathlib import Path

import pyrage
from pyrage import IdentityError
from pyrage.x25519 import Identity

from proofboard.files.atomic import errors_naming, make_durable, remove_drafts, workspace
from proofboard.problems import InputError, Problem

SEALED = ".age"
"""The suffix that is added to an encrypted file's name."""
VARIABLE, FOLDER_VARIABLE = "PROOFBOARD_KEY", "PROOFBOARD_KEYS"

_KEY = re.compile(r"AGE-SECRET-KEY-1[0-9A-Z]{58}")


class LockedError(InputError):
    """A sealed file cannot be opened here."""


def keys_folder() -> Path:
    """The folder of this user's key files."""
    from platformdirs import user_config_path

    return Path(
        os.environ.get(FOLDER_VARIABLE) or user_config_path("proofboard", appauthor=False) / "keys"
    ).expanduser()


def _keys_in(text: str) -> dict[str, Identity]:
    """The secret keys that stand anywhere in a text, by their public halves."""
    keys = {}
    for key in _KEY.findall(text.upper()):
        with suppress(IdentityError):
            identity = Identity.from_str(key)
            keys[str(identity.to_public())] = identity
    return keys


def given_keys() -> dict[str, Identity]:
    """The keys in PROOFBOARD_KEY, by their public halves. The variable may hold a whole file of age-keygen's."""
    return _keys_in(os.environ.get(VARIABLE, ""))


def _keys_in_file(path: Path) -> dict[str, Identity]:
    # Without its zero bytes, a key that PowerShell saved as UTF-16 is ASCII.
    return _keys_in(path.read_bytes().replace(b"\0", b"").decode("latin-1"))


def known_keys() -> dict[str, Identity]:
    """All keys at hand, from the user's key files and from the environment, by their public halves."""
    keys: dict[str, Identity] = {}
    for path in sorted(keys_folder().glob("*.txt")):
        keys |= _keys_in_file(path)
    return keys | given_keys()


def damaged_keys() -> list[Path]:
    """The files that `new_key` made and that have lost their key."""
    return [path for path in sorted(keys_folder().glob("age1*.txt")) if not _keys_in_file(path)]


def new_key() -> tuple[str, Path]:
    """Makes a key that only this user can read. Returns its public half, and its file."""
    identity = Identity.generate()
    recipient = str(identity.to_public())
    keys_folder().mkdir(parents=True, exist_ok=True, mode=0o700)
    remove_drafts(keys_folder(), deep=False)
    path = keys_folder() / f"{recipient}.txt"
    with errors_naming(path), workspace(path) as place:
        with open(place / path.name, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(f"# public key: {recipient}\n{identity}\n".encode())
            make_durable(file)
        (place / path.name).rename(path)
    return recipient, path


_SMALLEST, _LARGEST_STEP = 1 << 14, 1 << 23
_LINE = 128
"""Each line counts as this long at least, so the size of a file of labels depends only on the number of items."""

_TEXT_MARK = b" \t \t\t \t\t\t \t\t \t"
_GZIP, _GZIP_MARK, _GZIP_END = b"\x1f\x8b", b"\x1f\x8b\x08\0\0\0\0\0\0\xff\x03", bytes(9)


def pad(data: bytes) -> bytes:
    """Pads data to a power of two or, once that would waste much, to a multiple of 8 MiB.

    What `age --decrypt` prints stays usable: text gets white space at the end of its last line, and gzip an empty
    member and zeros. Either starts with a mark, so that `unpad` gives the very bytes back.
    """
    needed = max(len(data), _LINE * data.count(b"\n")) + len(_GZIP_MARK + _GZIP_END)
    step = min(max(_SMALLEST, 1 << needed.bit_length()), _LARGEST_STEP)
    size = needed + -needed % step
    body, mark, filler, end = _parts(data)
    return (body + mark).ljust(size - len(end), filler) + end


def unpad(data: bytes) -> bytes:
    """Takes off what `pad` added. Data with no padding stays as it is."""
    body, mark, filler, end = _parts(data)
    marked = body.rstrip(filler)
    return marked.removesuffix(mark) + end if marked.endswith(mark) else data


def _parts(data: bytes) -> tuple[bytes, bytes, bytes, bytes]:
    """What comes before the padding, its mark, its filler, and what comes after it."""
    if data.startswith(_GZIP):
        return data, _GZIP_MARK, b"\0", b""
    body = data.rstrip(b"\r\n")
    return body, _TEXT_MARK, b" ", data[len(body) :]


def encrypt(data: bytes, recipient: str) -> bytes:
    """Pads data, and encrypts it for the key whose public half is `recipient`."""
    return bytes(pyrage.encrypt(pad(data), [pyrage.x25519.Recipient.from_str(recipient)]))


def decrypt(path: Path) -> bytes:
    """The plain content of a sealed file. Raises `LockedError` if no key at hand opens it."""
    try:
        return unpad(bytes(pyrage.decrypt(path.read_bytes(), list(known_keys().values()))))
    except (pyrage.DecryptError, OSError) as error:
        if isinstance(error, OSError) and error.errno:
            raise
        fix = f"Check the key in {VARIABLE}. If that is right, the file is damaged: restore it from git."
        raise LockedError(Problem("cannot be opened with any key at hand", fix, path)) from None


def sealed_name(path: Path) -> Path:
    """The path that a file has once it is encrypted."""
    return path.with_name(path.name + SEALED)
