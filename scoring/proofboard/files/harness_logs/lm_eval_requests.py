"""Reads one row of an lm-eval log: what its requests asked of the model, and what the model gave.

A row does not say its task's `output_type`, so the form of its responses tells. The question comes from the task's
document, because a prompt also holds examples and a chat template, which differ from model to model.
"""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from os.path import commonprefix
from typing import Any

from proofboard.files.fields import as_text
from proofboard.files.harness_logs.log import LETTERS
from proofboard.files.records import Record

ANOTHER_TEXT = "[not the target]"
"""Stands for the output where a log says only that the model would not have written the target."""

_QUESTION_NAMES = ("question", "problem", "query", "goal", "question_stem", "input", "prompt", "sentence")
_CONTEXT_NAMES = ("passage", "context", "article", "premise", "support", "story")
_GOLD_NAME = re.compile(r"answer|label|target|solution|gold|correct|output|reference")
_CHOICE_NAME = re.compile(r"choice\d|option_?[a-j]|[a-e]")
_SHORTEST_PART = 12


@dataclass(frozen=True, kw_only=True)
class Requests:
    """What was asked about one document, and the model's output in each repeat."""

    question: str = ""
    context: str = ""
    choices: tuple[str, ...] = ()
    shows_choices: bool = True
    outputs: Sequence[str] = ()
    pick: int | None = None
    """The position of the likeliest choice, if choices were ranked."""
    normalised_output: str = ""
    acc: float | None = None
    """Whether the harness holds that choice to be right."""
    implied_target: list[int] | None = None
    """The position of the right choice, where the row's target does not name it."""
    only_tests_target: bool = False
    is_perplexity: bool = False


def read_requests(row: Record) -> Requests:
    """Reads a row of any output type."""
    document = {key.casefold(): value for key, value in row["doc"].items()}
    arguments = row["arguments"]
    if isinstance(arguments, dict):
        arguments = [list(each.values()) for each in arguments.values()]
    responses = row["resps"]
    if isinstance(responses[0][0], list):
        if len(responses) > 1:
            return _ranked_choices(document, arguments, [float(each[0][0]) for each in responses], row.get("acc"))
        prompt, continuation = arguments[0][:2]
        return _tested_target(document, prompt, continuation, is_greedy=str(responses[0][0][1]) == "True")
    if len(arguments[0]) == 1:
        return Requests(is_perplexity=True)
    prompt, choices = _prompt_text(arguments[0][0]), _listed_choices(document)
    return Requests(
        question=_question(document, prompt, choices),
        context=_context(document, prompt),
        choices=choices,
        shows_choices=all(choice in prompt for choice in choices),
        outputs=[as_text(each) for each in responses[0]],
    )


def _tested_target(document: Record, prompt: str, continuation: str, is_greedy: bool) -> Requests:
    """Reads the output type `loglikelihood`, which asks whether greedy decoding would write the target."""
    # LAMBADA's only text ends with its target.
    texts = {key: each.removesuffix(continuation) for key, each in document.items() if isinstance(each, str)}
    return Requests(
        question=_question(texts, prompt, ()),
        context=_context(texts, prompt),
        outputs=[as_text(continuation) if is_greedy else ANOTHER_TEXT],
        only_tests_target=True,
    )


def _ranked_choices(document: Record, arguments: list[Any], likelihoods: list[float], acc: Any) -> Requests:
    """Reads the output type `multiple_choice`, which has a request and a log-likelihood for each choice."""
    count = len(arguments)
    if arguments[0][0] and not arguments[-1][0]:
        # For acc_mutual_info, each choice is asked about again with no prompt.
        count //= 2
    prompts = [_prompt_text(each[0]) for each in arguments[:count]]
    endings = [each[1].removeprefix(" ") for each in arguments[:count]]
    likelihoods = [-math.inf if math.isnan(each) else each for each in likelihoods[:count]]
    pick = likelihoods.index(max(likelihoods))
    acc = None if acc is None else float(acc)
    choices, implied = tuple(map(as_text, endings)), None
    if len(set(prompts)) > 1:
        # As in WinoGrande, the choices are in the prompts and share an ending, which the row has as its target.
        shared = len(re.sub(r"\S{1,100}\Z", "", commonprefix(prompts)))  # noqa: RUF071 - these are texts
        choices = tuple(as_text(f"{prompt[shared:]} {endings[0]}") for prompt in prompts)
        endings = prompts
        implied = [pick] if acc == 1 else []
        if acc == 0 and count == 2:
            implied = [1 - pick]
    elif tuple(choice.strip("()") for choice in choices) == LETTERS[:count]:
        listed = _listed_choices(document)
        choices = listed if len(listed) == count else choices
    by_character = [each / len(text) if text else -math.inf for each, text in zip(likelihoods, endings, strict=True)]
    return Requests(
        question=_question(document, prompts[0], choices),
        context=_context(document, prompts[0]),
        choices=choices,
        outputs=[_letter(pick)],
        pick=pick,
        normalised_output=_letter(by_character.index(max(by_character))),
        acc=acc,
        implied_target=implied,
    )


def _letter(position: int) -> str:
    return LETTERS[position] if position < len(LETTERS) else ""


def _prompt_text(prompt: Any) -> str:
    """A prompt as text. For a chat API, the harness keeps it as a list that holds the JSON of the messages."""
    if isinstance(prompt, str):
        return prompt
    messages = json.loads(prompt[0]) if isinstance(prompt[0], str) else prompt
    return "\n".join(str(message["content"]) for message in messages)


def _listed_choices(document: Record) -> tuple[str, ...]:
    """The choices that a document has as a list, as ARC's object of lists, or as choice1, choice2 and so on."""
    listed = document.get("choices") or document.get("options")
    if isinstance(listed, dict):
        listed = listed.get("text", list(listed.values()))
    if not listed:
        listed = [
            each for key, each in sorted(document.items()) if _CHOICE_NAME.fullmatch(key) and isinstance(each, str)
        ]
    if isinstance(listed, list) and len(listed) > 1 and all(isinstance(each, str | int | float) for each in listed):
        return tuple(map(as_text, listed))
    return ()


def _question(document: Record, prompt: str, choices: Sequence[str]) -> str:
    """The document's field of a usual name, or else its texts that the model was shown, or else the whole prompt."""
    texts = {key: as_text(each) for key, each in document.items() if isinstance(each, str) and each.strip()}
    for name in _QUESTION_NAMES:
        if name in texts:
            return texts[name]
    shown = [
        text
        for key, text in texts.items()
        if len(text) >= _SHORTEST_PART and text in prompt and text not in choices and not _GOLD_NAME.search(key)
    ]
    return "\n".join(shown) or as_text(prompt)


def _context(document: Record, prompt: str) -> str:
    """The passage that the model was shown with a question, if the document has one."""
    if document.keys().isdisjoint(_QUESTION_NAMES):
        return ""
    passages = (as_text(document[name]) for name in _CONTEXT_NAMES if isinstance(document.get(name), str))
    return next((passage for passage in passages if passage and passage in prompt), "")
