"""Connects to GitHub for a person at a terminal: with their own token, and without long waits."""

import os
import shutil
import subprocess
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

from proofboard.board.github_host import api_url
from proofboard.github.client import GitHub, RefusedError
from proofboard.problems import InputError, Problem, ServiceError

_CLASSIC = (
    "set GH_TOKEN to a classic token with the scopes `repo` and `workflow`, "
    "from https://github.com/settings/tokens/new?scopes=repo,workflow"
)
HOW_TO_LOG_IN = f"Run `gh auth login`, or {_CLASSIC}"
MORE_SCOPES = f"Run `gh auth refresh -s workflow`, or {_CLASSIC}"

_LONGEST_WAIT = 65
"""The longest wait in seconds: enough for the minute that GitHub asks after a burst, and not for a spent hour."""


def user_token() -> str | None:
    """Returns the user's token from GH_TOKEN, GITHUB_TOKEN or `gh auth token`, or None if none of them has one."""
    for name in ("GH_TOKEN", "GITHUB_TOKEN"):
        if token := os.environ.get(name, "").strip():
            if not (token.isascii() and token.isprintable()):
                raise InputError(Problem(f"{name} holds something that is no token", HOW_TO_LOG_IN))
            return token
    # The host is named so that one server's token is never sent to another.
    host = urlsplit(api_url()).netloc.removeprefix("api.")
    if gh := shutil.which("gh"):
        with suppress(OSError, subprocess.SubprocessError):
            done = subprocess.run([gh, "auth", "token", "--hostname", host], capture_output=True, timeout=30)
            if done.returncode == 0:
                return done.stdout.decode(errors="replace").strip() or None
    return None


def connect(repository: str, *, anonymous: bool = False, waiting: Callable[[float], None] | None = None) -> GitHub:
    """Returns a client for a repository, having checked that the user can see it.

    With `anonymous`, a public repository needs no token.
    """
    token = user_token()
    github = GitHub(repository, token, _LONGEST_WAIT if waiting else 10, waiting)
    if not (token or anonymous):
        raise InputError(Problem("this needs a GitHub token, and there is none", HOW_TO_LOG_IN))
    try:
        name = github.about["full_name"]
    except RefusedError as error:
        if error.status == 401:
            raise InputError(
                Problem("GitHub does not accept your token, which may have expired", HOW_TO_LOG_IN)
            ) from None
        if error.status != 404:
            raise
        private = "your account and token need access to it." if token else f"you need a token. {HOW_TO_LOG_IN}"
        message = f"GitHub has no repository {github.repository} that you can see"
        raise InputError(Problem(message, f"Check the spelling. If it is private, {private}")) from None
    except ServiceError as error:
        if token or "rate limit" not in str(error):
            raise
        raise ServiceError(f"{error}. With `gh auth login`, or a token in GH_TOKEN, the limit is far higher.") from None
    # It may have been renamed, or typed in other letter case.
    return github if name == github.repository else connect(name, anonymous=anonymous, waiting=waiting)
