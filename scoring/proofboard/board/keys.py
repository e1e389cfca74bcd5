"""The age keys that open sealed gold. They are never kept in a board."""

import os
import re
from contextlib import suppress
from pathlib import Path

from pyrage import IdentityError
from pyrage.x25519 import Identity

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


def known_keys() -> dict[str, Identity]:
    files = (path.read_bytes() for path in sorted(keys_folder().glob("*.txt")))
    # Without its zero bytes, a key that PowerShell saved as UTF-16 is ASCII.
    return _keys_in(b"\n".join(files).replace(b"\0", b"").decode("latin-1")) | given_keys()


def new_key() -> tuple[str, Path]:
    """Makes a key that only this user can read. Returns its public half, and its file."""
    identity = Identity.generate()
    recipient = str(identity.to_public())
    keys_folder().mkdir(parents=True, exist_ok=True, mode=0o700)
    path = keys_folder() / f"{recipient}.txt"
    with open(path, "x", encoding="ascii", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(f"# public key: {recipient}\n{identity}\n")
        file.flush()
        os.fsync(file.fileno())
    return recipient, path
