"""The age keys that open sealed gold. They are never kept in a board.

Padding for what is encrypted, since age does not hide a length, and that of the gold would give its label counts.

What `age --decrypt` prints stays usable: text gets white space at the end of its last line, and gzip an empty member
and zeros. Each starts with a mark, so that the very bytes come back, and data with no padding stays as it is.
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

VARIABLE, FOLDER_VARIABLE = "PROOFBOARD_KEY", "PROOFBOARD_KEYS"

_KEY = re.compile(r"AGE-SECRET-KEY-1[0-9A-Z]{58}")


def keys_folder() -> Path:
    from platformdirs import user_config_path

    return Path(
        os.environ.get(FOLDER_VARIABLE) or user_config_path("proofboard", appauthor=False) / "keys"
    ).expanduser()


def _keys_in(text: str) -> dict[str, Identity]:
    found = {}
    for key in _KEY.findall(text.upper()):
        with suppress(IdentityError):
            identity = Identity.from_str(key)
            found[str(identity.to_public())] = identity
    return found


def given_keys() -> dict[str, Identity]:
    """Those in the environment, by their public halves. The variable may hold a whole file of age-keygen's."""
    return _keys_in(os.environ.get(VARIABLE, ""))


def _keys_of(path: Path) -> dict[str, Identity]:
    # Without its zero bytes, a key that PowerShell saved as UTF-16 is ASCII.
    return _keys_in(path.read_bytes().replace(b"\0", b"").decode("latin-1"))


def known_keys() -> dict[str, Identity]:
    return dict(pair for path in sorted(keys_folder().glob("*.txt")) for pair in _keys_of(path).items()) | given_keys()


def damaged_keys() -> list[Path]:
    """Files that `new_key` made, and that no longer hold their key."""
    return [path for path in sorted(keys_folder().glob("age1*.txt")) if not _keys_of(path)]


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


def padded(data: bytes) -> bytes:
    """To a power of two or, once that would waste much, to a multiple of 8 MiB."""
    needed = max(len(data), _LINE * data.count(b"\n")) + len(_GZIP_MARK + _GZIP_END)
    step = min(max(_SMALLEST, 1 << needed.bit_length()), _LARGEST_STEP)
    size = needed + -needed % step
    body, mark, filler, end = _parts(data)
    return (body + mark).ljust(size - len(end), filler) + end


def unpadded(data: bytes) -> bytes:
    body, mark, filler, end = _parts(data)
    return marked.removesuffix(mark) + end if (marked := body.rstrip(filler)).endswith(mark) else data


def _parts(data: bytes) -> tuple[bytes, bytes, bytes, bytes]:
    """What comes before the padding, its mark, its filler, and what comes after it."""
    if data.startswith(_GZIP):
        return data, _GZIP_MARK, b"\0", b""
    body = data.rstrip(b"\r\n")
    return body, _TEXT_MARK, b" ", data[len(body) :]


SEALED = ".age"


class LockedError(InputError):
    """A sealed file cannot be opened here."""


def encrypted(data: bytes, recipient: str) -> bytes:
    return bytes(pyrage.encrypt(padded(data), [pyrage.x25519.Recipient.from_str(recipient)]))


def decrypted(path: Path) -> bytes:
    try:
        return unpadded(bytes(pyrage.decrypt(path.read_bytes(), list(known_keys().values()))))
    except (pyrage.DecryptError, OSError) as error:
        if isinstance(error, OSError) and error.errno:
            raise
        fix = f"Check the key in {VARIABLE}. If that is right, the file is damaged: restore it from git."
        raise LockedError(Problem("cannot be opened with any key at hand", fix, path)) from None


def sealed_name(path: Path) -> Path:
    return path.with_name(path.name + SEALED)
