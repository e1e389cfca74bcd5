"""The judges that a benchmark's settings name. In an open version, one can be mended until it has given a verdict."""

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
from proofboard.observers.chat import ChatObserver, read_prompts
from proofboard.observers.chat.wording import Prompts
from proofboard.observers.contract import Observer
from proofboard.observers.lexical.judge import LexicalJudge
from proofboard.observers.store import Store
from proofboard.problems import InputError


def judges_of(benchmark: Benchmark) -> tuple[Observer, ...]:
    prompts = read_prompts(benchmark.folder)
    judges = tuple(
        ChatObserver(judge, prompts, benchmark.documents)
        if isinstance(judge, ChatJudgeSettings)
        else LexicalJudge(benchmark.documents)
        for judge in benchmark.settings.judges
    )
    if (frozen := benchmark.frozen) and (mended := _mended(frozen, benchmark.settings)):
        results = benchmark.folder.parents[2] / "results"
        judged = any(_has_judged(old, benchmark, prompts, Store(results, keep=False)) for old in mended)
        if judged or _ranked_by_others(results / benchmark.name / benchmark.version / STANDINGS, judges):
            raise InputError(judge_changed(benchmark, frozen))
    return judges


def freeze_mended(version: Path) -> bool:
    """Puts mended judges into frozen.json, before they are asked. Returns whether there were any."""
    # What is wrong with a version is said by the command that reads it.
    with suppress(InputError):
        frozen = Frozen.read(version)
        if frozen and _mended(frozen, YamlFile.read(version / SETTINGS).parse(BenchmarkSettings)):
            judges_of(benchmark := Benchmark.read(version))
            settings = frozen.settings | {"judges": frozen_judges(benchmark.settings)}
            frozen.model_copy(update={"settings": settings}).write(version)
            return True
    return False


def _mended(frozen: Frozen, settings: BenchmarkSettings) -> list[dict[str, Any]]:
    """The judges that have changed, as they were. Any other change to the panel is refused with the other settings."""
    was, now = frozen.settings.get("judges", []), frozen_judges(settings)
    if frozen.closing or [judge["kind"] for judge in was] != [judge["kind"] for judge in now]:
        return []
    return [old for old, new in zip(was, now, strict=True) if old != new]


def _ranked_by_others(standings: Path, judges: Sequence[Observer]) -> bool:
    """A workflow asks a mended judge and cannot commit frozen.json, but its signatures name the judge."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        text = standings.read_text("utf-8")
        if any(listed["status"] == "ranked" for listed in json.loads(text)["listed"]):
            return any(judge.model and judge.identity not in text for judge in judges)
    return False


def _has_judged(old: dict[str, Any], benchmark: Benchmark, prompts: Prompts, store: Store) -> bool:
    if benchmark.seal:
        # Its verdicts are encrypted, and only the names of the models that have answered are not.
        return old["model"] in store.models
    # frozen.json does not say whether a temperature of 0 was written out, which gives other keys.
    variants = [ChatModel.model_construct(**each) for each in (old, {"temperature": 0.0} | old)]
    recipes = {recipe for each in variants for recipe in ChatObserver(each, prompts, {}).recipes}
    return any(row["observer"] in recipes for row in store.rows())
