"""Measures sufficiency with an embedding model that runs here, through fastembed.

A model that fastembed does not know is fetched from Hugging Face, whose files say how its tokens are pooled.
"""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from proofboard.board.similarity import EMBEDDING
from proofboard.observers.contract import Observer, Replies
from proofboard.observers.similarity.embedding import SOURCES, cosine_sufficiency, texts_of
from proofboard.problems import InputError, Problem, ReplyError, ServiceError, python_command, quoted, some
from proofboard.queries import Observation, Query
from proofboard.source_code import code_digest

if TYPE_CHECKING:
    from fastembed import TextEmbedding
    from numpy.typing import ArrayLike

_CODE = code_digest([*SOURCES, "observers/similarity/embedding_local.py"])

REQUIREMENT = "fastembed>=0.10"
_REMEMBERED_TEXTS = 20_000
"""How many vectors are cached: enough for a benchmark's gold to outlast one entry's pieces."""

_REPOSITORY = r"\w[\w.-]*/\w[\w.-]*"
_WEIGHTS = "onnx/model.onnx"
"""The file of weights that is run. By convention it is in full precision, where those beside it are quantised."""

_SETTINGS = ["config.json", "modules.json", "*Pooling/config.json"]
_TOKENISER = ["tokenizer.json", "tokenizer_config.json", "special_tokens_map.json"]
# From sentence-transformers' names, old and new, to fastembed's.
_POOLINGS = {"mean_tokens": "MEAN", "mean": "MEAN", "cls_token": "CLS", "cls": "CLS", "lasttoken": "LAST_TOKEN"}


class LocalEmbedding(Observer):
    uses_every_core = True

    def __init__(self, model: str) -> None:
        # The model that answered is remembered by this name, and an endpoint would call the same one otherwise.
        self.name = f"{EMBEDDING}{model} (local)"
        # fastembed's version is left out: a machine without it must find the observations that another has stored.
        self.identity = f"{EMBEDDING}{model}.local.{_CODE}"
        self._model = model

    def observe(self, queries: Iterable[Query]) -> Replies:
        for query in queries:
            if isinstance(self._loaded, ServiceError):
                yield query, self._loaded
            else:
                yield query, self._loaded.ask(query)

    @cached_property
    def _loaded(self) -> "_LoadedModel | ServiceError":
        """The model, or its failure to load, so that a hub which is down is waited for once and not for each entry."""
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


class _LoadedModel:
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


def _load(model: str) -> _LoadedModel:
    """Loads one of fastembed's own models, or else any ONNX model from Hugging Face."""
    if not re.fullmatch(rf"{_REPOSITORY}(@\w[\w.-]*)?", model):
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
        return _LoadedModel(TextEmbedding(model, cuda=False), model)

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
            model_file=_WEIGHTS,
            additional_files=[path.relative_to(hub.folder).as_posix() for path in hub.folder.glob(f"{_WEIGHTS}?*")],
        )
    return _LoadedModel(TextEmbedding(alias, specific_model_path=str(hub.folder), cuda=False), hub.name)


@dataclass(frozen=True)
class HubModel:
    """An embedding model's files from Hugging Face, and how they say that its tokens are pooled."""

    name: str
    """The model's name, with the commit that was fetched."""
    folder: Path
    pooling: str
    dimensions: int

    @classmethod
    def fetch(cls, model: str) -> "HubModel":
        """Downloads OWNER/NAME or OWNER/NAME@REVISION. The weights come last, so a refusal costs no long download."""
        from huggingface_hub import snapshot_download
        from huggingface_hub.errors import RepositoryNotFoundError
        from huggingface_hub.utils.tqdm import disable_progress_bars, enable_progress_bars

        # The hub draws a bar even for files that it has. Only the first download of the weights is worth one.
        disable_progress_bars()
        repository, _, revision = model.partition("@")
        folder = settings_folder = Path(
            snapshot_download(repository, revision=revision or None, allow_patterns=_SETTINGS)
        )
        if not (folder / "modules.json").exists():
            # An export to ONNX leaves the pooling out, but names the model that it was made from.
            source = str(_read_json(folder / "config.json", {}).get("_name_or_path"))
            if re.fullmatch(_REPOSITORY, source):
                with suppress(RepositoryNotFoundError):
                    settings_folder = Path(snapshot_download(source, allow_patterns=_SETTINGS))
        pooling, dimensions = _read_pooling(model, settings_folder)
        if not (folder / _WEIGHTS).exists():
            enable_progress_bars()
        # The star takes in the second file of a model too large for one.
        snapshot_download(repository, revision=revision or None, allow_patterns=[*_TOKENISER, f"{_WEIGHTS}*"])
        if not (folder / _WEIGHTS).exists():
            raise _refusal(model, f"has no {_WEIGHTS}")
        return cls(f"{repository}@{folder.name}", folder, pooling, dimensions)


def _read_pooling(model: str, folder: Path) -> tuple[str, int]:
    """Reads a model's pooling, by fastembed's name for it, and the length of its vectors.

    A wrong guess would give plausible scores, so whatever is not plainly stated is refused.
    """
    steps = {step["type"].rpartition(".")[2]: step["path"] for step in _read_json(folder / "modules.json", [])}
    if others := sorted(steps.keys() - {"Transformer", "Pooling", "Normalize"}):
        raise _refusal(model, f"has steps that cannot be run here: {some(others)}")
    stated = _read_json(folder / steps["Pooling"] / "config.json", {}) if "Pooling" in steps else {}
    modes = stated.get("pooling_mode") or [
        key.removeprefix("pooling_mode_") for key, on in stated.items() if key.startswith("pooling_mode_") and on
    ]
    if isinstance(modes, str):
        modes = [modes]
    if not modes:
        raise _refusal(model, "does not state its pooling")
    if len(modes) > 1 or modes[0] not in _POOLINGS:
        raise _refusal(model, f"has a pooling that cannot be run here: {some(modes)}")
    return _POOLINGS[modes[0]], stated.get("embedding_dimension") or stated["word_embedding_dimension"]


def _read_json(path: Path, absent: Any) -> Any:
    return json.loads(path.read_bytes()) if path.exists() else absent


def _refusal(model: str, fault: str) -> InputError:
    fix = "Choose another model, or serve this one and give its endpoint under embeddings."
    return InputError(Problem(f"the embedding model {quoted(model)} {fault}", fix))
