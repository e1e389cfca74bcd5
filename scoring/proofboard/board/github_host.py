"""Says which GitHub server this machine speaks to, and whether an address is on it.

github/client.py makes the calls.
"""

import os
import re
from urllib.parse import urlsplit

ADDRESS = re.compile(r"(?:[a-z+]+://(?:[^/]*@)?|[^/@:]+@)(?P<host>[^/:@]+)(?::\d+(?=/))?[/:](?P<path>.*)", re.I)
"""A repository's address as git and browsers take it, with any user and password."""


def api_url() -> str:
    return (os.environ.get("GITHUB_API_URL") or "https://api.github.com").rstrip("/")


def foreign_host(address: str) -> str | None:
    """The host of an address, if that is neither github.com nor the server that GITHUB_API_URL names."""
    ours = "github.com", "www.github.com", "ssh.github.com", (urlsplit(api_url()).hostname or "").removeprefix("api.")
    match = ADDRESS.fullmatch(address.strip())
    return match["host"] if match and match["host"].lower() not in ours else None
