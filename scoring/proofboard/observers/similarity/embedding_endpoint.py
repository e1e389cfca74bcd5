"""Measures sufficiency with embeddings that an OpenAI-compatible endpoint makes."""

from collections.abc import Iterable
from typing import Any

from proofboard.board.service_settings import Service
from proofboard.board.similarity import EMBEDDING
from proofboard.observers.contract import Observer, Replies
from proofboard.observers.endpoint import Endpoint
from proofboard.observers.similarity.embedding import cosine_sufficiency, texts_of
from proofboard.observers.usage import Usage, rough_tokens
from proofboard.problems import ReplyError
from proofboard.queries import Observation, Query

# Replies that cost money must outlive edits to this code, so their keys hold this name and not a hash of it. Change
# it only if the same vectors would get another score.
_METHOD = "45592d2854bd"

TEXTS_A_CALL = 32
"""The most texts that one call sends. Servers cap them, and a probe may give any number of pieces."""


class EndpointEmbedding(Observer):
    free = False

    def __init__(self, model: str, service: Service) -> None:
        self.name = EMBEDDING + model
        self.identity = f"{self.name}.endpoint.{_METHOD}"
        self._model, self._price, self._endpoint = model, service.price, Endpoint(service)

    def estimate(self, query: Query) -> Usage:
        return sum(map(self._estimate, _texts_by_call(query)), Usage())

    @property
    def used(self) -> Usage:
        return self._endpoint.used

    def observe(self, queries: Iterable[Query]) -> Replies:
        return self._endpoint.run_concurrently(queries, self._ask)

    def _estimate(self, texts: list[str]) -> Usage:
        return Usage.of_call(self._price, sum(map(rough_tokens, texts)))

    def _ask(self, query: Query) -> Observation:
        # Gold is sent again with each query. Vectors kept from an earlier call could be another model's, if the
        # server has changed meanwhile, and the cost would depend on the order.
        vectors: dict[str, list[float]] = {}
        models: set[str] = set()
        for texts in _texts_by_call(query):
            body = {"model": self._model, "input": texts, "encoding_format": "float"}
            reply = self._endpoint.post("/embeddings", body, self._estimate(texts))
            vectors.update(zip(texts, _read_vectors(reply.get("data"), len(texts)), strict=True))
            if isinstance(model := reply.get("model"), str):
                models.add(self._endpoint.reply_without_key(model))
        if len(models) > 1:
            raise ReplyError("the vectors come from different models")
        if len({len(vector) for vector in vectors.values()}) > 1:
            raise ReplyError("the vectors differ in length")
        return cosine_sufficiency(query, vectors, min(models, default=""))


def _texts_by_call(query: Query) -> list[list[str]]:
    texts = texts_of(query)
    return [texts[start : start + TEXTS_A_CALL] for start in range(0, len(texts), TEXTS_A_CALL)]


def _read_vectors(data: Any, count: int) -> list[list[float]]:
    """Validates a reply's `data`, and returns its vectors in the order of the texts that were sent."""
    if not (isinstance(data, list) and len(data) == count and all(isinstance(row, dict) for row in data)):
        raise ReplyError("the reply does not hold one vector for each text")
    # Gemini leaves out an index of 0, and some servers all of them.
    indices = [at if row.get("index") is None else row["index"] for at, row in enumerate(data)]
    by_index = {index: row.get("embedding") for index, row in zip(indices, data, strict=True) if type(index) is int}
    if sorted(by_index) != list(range(count)):
        raise ReplyError("the reply does not say which vector is for which text")
    vectors = [by_index[index] for index in range(count)]
    if not all(isinstance(vector, list) and {*map(type, vector)} <= {int, float} for vector in vectors):
        raise ReplyError("a vector is not a list of numbers")
    return vectors
