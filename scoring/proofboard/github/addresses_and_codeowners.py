"""Reads and edits the board's addresses in mkdocs.yml, and its maintainers in CODEOWNERS.

Edits keep every comment. The owners of entries are another matter, and are in `owners.py`.
"""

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
    """Returns the CODEOWNERS that GitHub reads, which is the first that it finds, or else where to write one."""
    places = [board.root / folder / CODEOWNERS for folder in (".github", ".", "docs")]
    return next((path for path in places if path.exists()), places[0])


def owners_of_all(codeowners: str) -> list[str]:
    """Returns the owners that the last rule for `*` names in the text of a CODEOWNERS file."""
    rules = _RULE.findall(codeowners)
    return rules[-1][0].split() if rules else []


def with_owners(board: Board, logins: Sequence[str]) -> str:
    """Returns the text of CODEOWNERS, with `logins` as the owners of whatever no narrower rule covers."""
    path = codeowners_path(board)
    text = read_text(path if path.exists() else SHIPPED / "templates" / "github" / CODEOWNERS)
    rule = " ".join(["*", *(f"@{login}" for login in logins)])
    if owners_of_all(text):
        return _RULE.sub(lambda _: rule, text)
    # Later rules win, so the widest goes first. The rule with no owner then frees entries from review.
    return text.replace(_PLACEHOLDER, rule) if _PLACEHOLDER in text else f"{rule}\n/submissions/\n{text}"


def config_value(board: Board, key: str) -> str | None:
    """Returns a text setting of mkdocs.yml, such as `repo_url` or `site_url`, or None if it has none."""
    value = YamlFile.read(board.root / CONFIG).values.get(key)
    return value if isinstance(value, str) else None


def with_addresses(board: Board, repo_url: str, site: str | None = None) -> str:
    """Returns the text of mkdocs.yml, with `site_url` and `repo_url` filled in where it lacks them."""
    owner, name = repo_url.split("/")[-2:]
    host = f"{owner}.github.io".lower()
    pages_url = f"https://{host}/" if name.lower() == host else f"https://{host}/{name}/"
    addresses = {"site_url": site or pages_url, "repo_url": repo_url}
    text = read_text(board.root / CONFIG)
    for key, value in addresses.items():
        if not config_value(board, key):
            line = f"{key}: {value if re.fullmatch(r'[A-Za-z0-9_:/.-]+', value) else json.dumps(value)}"
            blank = re.search(rf"(?m)^{key}:[^#\n]*?(?= +#|$)", text) or re.search(rf"(?m)^# {key}: \S*OWNER.*", text)
            text = text[: blank.start()] + line + text[blank.end() :] if blank else f"{text.rstrip()}\n{line}\n"
    return text
