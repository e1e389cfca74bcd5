"""Embedding similarity by a model that runs here, through fastembed."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from proofboard.board.similarity import EMBEDDING
from proofboard.observers.contract import Observer, Replies
from proofboard.observers.similarity.embedding import SOURCES, cosine_sufficiency, texts_of
from proofboard.observers.similarity.embedding_hub import REPOSITORY, WEIGHTS, HubModel
from proofboard.problems import InputError, Problem, ReplyError, ServiceError, python_command, quoted
from proofboard.queries import Observation, Query
from proofboard.source_code import code_digest

if TYPE_CHECKING:
    from fastembed import TextEmbedding
    from numpy.typing import ArrayLike

_CODE = code_digest([*SOURCES, "observers/similarity/embedding_hub.py", "observers/similarity/embedding_local.py"])

REQUIREMENT = "fastembed>=0.10"
_REMEMBERED_TEXTS = 20_000
"""Enough for a benchmark's gold to outlast one entry's pieces."""


class LocalEmbedding(Observer):
    def __init__(self, model: str) -> None:
        # The model that answered is remembered by this name, and an endpoint would call the same one otherwise.
        self.name = f"{EMBEDDING}{model} (local)"
        # Not fastembed's version: a machine without it must find the observations that another has stored.
        self.identity = f"{EMBEDDING}{model}.local.{_CODE}"
        self._model = model

    def observe(self, queries: Iterable[Query]) -> Replies:
        for query in queries:
            yield query, self._loaded if isinstance(self._loaded, ServiceError) else self._loaded.ask(query)

    @cached_property
    def _loaded(self) -> "_Loaded | ServiceError":
        """A failure is kept too, so that a hub which is down is waited for once, and not once for each entry."""
        try:
            return _load(self._model)
        except InputError:
            raise
        except Exception as error:
            # Only the kind of error: its words name this machine's folders, and a reason may be published.
            return ServiceError(
                f"the model could not be downloaded or loaded, with {type(error).__name__}: "
                "check its name, and the connection to Hugging Face"
            )


class _Loaded:
    def __init__(self, embedder: "TextEmbedding", name: str) -> None:
        self._name = name

        @lru_cache(_REMEMBERED_TEXTS)
        def vector(text: str) -> "ArrayLike":
            # One text at a time: in a batch, a vector's last digits, or with quantised weights its first ones,
            # depend on the other texts.
            return next(iter(embedder.embed([text])))

        self._vector = vector

    def ask(self, query: Query) -> Observation | ServiceError:
        try:
            return cosine_sufficiency(query, {text: self._vector(text) for text in texts_of(query)}, self._name)
        except ReplyError as error:
            return error
        except Exception as error:
            return ServiceError(f"the model failed with {type(error).__name__}")


def _load(model: str) -> _Loaded:
    if not re.fullmatch(rf"{REPOSITORY}(@\w[\w.-]*)?", model):
        message = f"the embedding model {quoted(model)} has no endpoint, and is not named as OWNER/NAME"
        raise InputError(Problem(message, "Give its endpoint under embeddings, or its name on Hugging Face."))
    try:
        from fastembed import TextEmbedding
        from fastembed.common.model_description import ModelSource, PoolingType
    except ImportError:
        command = python_command("-m", "pip", "install", REQUIREMENT)
        message = "a local embedding model needs fastembed, which is not installed"
        raise InputError(Problem(message, f"Run: {command}")) from None

    known = {each["model"].lower() for each in TextEmbedding.list_supported_models()}
    if model.lower() in known:
        return _Loaded(TextEmbedding(model, cuda=False), model)

    hub = HubModel.fetch(model)
    # fastembed's list lasts as long as the process, and takes a name once. Under a name that no user can give, this
    # model is never mistaken for one of fastembed's own.
    alias = f"proofboard:{hub.name}"
    if alias.lower() not in known:
        TextEmbedding.add_custom_model(
            alias,
            pooling=PoolingType[hub.pooling],
            normalization=False,
            sources=ModelSource(hf=model.partition("@")[0]),
            dim=hub.dimensions,
            model_file=WEIGHTS,
            additional_files=[path.relative_to(hub.folder).as_posix() for path in hub.folder.glob(f"{WEIGHTS}?*")],
        )
    return _Loaded(TextEmbedding(alias, specific_model_path=str(hub.folder), cuda=False), hub.name)
