"""Measures how near an answer is to an image, by a CLIP model that runs here, through fastembed."""

import re
import textwrap
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from proofboard.observers.contract import Observer, Replies
from proofboard.observers.similarity.embedding_local import REQUIREMENT
from proofboard.problems import InputError, Problem, ServiceError, python_command, quoted, suggestion
from proofboard.queries import ClipQuery, Observation, Query
from proofboard.reviews.images import Images
from proofboard.source_code import code_digest

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n")
_PIECE_LENGTH = 250
"""The most characters that are embedded at once, since CLIP reads only 77 tokens."""
_HOW_TO_DO_WITHOUT = "To do without CLIP, set options: {mix: {correctness: 0.5, visual: 0.5, clip: 0}}"


class Clip(Observer):
    name = "CLIP"
    identity = f"clip.{code_digest(['reviews/clip.py', 'reviews/images.py'])}"

    def __init__(self, images: Images) -> None:
        self._images = images
        # A failure is kept too, so that a hub which is down is waited for once.
        self._models = lru_cache(maxsize=None)(_load)
        self._image_vector = lru_cache(maxsize=256)(self._embed_image)

    def observe(self, queries: Iterable[Query]) -> Replies:
        for query in queries:
            assert isinstance(query, ClipQuery)
            models = self._models(query.image_model, query.text_model)
            if isinstance(models, ServiceError):
                yield query, models
            else:
                yield query, self._similarity(query, *models)

    def _embed_image(self, model: Any, checksum: str) -> NDArray[np.float64]:
        return _unit_vector(model, self._images.image(checksum))

    def _similarity(self, query: ClipQuery, of_images: Any, of_texts: Any) -> Observation:
        """The mean cosine of each image with each sentence."""
        images = np.array([self._image_vector(of_images, checksum) for checksum in query.images])
        pieces = [
            piece for sentence in _SENTENCE_END.split(query.text) for piece in textwrap.wrap(sentence, _PIECE_LENGTH)
        ]
        texts = np.array([_unit_vector(of_texts, piece) for piece in pieces or [query.text]])
        if images.shape[1] != texts.shape[1]:
            message = f"{quoted(query.image_model)} and {quoted(query.text_model)} are not two halves of one model"
            raise InputError(Problem(message, "Set options.clip_image and options.clip_text to a pair."))
        return Observation(round(float((images @ texts.T).mean()), 6))


def _unit_vector(model: Any, content: object) -> NDArray[np.float64]:
    # One at a time: in a batch, a vector's last digits depend on the others.
    vector = np.asarray(next(iter(model.embed([content]))), dtype=np.float64)
    return vector / (float(np.linalg.norm(vector)) or 1)


def _load(image_model: str, text_model: str) -> tuple[Any, Any] | ServiceError:
    try:
        from fastembed import ImageEmbedding, TextEmbedding
    except ImportError:
        command = python_command("-m", "pip", "install", REQUIREMENT)
        raise InputError(
            Problem("CLIP needs fastembed, which is not installed", f"Run: {command}. {_HOW_TO_DO_WITHOUT}")
        ) from None
    for kind, name in ((ImageEmbedding, image_model), (TextEmbedding, text_model)):
        known = [each["model"] for each in kind.list_supported_models()]
        if name.lower() not in map(str.lower, known):
            raise InputError(Problem(f"fastembed has no such model as {quoted(name)}", suggestion(name, known)))
    try:
        return ImageEmbedding(image_model, cuda=False), TextEmbedding(text_model, cuda=False)
    except Exception as error:
        message = f"the model could not be downloaded or loaded, with {type(error).__name__}"
        return ServiceError(f"{message}. {_HOW_TO_DO_WITHOUT}")
