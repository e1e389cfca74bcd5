"""`import --like`: gives a new import the settings, instructions and prompts of an earlier version."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from proofboard.board.benchmark import INSTRUCTIONS, PROBES, PROMPTS, SETTINGS
from proofboard.board.layout import Board, reference_of
from proofboard.board.seal import SEAL, UNSEALED, UNSEALED_TEXT, awaits_seal
from proofboard.board.settings import BenchmarkSettings
from proofboard.board.submission import visible_paths
from proofboard.files.text import read_text
from proofboard.files.yaml_file import YamlFile
from proofboard.importers.draft import Draft
from proofboard.importers.sampling import without_sample
from proofboard.problems import Fault, InputError, Problem
from proofboard.tasks.registry import task_of

_LIFECYCLE_SETTINGS = {"format", "status", "opened", "closed", "follows", "round"}
_DATA_SETTINGS = {"documents", "some_documents", "mirror", "exclude", "export"}


@dataclass(frozen=True)
class EarlierVersion:
    """The version that an import is to be like.

    Only its settings and texts are read, so it needs neither its documents nor the key to its gold.
    """

    folder: Path
    settings: dict[str, Any]
    had_documents: bool

    @classmethod
    def read(cls, board: Board, reference: str, new: Path) -> "EarlierVersion":
        """Reads the version that `reference` names, for an import into the folder `new`.

        `reference` may also be just a version of the benchmark that `new` belongs to.
        """
        siblings = [folder for folder in board.versions() if (folder.parent, folder.name) == (new.parent, reference)]
        folder = siblings[0] if siblings else board.version(reference)
        file = YamlFile.read(folder / SETTINGS)
        parsed = file.parse(BenchmarkSettings)
        try:
            options = file.parse(task_of(parsed.task, folder).options_type, "options")
        except Fault as fault:
            raise InputError(file.problem(("task",), fault.message, fault.fix)) from None
        values = parsed.model_dump(mode="json", exclude_unset=True, exclude={"judges"}) | {
            "judges": [judge.model_dump(mode="json", exclude_unset=True) for judge in parsed.judges],
            "description": without_sample(parsed.description),
            "slices": [tags[0] if len(tags) == 1 else list(tags) for tags in parsed.slices or ()],
            "options": options.model_dump(mode="json", exclude_unset=True),
        }
        kept = {
            key: values[key]
            for key in file.values
            if key not in _LIFECYCLE_SETTINGS | _DATA_SETTINGS and values[key] != ""
        }
        follows = {"follows": folder.name} if folder.parent == new.parent else {}
        return cls(folder, kept | follows, parsed.documents is not None)

    def require_task(self, task: str) -> None:
        if task != self.settings["task"]:
            message = f"{reference_of(self.folder)} has the task {self.settings['task']}, and this import makes {task}"
            raise InputError(Problem(message, "Name a version of the same task.", field="--like"))

    def shape(self, draft: Draft) -> None:
        """Gives a draft this version's settings, instructions and prompts. The settings of the draft's data stay.

        A setting that the importer would choose, and that the maintainer had removed, stays removed.
        """
        # Except `show_documents`: leave to show another's documents is never given by silence.
        own = _DATA_SETTINGS | ({"show_documents"} - self.settings.keys())
        draft.settings = self.settings | {key: value for key, value in draft.settings.items() if key in own}
        if (self.folder / INSTRUCTIONS).exists():
            draft.instructions = read_text(self.folder / INSTRUCTIONS)
        draft.files |= {f"{PROMPTS}/{path.name}": read_text(path) for path in visible_paths(self.folder / PROMPTS)}
        if self._is_secret:
            draft.files[UNSEALED] = UNSEALED_TEXT

    @property
    def _is_secret(self) -> bool:
        return (self.folder / SEAL).exists() or awaits_seal(self.folder)

    def notes(self, draft: Draft, new: Path) -> Iterator[str]:
        """Tells the maintainer what was taken over, and what the new version still needs."""
        old = reference_of(self.folder)
        yield f"Took the settings, instructions and prompts of {old}."
        if follows := draft.settings.get("follows"):
            yield f"It follows {follows}, whose entries carry forward where their answers still apply."
        if self.had_documents and not draft.copies:
            yield f"{old} has documents, and this version has none. If it needs them, import it with --documents."
        if visible_paths(self.folder / PROBES):
            yield "Probes belong to their items, so none is copied. Add them with `proofboard probe`."
        if self._is_secret:
            yield f"{old} is sealed, but the new gold is plain until `proofboard seal {reference_of(new)}`."
            yield "Git leaves it out until then."
