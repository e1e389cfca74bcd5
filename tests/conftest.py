import os
import shutil
import socket
from pathlib import Path

import pytest

from boards import Board
from firefox import Firefox
from hub import hub  # noqa: F401 - a fixture
from model_server import model  # noqa: F401 - a fixture
from web import web  # noqa: F401 - a fixture

# As the command line does for itself, but before any test loads NumPy. Its threads would fight those of other workers.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# Hundreds of tests start the product anew, and each would compile it again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

IN_CI = bool(os.environ.get("CI"))
SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"


def pytest_itemcollected(item):
    if {"averitec_data", "drbench_data", "realsumm", "published"} & set(item.fixturenames):
        item.add_marker("data")
    if "browser" in item.fixturenames or item.get_closest_marker("data"):
        item.add_marker("slow")


def require(present, what):
    """A user's machine may lack it. CI may not."""
    if not present:
        (pytest.fail if IN_CI else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="session", autouse=True)
def _apart(tmp_path_factory):
    """No test reaches GitHub, the Wayback Machine, or the tokens, keys, cache and git settings of whoever runs it."""
    own = tmp_path_factory.mktemp("user")
    (own / "gitconfig").write_text("[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n")
    # A port that is bound and not listened on refuses every connection, and nothing else can take it.
    with socket.socket() as closed, pytest.MonkeyPatch.context() as patch:
        closed.bind(("127.0.0.1", 0))
        for name in [name for name in os.environ if name.startswith(("GITHUB_", "GH_", "GIT_", "PROOFBOARD_"))]:
            patch.delenv(name)
        # The product keeps some things out of a log there. A test of that sets it again.
        patch.delenv("CI", raising=False)
        for name in ("GITHUB_API_URL", "GITHUB_SERVER_URL", "PROOFBOARD_LINKS_WAYBACK"):
            patch.setenv(name, f"http://127.0.0.1:{closed.getsockname()[1]}")
        for name in ("PROOFBOARD_KEYS", "PROOFBOARD_CACHE", "GH_CONFIG_DIR"):
            patch.setenv(name, str(own / name.lower()))
        patch.setenv("GIT_CONFIG_GLOBAL", str(own / "gitconfig"))
        # What a test patches or counts in this process, a worker would not see. tests/test_workers.py has them.
        patch.setenv("PROOFBOARD_WORKERS", "1")
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        patch.setenv("GIT_TERMINAL_PROMPT", "0")
        yield


@pytest.fixture
def board(tmp_path):
    return Board(tmp_path / "board")


@pytest.fixture(scope="session")
def wordnet():
    from nltk.corpus import wordnet

    try:
        wordnet.ensure_loaded()
    except LookupError:
        require(False, "WordNet: python -m nltk.downloader wordnet")


@pytest.fixture(scope="session")
def averitec_data():
    require((SHARED / "averitec").is_dir(), "AVeriTeC's development set and published predictions, in ../shared/data")
    return SHARED / "averitec"


@pytest.fixture(scope="session")
def published():
    require((SHARED / "hotpotqa").is_dir(), "published benchmarks and systems' output, in ../shared/data")
    return SHARED


@pytest.fixture(scope="session")
def drbench_data():
    """Its URLs are only ever listed."""
    require((SHARED / "drbench").is_dir(), "DeepResearch Bench's reports, in ../shared/data")
    return SHARED / "drbench"


@pytest.fixture(scope="session")
def browser():
    """Chromium or, with TEST_BROWSER=firefox, Firefox."""
    from playwright.sync_api import sync_playwright

    is_firefox = os.environ.get("TEST_BROWSER") == "firefox"
    names = (
        ["firefox-esr", "firefox"]
        if is_firefox
        else [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    )
    path = next(filter(None, map(shutil.which, names)), None)
    require(path, "Firefox on PATH" if is_firefox else "Chromium on PATH, or its path in CHROMIUM")
    with sync_playwright() as playwright:
        yield Firefox(playwright, path) if is_firefox else playwright.chromium.launch(executable_path=path)
