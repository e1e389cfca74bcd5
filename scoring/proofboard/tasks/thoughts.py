"""Takes the thoughts, such as `<think>...</think>`, out of a reasoning model's output, and leaves its answer."""

import re

_NAMES = "think|thinking|thought|thoughts|seed:think"
_TAG = re.compile(
    rf"(?P<open><(?:{_NAMES})>|\[THINK\]|◁think▷|<\|begin_of_thought\|>|<\|channel\|>analysis<\|message\|>)"
    rf"|</(?:{_NAMES})>|\[/THINK\]|◁/think▷|<\|end_of_thought\|>|<\|channel\|>final<\|message\|>",
    re.IGNORECASE,
)


def ends_of_thought(text: str) -> list[int]:
    """The position in the text after each tag that closes a thought."""
    return [tag.end() for tag in _TAG.finditer(text) if not tag["open"]]


def without_thoughts(text: str) -> str:
    """The text without its thoughts.

    A thought that is never closed runs to the end, and one that is never opened was opened by the prompt. A tag in the
    middle of a line that is never closed is only a mention of that tag.
    """
    if "<" not in text and "[" not in text and "◁" not in text:
        return text
    if not (tags := list(_TAG.finditer(text))):
        return text
    kept: list[str] = []
    start, opened = 0, None
    for tag in tags:
        if tag["open"]:
            if opened is None:
                opened = tag.start()
            continue
        if opened is None:
            kept.clear()
        else:
            kept.append(text[start:opened])
        start, opened = tag.end(), None
    is_unfinished = opened is not None and not text[start:opened].rpartition("\n")[2].strip()
    return "".join([*kept, text[start:opened] if is_unfinished else text[start:]]).strip()
