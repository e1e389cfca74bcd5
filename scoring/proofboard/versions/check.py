"""`proofboard check`: validates a board, or a part of one, without scoring it.

Whether a valid version is also a good one is the question of `audit/`.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from proofboard.analyses.oracle_files import read_oracle
from proofboard.board.benchmark import ADVISORY, PROBES
from proofboard.board.frozen import checkout_digest
from proofboard.board.layout import Board, reference_of
from proofboard.board.reported import read_reported
from proofboard.board.reviews import REVIEWS, VOTES
from proofboard.board.settings import Reading
from proofboard.board.submission import ALTERED, Submission, oracle_path, predictions_path, read_submission
from proofboard.contamination.probe_tests import rank_on_problems, settings_problems
from proofboard.contamination.probes import probe_files, read_probe
from proofboard.gates.record import Record
from proofboard.problems import InputError, Problem, quoted, suggestion
from proofboard.reviews.logs import kept_logs
from proofboard.score.definition import Definition
from proofboard.score.entries import entry_sources
from proofboard.score.predictions import Predictions
from proofboard.score.provenance import read_origin
from proofboard.standings.labels import kept_labels
from proofboard.suites.owners import Claim, owner_problems
from proofboard.suites.suite import Suite
from proofboard.versions.scans import scan_problems

_UNDECLARED = Submission(name="unknown", team="unknown")


@dataclass
class Check:
    """Gathers the errors and notes of every path and prediction file that it is asked to check."""

    board: Board
    errors: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)
    """Remarks on files that are valid, and yet will score less than they could."""
    readings: dict[Path, str] = field(default_factory=dict)
    """How each loose file was read, and each entry's that has other names for its fields than ours."""
    files: int = 0
    _definitions: dict[Path, Definition | None] = field(default_factory=dict)
    _entries: set[Path] = field(default_factory=set)

    @property
    def versions(self) -> int:
        return len(self._definitions)

    def path(self, given: Path) -> None:
        """Checks each benchmark version, suite and entry that the path is in, or that is in the path."""
        # With -C, a path may well be meant from the board's folder.
        path = given if given.exists() else self.board.root / given
        if not path.exists():
            self.errors.append(Problem("does not exist", "Check the path.", given))
            return
        path = path.parent.resolve() / path.name if path.is_symlink() else path.resolve()

        def touches(other: Path) -> bool:
            return other.is_relative_to(path) or path.is_relative_to(other)

        strays = [stray for stray in self.board.strays() if stray.path and touches(stray.path)]
        self.errors += [stray for stray in strays if stray not in self.errors]
        touched = bool(strays) or path in (self.board.root, self.board.benchmarks, self.board.submissions)
        for version in self.board.versions():
            if touches(version):
                touched = True
                self._check_version(version)
            for entry in filter(touches, self.board.entries(version)):
                touched = True
                self._check_entry(version, entry)
        for version in filter(touches, self.board.suite_versions()):
            touched = True
            with self._gathering():
                self._check_suite(Suite.read(self.board, version))
        if not touched:
            fix = f"To check a prediction file where it is, add --to NAME. {self.board.right_place(path)}"
            self.errors.append(Problem("is in no entry's or benchmark's folder", fix, given))

    def loose_file(self, path: Path, reference: str, box_order: Literal["xyxy", "yxyx"], given: Reading) -> None:
        """Checks a prediction file that is in no entry's folder against the version that `reference` names."""
        if definition := self._definition(self.board.version(reference)):
            self.notes += definition.benchmark.bars_to_entry
            with self._gathering():
                self.files += 1
                submission = _UNDECLARED.model_copy(update={"box_order": box_order})
                predictions = Predictions.read(path, self.board, definition, submission, given)
                self.notes += predictions.advice()
                self.readings[path] = predictions.file.summary

    @contextmanager
    def _gathering(self) -> Iterator[None]:
        """Ends the block at an `InputError`, and adds its problems to `errors`."""
        try:
            yield
        except InputError as error:
            self.errors += [problem for problem in error.problems if problem not in self.errors]

    def _definition(self, version: Path) -> Definition | None:
        """Checks a version's own files, once, and returns its definition, or None if that cannot be read."""
        if version not in self._definitions:
            self._definitions[version] = None
            with self._gathering():
                definition = self._definitions[version] = Definition.read(version)
                self.errors += [*settings_problems(definition), *rank_on_problems(definition.benchmark)]
                benchmark = definition.benchmark
                if benchmark.settings.status != "draft" and not benchmark.frozen:
                    fix = (
                        f"Run `proofboard version {benchmark.settings.status.removesuffix('d')} {benchmark.reference}`."
                    )
                    self.notes.append(benchmark.file.problem(("status",), "was set by hand, so nothing is frozen", fix))
                with self._gathering():
                    read_reported(version, definition.reportable)
                if definition.locked:
                    return definition
                # A version that has opened keeps its entries, and those that cite a scan are incomplete.
                if benchmark.settings.status == "draft":
                    self.errors += scan_problems(definition)
                else:
                    self.notes += scan_problems(definition)
                with self._gathering():
                    kept_labels(definition)
                with self._gathering():
                    Record.all_of(definition)
                for kind in (REVIEWS, VOTES):
                    with self._gathering():
                        kept_logs(benchmark, kind)
                for path in (p for kind in (PROBES, ADVISORY) for p in probe_files(benchmark, kind).values()):
                    with self._gathering():
                        read_probe(path, self.board, definition.benchmark)
        return self._definitions[version]

    def _check_version(self, version: Path) -> None:
        """Checks a version, and notes each name in its `reviewers` and `teams` that is no entry's.

        These are only notes, as the entry may yet come. After the close none can, and the names can do no more harm.
        """
        definition = self._definition(version)
        if not definition or definition.benchmark.closing:
            return
        benchmark = definition.benchmark
        named = [(key, name) for key in ("reviewers", "teams") for name in getattr(benchmark.settings, key)]
        with self._gathering():
            entries = {source.folder.name for source in entry_sources(self.board, definition)} if named else set()
            for key, name in named:
                if name not in entries:
                    fix = suggestion(name, entries) if entries else "Submit it under this name."
                    note = benchmark.file.problem((key, name), f"there is no entry {quoted(name)} yet", fix)
                    if note not in self.notes:
                        self.notes.append(note)

    def _check_suite(self, suite: Suite) -> None:
        """Checks a suite's members, and notes each entry that is not joined as it has another owner."""
        if suite.status == "closed":
            return
        claims: dict[str, list[Claim]] = {}
        for member in suite.members:
            if definition := self._definition(member):
                self.errors += suite.metric_problems(definition)
                for folder in (source.folder for source in entry_sources(self.board, definition)):
                    with suppress(InputError):
                        if not read_submission(folder).withdrawn:
                            claim = Claim(reference_of(member), folder, read_origin(self.board, folder))
                            claims.setdefault(folder.name, []).append(claim)
        self.notes += [note for each in claims.values() for note in owner_problems(each) if note not in self.notes]

    def _check_entry(self, version: Path, folder: Path) -> None:
        if folder in self._entries:
            return
        self._entries.add(folder)
        submission = _UNDECLARED
        with self._gathering():
            submission = read_submission(folder)
        if not submission.withdrawn and (definition := self._definition(version)):
            closing = definition.benchmark.closing
            if closing and folder.name in closing.unscored:
                return
            with self._gathering():
                path = predictions_path(folder)
                self.files += 1
                if submission.predictions_sha256 not in (None, checkout_digest(path)):
                    self.notes.append(Problem(*ALTERED, path))
                predictions = Predictions.of_entry(folder, self.board, definition, submission)
                self.notes += predictions.advice()
                if not predictions.file.is_ours:
                    self.readings[path] = predictions.file.summary
            with self._gathering():
                if oracle := oracle_path(folder):
                    self.files += 1
                    read_oracle([oracle], self.board, definition, submission)
