"""Relates an entry's declared base model and knowledge cutoff to a benchmark's probes, judges and items."""

from collections.abc import Iterable, Mapping

from proofboard.board.benchmark import Benchmark
from proofboard.files.names import model_family, model_key
from proofboard.language import tr
from proofboard.score.entries import Entry


def _base_model(entry: Entry) -> str:
    return model_key(entry.submission.base_model or "") if entry.submission else ""


def probe_of(entry: Entry, probes: Iterable[str]) -> str | None:
    """The name of the probe that was made with the entry's own base model, if there is one."""
    model = _base_model(entry)
    if not model:
        return None
    return next((probe for probe in probes if model_key(probe) == model), None)


def kinship(entry: Entry, judges: Mapping[str, str | None]) -> list[str]:
    """A phrase for each judge whose model is the entry's base model or of its family, and so may favour it."""
    model = _base_model(entry)
    if not model:
        return []
    keys = {name: model_key(judge_model) for name, judge_model in judges.items() if judge_model}
    phrases = []
    for name, key in keys.items():
        if key == model:
            phrases.append(tr("same model as the judge {name}", name=name))
        elif model_family(key) == model_family(model):
            phrases.append(tr("same family as the judge {name}", name=name))
    return phrases


def before_cutoff(entry: Entry, benchmark: Benchmark) -> int | None:
    """How many items were published before the entry's knowledge cutoff; None if that cannot be known."""
    cutoff = entry.submission.knowledge_cutoff if entry.submission else None
    days = [item.published for item in benchmark.items.values() if item.published]
    return sum(day < cutoff for day in days) if cutoff and days else None
