"""The observer behind a similarity's name."""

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
    if not name.startswith(EMBEDDING):
        return MeteorSufficiency(name)
    model = name.removeprefix(EMBEDDING)
    service = settings.embeddings.get(model)
    return EndpointEmbedding(model, service) if service else LocalEmbedding(model)


def unused_endpoints(benchmark: Benchmark, similarities: Iterable[str]) -> Iterator[Problem]:
    """A slip in a name under `embeddings` would otherwise run a local model in the endpoint's place."""
    models = [name.removeprefix(EMBEDDING) for name in similarities if name.startswith(EMBEDDING)]
    for model in benchmark.settings.embeddings:
        if model not in models:
            fix = (
                suggestion(model, models) if models else f"Name it in a similarity, as {EMBEDDING}MODEL, or remove it."
            )
            yield benchmark.file.problem(("embeddings", model), f"no similarity uses the model {quoted(model)}", fix)
