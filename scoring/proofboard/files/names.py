"""Checks and makes the names that become folders and URLs: those of benchmarks, versions, entries and probes."""

import re
import unicodedata

from proofboard.files import limits
from proofboard.files.fields import normalized
from proofboard.problems import InputError, Problem, quoted

_NAME = re.compile(r"[A-Za-z0-9]+([._+-]{1,2}[A-Za-z0-9]+)*")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)

NAME_RULE = (
    f"Use up to {limits.NAME_CHARACTERS} ASCII letters and digits, joined by - _ + or a dot, "
    "and not the name of a Windows device, such as con."
)


def is_name(text: str) -> bool:
    """Whether the text is one folder, and the same one, on every system and in a URL."""
    return (
        len(text) <= limits.NAME_CHARACTERS
        and ".." not in text
        and bool(_NAME.fullmatch(text))
        and not _WINDOWS_DEVICE.fullmatch(text)
    )


def checked_name(text: str, what: str) -> str:
    """Returns the text if it can be a name, and refuses it if not. `what` is a phrase such as "a version"."""
    if not is_name(text):
        raise InputError(Problem(f"{quoted(text)} cannot be the name of {what}", NAME_RULE))
    return text


def slug(text: str) -> str:
    """Makes "BM25 reader (v2)" into bm25-reader-v2. The result may be no name, as for text that is all Chinese."""
    letters = normalized("NFKD", text).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall(r"[a-z0-9]+(?:\.[a-z0-9]+)*", letters))


def entry_slug(name: str) -> str:
    """The slug of a system's name, with a word for each symbol that can be all that tells two systems apart.

    "Command R+" is command-r-plus.
    """

    def spell_out(letter: str) -> str:
        is_symbol = letter in "#*&'′!?%@" or unicodedata.category(letter).startswith("S")
        return f" {unicodedata.name(letter, 'x').split()[0]} " if is_symbol else letter

    # Between two words, as in "BM25 + reader" or "Q&A", a symbol only joins them.
    return slug(re.sub(r"(?<=\w)[^\w\s]++(?!\w)", lambda match: "".join(map(spell_out, match[0])), name))


def model_key(model: str) -> str:
    """A key that "meta-llama/Llama-3.1-8B" and "llama 3.1 8b" share, so that an entry finds its model's probe."""
    return slug(model.rpartition("/")[2])


def model_family(model: str) -> str:
    """The first word of a model's name: "qwen" for Qwen2.5-7B, and "llama" for Meta-Llama-3-8B."""
    key = model_key(model).removeprefix("meta-")
    word = re.match("[a-z]+", key)
    return word[0] if word else key
