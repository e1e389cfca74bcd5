import os
import shutil
from pathlib import Path

import pytest

from boards import Board
from model_server import model  # noqa: F401 - a fixture

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"


def require(present, what):
    """A user's machine may lack it. CI may not."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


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
def browser():
    path = os.environ.get("CHROMIUM") or next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    require(path, "Chromium on PATH, or its path in CHROMIUM")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)
