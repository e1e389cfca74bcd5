"""Makes the judges that a benchmark's settings name.

In an open version, a judge's settings can be mended until it has given a verdict.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from proofboard.board.benchmark import SETTINGS, Benchmark
from proofboard.board.freezing import frozen_judges, judge_changed
from proofboard.board.frozen import STANDINGS, Frozen
from proofboard.board.service_settings import ChatJudgeSettings, ChatModel
from proofboard.board.settings import BenchmarkSettings
from proofboard.files.yaml_file import YamlFile
from proofboard.observers.chat.observer import ChatObserver
from proofboard.observers.chat.wording import Prompts, read_prompts
from proofboard.observers.contract import Observer
from proofboard.observers.lexical.judge import LexicalJudge
from proofboard.observers.store import Store
from proofboard.problems import InputError


def judges_of(benchmark: Benchmark) -> tuple[Observer, ...]:
    """Makes an observer of each judge. Refuses a judge that has changed after it gave a verdict in this version."""
    prompts = read_prompts(benchmark.folder)
    judges = tuple(
        ChatObserver(judge, prompts, benchmark.documents)
        if isinstance(judge, ChatJudgeSettings)
        else LexicalJudge(benchmark.documents)
        for judge in benchmark.settings.judges
    )
    frozen = benchmark.frozen
    if frozen and (changed := _changed_judges(frozen, benchmark.settings)):
        results = benchmark.folder.parents[2] / "results"
        judged = any(_has_judged(old, benchmark, prompts, Store(results, keep=False)) for old in changed)
        if judged or _ranked_by_other_judges(results / benchmark.name / benchmark.version / STANDINGS, judges):
            raise InputError(judge_changed(benchmark, frozen))
    return judges


def freeze_mended(version: Path) -> bool:
    """Puts mended judges into frozen.json, before they are asked. Returns whether there were any."""
    # What is wrong with a version is said by the command that reads it.
    with suppress(InputError):
        frozen = Frozen.read(version)
        if frozen and _changed_judges(frozen, YamlFile.read(version / SETTINGS).parse(BenchmarkSettings)):
            benchmark = Benchmark.read(version)
            judges_of(benchmark)  # Raises if a changed judge has given a verdict.
            settings = frozen.settings | {"judges": frozen_judges(benchmark.settings)}
            frozen.model_copy(update={"settings": settings}).write(version)
            return True
    return False


def _changed_judges(frozen: Frozen, settings: BenchmarkSettings) -> list[dict[str, Any]]:
    """Lists the frozen settings of the judges that have changed since the version opened.

    Any other change to the panel, and any change in a closed version, is refused with the other settings.
    """
    was, now = frozen.settings.get("judges", []), frozen_judges(settings)
    if frozen.closing or [judge["kind"] for judge in was] != [judge["kind"] for judge in now]:
        return []
    return [old for old, new in zip(was, now, strict=True) if old != new]


def _ranked_by_other_judges(standings: Path, judges: Sequence[Observer]) -> bool:
    """Whether the stored standings rank an entry, and do not name one of these chat judges.

    A workflow asks a mended judge and cannot commit frozen.json, but its signatures name the judge.
    """
    with suppress(OSError, ValueError, KeyError, TypeError):
        text = standings.read_text("utf-8")
        if any(listed["status"] == "ranked" for listed in json.loads(text)["listed"]):
            return any(judge.model and judge.identity not in text for judge in judges)
    return False


def _has_judged(old: dict[str, Any], benchmark: Benchmark, prompts: Prompts, store: Store) -> bool:
    """Whether the store holds a verdict by the judge with the settings `old`."""
    if benchmark.seal:
        # Its verdicts are encrypted, and only the names of the models that have answered are not.
        return old["model"] in store.models
    # frozen.json does not say whether a temperature of 0 was written out, which gives other keys.
    variants = [ChatModel.model_construct(**each) for each in (old, {"temperature": 0.0} | old)]
    recipes = {recipe for each in variants for recipe in ChatObserver(each, prompts, {}).recipes}
    return any(row["observer"] in recipes for row in store.rows())
