"""The generated parts of the manual are current, and leave nothing out."""

from collections import Counter

import pytest

from manual.commands import commands
from manual.pages import PART, current_pages
from manual.settings import MODELS
from proofboard.files import limits
from proofboard.tasks.registry import task_names
from tests.manual.markup import PAGES, table


def asked(writer):
    """The arguments of each part that the pages ask it for."""
    parts = [part["words"].split() for path in PAGES.values() for part in PART.finditer(path.read_text("utf-8"))]
    return [arguments for name, *arguments in parts if name == writer]


def test_the_pages_are_as_the_code_would_write_them():
    stale = [path.name for path, text in current_pages().items() if text != path.read_text("utf-8")]
    assert stale == [], "Run: make docs"


def test_each_command_is_described_once():
    first_words = sorted({words.split()[0] for words in commands()})
    assert sorted(name for names in asked("commands") for name in names) == first_words
    overview = [name.strip("` ") for _, names, _ in table("commands", "To", "Commands") for name in names.split(",")]
    assert sorted(overview) == first_words


def test_each_task_is_described_once():
    assert sorted(name for (name,) in asked("task")) == task_names()


@pytest.mark.parametrize("name", MODELS)
def test_each_setting_is_described_once(name):
    fields = list(MODELS[name].model_fields)
    listed = Counter(key for model, *keys in asked("settings") if model == name for key in keys or fields)
    assert listed == Counter(fields), "Name the key in one of the comments of docs/reference/settings.md"


def test_each_limit_is_listed():
    listed = {limit.split()[0].rstrip(",") for _, limit in table("files", "What", "Limit")}
    assert {f"{value:,}" for name, value in vars(limits).items() if name.isupper() and name != "MB"} <= listed
