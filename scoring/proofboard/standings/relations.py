"""What an entry's declared model means on a benchmark."""

from collections.abc import Iterable, Mapping

from proofboard.board.benchmark import Benchmark
from proofboard.files.names import model_family, model_key
from proofboard.language import tr
from proofboard.score.entries import Entry


def _model(entry: Entry) -> str:
    return model_key(entry.submission.base_model or "") if entry.submission else ""


def probe_of(entry: Entry, probes: Iterable[str]) -> str | None:
    """The probe of the entry's own base model."""
    return next((probe for probe in probes if model_key(probe) == _model(entry) != ""), None)


def kinship(entry: Entry, judges: Mapping[str, str | None]) -> list[str]:
    """How the entry's base model is related to each judge's, which may then favour it."""
    model, keys = _model(entry), {name: model_key(model) for name, model in judges.items() if model}
    return [
        tr("same model as the judge {name}", name=name)
        if key == model
        else tr("same family as the judge {name}", name=name)
        for name, key in keys.items()
        if model and (key == model or model_family(key) == model_family(model))
    ]


def before_cutoff(entry: Entry, benchmark: Benchmark) -> int | None:
    """How many items were published before the entry's knowledge cutoff; None if that cannot be known."""
    cutoff = entry.submission and entry.submission.knowledge_cutoff
    days = [item.published for item in benchmark.items.values() if item.published]
    return sum(day < cutoff for day in days) if cutoff and days else None
