"""An embedding model's files on Hugging Face, and how they say that its tokens are pooled."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from proofboard.problems import InputError, Problem, quoted, some

REPOSITORY = r"\w[\w.-]*/\w[\w.-]*"
WEIGHTS = "onnx/model.onnx"
"""By convention in full precision, where the files beside it are quantised."""

_SETTINGS = ["config.json", "modules.json", "*Pooling/config.json"]
_TOKENISER = ["tokenizer.json", "tokenizer_config.json", "special_tokens_map.json"]
# From sentence-transformers' names, old and new, to fastembed's.
_POOLINGS = {"mean_tokens": "MEAN", "mean": "MEAN", "cls_token": "CLS", "cls": "CLS", "lasttoken": "LAST_TOKEN"}


@dataclass(frozen=True)
class HubModel:
    name: str
    """With the commit that was fetched."""
    folder: Path
    pooling: str
    dimensions: int

    @classmethod
    def fetch(cls, model: str) -> "HubModel":
        """From OWNER/NAME or OWNER/NAME@REVISION. The weights come last, so that a refusal costs no long download."""
        from huggingface_hub import snapshot_download
        from huggingface_hub.errors import RepositoryNotFoundError
        from huggingface_hub.utils.tqdm import disable_progress_bars, enable_progress_bars

        # The hub draws a bar even for files that it has. Only the first download of the weights is worth one.
        disable_progress_bars()
        repository, _, revision = model.partition("@")
        folder = stating = Path(snapshot_download(repository, revision=revision or None, allow_patterns=_SETTINGS))
        if not (folder / "modules.json").exists():
            # An export to ONNX leaves the pooling out, but names the model that it was made from.
            source = str(_read(folder / "config.json", {}).get("_name_or_path"))
            if re.fullmatch(REPOSITORY, source):
                with suppress(RepositoryNotFoundError):
                    stating = Path(snapshot_download(source, allow_patterns=_SETTINGS))
        pooling, dimensions = _pooling(model, stating)
        if not (folder / WEIGHTS).exists():
            enable_progress_bars()
        # The star takes in the second file of a model too large for one.
        snapshot_download(repository, revision=revision or None, allow_patterns=[*_TOKENISER, f"{WEIGHTS}*"])
        if not (folder / WEIGHTS).exists():
            raise _refusal(model, f"has no {WEIGHTS}")
        return cls(f"{repository}@{folder.name}", folder, pooling, dimensions)


def _pooling(model: str, folder: Path) -> tuple[str, int]:
    """A wrong guess would give plausible scores, so whatever is not plainly stated is refused."""
    steps = {step["type"].rpartition(".")[2]: step["path"] for step in _read(folder / "modules.json", [])}
    if others := sorted(steps.keys() - {"Transformer", "Pooling", "Normalize"}):
        raise _refusal(model, f"has steps that cannot be run here: {some(others)}")
    stated = _read(folder / steps["Pooling"] / "config.json", {}) if "Pooling" in steps else {}
    modes = stated.get("pooling_mode") or [
        key.removeprefix("pooling_mode_") for key, on in stated.items() if key.startswith("pooling_mode_") and on
    ]
    modes = [modes] if isinstance(modes, str) else modes
    if not modes:
        raise _refusal(model, "does not state its pooling")
    if len(modes) > 1 or modes[0] not in _POOLINGS:
        raise _refusal(model, f"has a pooling that cannot be run here: {some(modes)}")
    return _POOLINGS[modes[0]], stated.get("embedding_dimension") or stated["word_embedding_dimension"]


def _read(path: Path, absent: Any) -> Any:
    return json.loads(path.read_bytes()) if path.exists() else absent


def _refusal(model: str, fault: str) -> InputError:
    fix = "Choose another model, or serve this one and give its endpoint under embeddings."
    return InputError(Problem(f"the embedding model {quoted(model)} {fault}", fix))
