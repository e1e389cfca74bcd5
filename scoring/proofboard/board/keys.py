"""The age keys that open sealed gold. They are never kept in a board."""

import os
import re
from contextlib import suppress
from pathlib import Path

from pyrage import IdentityError
from pyrage.x25519 import Identity

from proofboard.board.drafts import sweep, workspace
from proofboard.board.writing import make_durable, naming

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
    sweep(keys_folder(), deep=False)
    path = keys_folder() / f"{recipient}.txt"
    with naming(path), workspace(path) as place:
        with open(place / path.name, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(f"# public key: {recipient}\n{identity}\n".encode())
            make_durable(file)
        (place / path.name).rename(path)
    return recipient, path
