"""Finds the observer for a similarity's name, such as "meteor" or "embedding:MODEL"."""

from collections.abc import Iterable, Iterator

from proofboard.board.benchmark import Benchmark
from proofboard.board.settings import BenchmarkSettings
from proofboard.board.similarity import EMBEDDING
from proofboard.observers.contract import Observer
from proofboard.observers.similarity.embedding_endpoint import EndpointEmbedding
from proofboard.observers.similarity.embedding_local import LocalEmbedding
from proofboard.observers.similarity.sufficiency import MeteorSufficiency
from proofboard.problems import Problem, quoted, suggestion


def similarity_of(name: str, settings: BenchmarkSettings) -> Observer:
    """Makes a similarity's observer. An embedding model runs locally unless the settings give it an endpoint."""
    if not name.startswith(EMBEDDING):
        return MeteorSufficiency(name)
    model = name.removeprefix(EMBEDDING)
    service = settings.embeddings.get(model)
    return EndpointEmbedding(model, service) if service else LocalEmbedding(model)


def unused_endpoints(benchmark: Benchmark, similarities: Iterable[str]) -> Iterator[Problem]:
    """Yields a problem for each model under `embeddings` that no similarity uses.

    A slip in such a name would otherwise run a local model in the endpoint's place.
    """
    models = [name.removeprefix(EMBEDDING) for name in similarities if name.startswith(EMBEDDING)]
    for model in benchmark.settings.embeddings:
        if model not in models:
            if models:
                fix = suggestion(model, models)
            else:
                fix = f"Name it in a similarity, as {EMBEDDING}MODEL, or remove it."
            yield benchmark.file.problem(("embeddings", model), f"no similarity uses the model {quoted(model)}", fix)
