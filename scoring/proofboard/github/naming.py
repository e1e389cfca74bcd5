"""The repository and its maintainers, as the board's own files name them. Edits keep every comment."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from proofboard.board.layout import CONFIG, Board
from proofboard.files.text import read_text
from proofboard.files.yaml_file import YamlFile
from proofboard.shipped import SHIPPED

CODEOWNERS = "CODEOWNERS"

_RULE = re.compile(r"(?m)^\*[ \t]+([^#\s][^#\n]*?)[ \t]*(#.*)?$")
_PLACEHOLDER = "# * @MAINTAINER"


def codeowners_path(board: Board) -> Path:
    """GitHub reads only the first that it finds."""
    places = [board.root / folder / CODEOWNERS for folder in (".github", ".", "docs")]
    return next((path for path in places if path.exists()), places[0])


def owners_of_all(codeowners: str) -> list[str]:
    rules = _RULE.findall(codeowners)
    return rules[-1][0].split() if rules else []


def with_owners(board: Board, logins: Sequence[str]) -> str:
    """CODEOWNERS, with these as the owners of whatever no narrower rule covers."""
    path = codeowners_path(board)
    text = read_text(path if path.exists() else SHIPPED / "templates" / "github" / CODEOWNERS)
    rule = " ".join(["*", *(f"@{login}" for login in logins)])
    if owners_of_all(text):
        return _RULE.sub(lambda _: rule, text)
    # Later rules win, so the widest goes first.
    return text.replace(_PLACEHOLDER, rule) if _PLACEHOLDER in text else f"{rule}\n/submissions/\n{text}"


def address(board: Board, key: str) -> str | None:
    """`repo_url` or `site_url`."""
    value = YamlFile.read(board.root / CONFIG).values.get(key)
    return value if isinstance(value, str) else None


def with_addresses(board: Board, repo_url: str, site: str | None = None) -> str:
    """mkdocs.yml, with whichever of the two addresses it lacks."""
    owner, name = repo_url.split("/")[-2:]
    host = f"{owner}.github.io".lower()
    addresses = {
        "site_url": site or f"https://{host}/" + f"{name}/" * (name.lower() != host),
        "repo_url": repo_url,
    }
    text = read_text(board.root / CONFIG)
    for key, value in addresses.items():
        if not address(board, key):
            line = f"{key}: {value if re.fullmatch(r'[A-Za-z0-9_:/.-]+', value) else json.dumps(value)}"
            blank = re.search(rf"(?m)^{key}:[^#\n]*?(?= +#|$)", text) or re.search(rf"(?m)^# {key}: \S*OWNER.*", text)
            text = text[: blank.start()] + line + text[blank.end() :] if blank else f"{text.rstrip()}\n{line}\n"
    return text
