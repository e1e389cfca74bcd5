"""A command or an option that is named in a sentence exists: in the manual, on the site, and in messages."""

import re
import shlex

import pytest
import typer.main

from manual.commands import commands
from proofboard.cli import app
from tests.manual.markup import PAGES, ROOT, inline

OF_OTHER_PROGRAMS = {"local-judge", "statistics", "speed"}
"""The pages on which an option that stands alone may be a server's or a study's."""


def fault(mention):
    """A mention may leave out what the command needs, but may give nothing that it does not take."""
    command, words = typer.main.get_command(app), [word for word in shlex.split(mention) if word not in ("…", "...")]
    context = command.context_class(command, help_option_names=["--help"])
    while True:
        takes_value = {name for each in command.params if not getattr(each, "is_flag", True) for name in each.opts}
        try:
            *_, words, _ = command.make_parser(context).parse_args(words + ["VALUE"] * any({*words[-1:]} & takes_value))
        except Exception as error:
            return error.format_message()
        if not words:
            return None
        if not hasattr(command, "get_command") or not (command := command.get_command(context, words[0])):
            return f"does not take {words[0]}"
        context, words = command.context_class(command, parent=context), words[1:]


def faults(mentions):
    return {mention: found for mention in mentions if (found := fault(mention.removeprefix("proofboard ")))}


def test_a_wrong_mention_is_found():
    wrong = ["scores", "score --cheap", "version freeze b@v1", "standings b c", "-C DIR github setup --force"]
    assert list(faults([*wrong, "score --max-usd", "-C DIR …", "version", "import table --help"])) == wrong


@pytest.mark.parametrize("page", PAGES)
def test_the_manual_names_real_commands(page):
    spans = [span.content for span in inline(page, "code_inline")]
    first_words = "|".join({words.split()[0] for words in commands()})
    assert faults(span for span in spans if re.match(rf"proofboard |({first_words}) [^:]+$", span)) == {}


@pytest.mark.parametrize("page", sorted(PAGES.keys() - OF_OTHER_PROGRAMS))
def test_the_manual_names_real_options(page):
    known = {name for each in commands().values() for one in each.params for name in [*one.opts, *one.secondary_opts]}
    options = {span.content.split()[0] for span in inline(page, "code_inline") if span.content.startswith("--")}
    assert options - known - {"--help"} == set()


def test_messages_and_templates_name_real_commands():
    paths = [path for pattern in ("scoring/**/*.py", "templates/**/*.*") for path in ROOT.glob(pattern)]
    mentions = {found for path in paths for found in re.findall(r"`(proofboard [^`\n]+)`", path.read_text("utf-8"))}
    # A value that is filled in at run time stands for one word, unless it is the command itself.
    filled = {re.sub(r"\{+[^{}]*\}+", "VALUE", mention) for mention in mentions}
    assert len(filled) > 30
    assert (
        faults(each for each in filled if not re.match(r"proofboard (version |import )?(VALUE|\.\.\.|\{)", each)) == {}
    )
