"""Makes a benchmark version ready to score: loads its task, gold and judges, and checks them against each other.

The version's own files are read in board/benchmark.py.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

from proofboard import __version__
from proofboard.board.benchmark import GOLD, ITEMS, SETTINGS, Benchmark
from proofboard.board.checks import CHECKS, read_checks
from proofboard.board.freezing import changed_files, changed_settings
from proofboard.board.frozen import Frozen, checkout_digest
from proofboard.board.reviews import REVIEWS, log_files
from proofboard.board.rows import Row, Rows, read_rows
from proofboard.board.scorer import Scorer
from proofboard.board.seal import no_key_error, withholding_errors
from proofboard.board.settings import BenchmarkSettings
from proofboard.board.submission import visible_paths
from proofboard.files import limits
from proofboard.files.canonical import digest
from proofboard.files.validation import validated
from proofboard.files.yaml_file import YamlFile
from proofboard.observers.contract import Observer
from proofboard.observers.judges import judges_of
from proofboard.observers.links.observer import LinkObserver
from proofboard.observers.similarity.registry import similarity_of, unused_endpoints
from proofboard.observers.similarity.sufficiency import MeteorSufficiency
from proofboard.problems import Fault, InputError, Problem, quoted, refuse, some, suggestion
from proofboard.queries import JUDGES, LINKS, Observation, Query
from proofboard.source_code import OURS, outside_code, own_code, version_of
from proofboard.tasks import Metric, find_task
from proofboard.tasks.abilities import Checks, Observes, Presents, Probes, Varies
from proofboard.tasks.contract import AnyTask
from proofboard.tasks.metric import ITEMS as EVERY_ITEM
from proofboard.tasks.metric import undeclared_statistic
from proofboard.tasks.runs import Repeats
from proofboard.tasks.scorer_file import load_task


@dataclass(frozen=True)
class Definition:
    """A version with its task, gold and observers: all on the benchmark's side that scoring needs."""

    benchmark: Benchmark
    task: AnyTask
    judges: tuple[Observer, ...]
    locked: bool = False
    """Whether the gold is sealed and the key is not here. The task then has no gold, but can check predictions."""
    scorer: Scorer | None = None
    """The version's own file, if the task comes from one."""

    @classmethod
    def read(cls, folder: Path, as_frozen: bool = True) -> "Definition":
        """Reads and checks the version in a folder. With `as_frozen`, it refuses one that is not as it was frozen."""
        frozen = Frozen.read(folder) if as_frozen else None
        if frozen:
            refuse(changed_files(folder, frozen))
        benchmark = Benchmark.read(folder)
        changed = changed_settings(benchmark, frozen) if frozen else ()
        refuse([*changed, *_lineage_problems(benchmark)])
        try:
            scorer = Scorer.of(benchmark.settings.task, folder)
            task_type = load_task(scorer) if scorer else find_task(benchmark.settings.task)
        except Fault as fault:
            raise InputError(benchmark.file.problem(("task",), fault.message, fault.fix)) from None
        options = benchmark.file.parse(task_type.options_type, "options")
        if benchmark.seal:
            options = validated(type(options), benchmark.seal.options | options.model_dump(exclude_unset=True))

        def task_of(gold: Mapping[str, Any]) -> AnyTask:
            try:
                return task_type(options, gold, benchmark.documents)
            except Fault as fault:
                location = ("options", fault.field) if fault.field else ("options",)
                raise InputError(benchmark.file.problem(location, fault.message, fault.fix)) from None

        with_task = partial(cls, benchmark, judges=judges_of(benchmark), scorer=scorer)
        if not task_type.has_gold:
            definition = with_task(task_of({key: Row(id=key) for key in benchmark.items}))
            refuse(definition._settings_problems())
            return definition
        if benchmark.seal:
            # What is wrong without the gold can be said aloud.
            locked = with_task(task_of({}), locked=True)
            refuse(locked._settings_problems())
            if not benchmark.seal.has_key:
                return locked
        with withholding_errors(path := benchmark.secret(folder / GOLD)):
            gold = read_rows(path, task_type.gold_type)
            refuse(gold.problems or _unmatched_gold(benchmark, gold))
            definition = with_task(task_of({key: gold.by_id[key] for key in benchmark.items}))
            checks = Checks.of(definition.task)
            of_gold: list[Problem] = []
            for item in benchmark.items.values():
                faults = checks.gold_faults(item, gold.by_id[item.id])
                of_gold += [fault.at(gold.path, gold.lines[item.id]) for fault in faults]
            refuse([*of_gold, *definition._settings_problems()])
        return definition

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker that is not forked reads the version anew, as tasks and observers cannot be pickled."""
        return _read_again, (self.benchmark.folder, self.digest)

    def unlocked(self) -> "Definition":
        """The definition itself, for work that needs the gold. Raises if that is sealed and the key is not here."""
        if self.locked:
            raise no_key_error(self.benchmark.reference)
        return self

    @cached_property
    def earlier(self) -> "Definition | None":
        """The version that it follows."""
        follows = self.benchmark.settings.follows
        return Definition.read(self.benchmark.folder.with_name(follows)) if follows else None

    @property
    def lineage(self) -> list["Definition"]:
        """This version, and then each version before it."""
        return [self, *self.earlier.lineage] if self.earlier else [self]

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        """The task's metrics and those of repeated runs, by name, with the one that ranks first."""
        metrics = self.repeats.metrics if self.repeats else self.task.metrics
        return {metric.name: metric for metric in sorted(metrics, key=lambda metric: metric.name != self.rank_by)}

    @cached_property
    def repeats(self) -> Repeats | None:
        """What joins the grades of an item's runs, if the version takes several."""
        runs = self.benchmark.settings.runs
        return Repeats(self.task, runs) if runs > 1 else None

    @property
    def notes(self) -> list[str]:
        """What a reader must know about the task's options, and about the runs, to read the scores rightly."""
        notes = list(self.task.notes)
        if self.repeats:
            notes.append(
                f"Every entry brings {self.repeats.count} runs of each item, told apart by the field “run”. "
                "A score is the mean over the runs, and a missing run scores 0."
            )
        if self.repeats and Presents.of(self.task).page:
            notes.append("The task's own page shows the first run.")
        return notes

    @property
    def reportable(self) -> list[str]:
        """The metrics that reported.yaml may give figures for."""
        return [*self.metrics, *Checks.of(self.task).unscored_metrics]

    @property
    def rank_by(self) -> str:
        return self.benchmark.settings.rank_by or self.task.headline

    @property
    def panel(self) -> dict[str, Observer]:
        """The judges if there are several, each by the name of the variant in which it judges alone."""
        return {f"{judge.name} alone": judge for judge in self.judges} if len(self.judges) > 1 else {}

    @property
    def answer_graders(self) -> list[str]:
        """The names of what grades a model's answer in a probe or a gate: a metric, or else the judges."""
        metric = Probes.of(self.task).answer_metric
        return [metric] if metric else [judge.name for judge in self.judges] or [self.task.headline]

    @property
    def variants(self) -> list[str]:
        """The names of the other ways of judging: each judge of a panel alone, and those that the task adds."""
        return [*self.panel, *Varies.of(self.task).variants]

    def observers(self, query: Query) -> Sequence[Observer]:
        return self._observers[query.observer]

    @cached_property
    def _observers(self) -> dict[str, Sequence[Observer]]:
        single = {**self.own_observers, **self.similarities, LINKS: self.links}
        return {name: [observer] for name, observer in single.items() if observer} | {JUDGES: self.judges}

    @cached_property
    def own_observers(self) -> Mapping[str, Observer]:
        return Observes.of(self.task).observers

    @property
    def is_free(self) -> bool:
        """Whether scoring takes neither money nor the network."""
        return all(observer.free for observers in self._observers.values() for observer in observers)

    @property
    def is_pooled(self) -> bool:
        """Whether an entry's score depends on the other entries, so that a file alone has none."""
        return hasattr(self.task, "together")

    @property
    def outside_code(self) -> str:
        """For signatures, the code that bears on the scores and is neither Proofboard nor one of its observers."""
        file = self.scorer.path.name if self.scorer else None
        others = [f"{name}.{version}" for name, version in self._outside_parts.items() if name != file]
        return "+".join(filter(None, [self._declared_code, *others]))

    def scorer_parts(self, every: bool) -> dict[str, str]:
        """The version or hash of each part of the scorer that signatures name.

        With `every`, it has each part that could move a figure.
        """
        judges = {judge.name: judge.identity for judge in self.judges if judge.free}
        task = {self.task.name: "+".join(filter(None, [str(self.task.revision), self._declared_code]))}
        return {"Proofboard": __version__, **task, **judges, **self._outside_parts, **(own_code() if every else {})}

    @property
    def scorer_changes(self) -> list[tuple[str, str | None, str | None]]:
        """Each part of the scorer that has changed since the version opened or closed: its name, then and now."""
        frozen = self.benchmark.frozen
        if not frozen:
            return []
        then, now = frozen.scorer, self.scorer_parts(every=frozen.closing is not None)
        if not then:
            version = frozen.closing.proofboard if frozen.closing else None
            return [("Proofboard", version, f"{__version__}+{own_code()[OURS]}")]
        return [(name, then.get(name), now.get(name)) for name in now | then if then.get(name) != now.get(name)]

    @property
    def _outside_parts(self) -> dict[str, str]:
        """The versions of a plug-in's code and of the libraries that do the work.

        Any other library is in the cache's keys, but would crowd a signature.
        """
        used = {
            "nltk": any(isinstance(each, MeteorSufficiency) for each in self.similarities.values()),
            "pypdfium2": bool(self.benchmark.documents) and any(judge.free for judge in self.judges),
        }
        return {**outside_code(type(self.task)), **{name: version_of(name) for name in used if used[name]}}

    @property
    def _declared_code(self) -> str:
        """The identities of the version's own scorer file, and of the code and observers that its task declares."""
        own = f"{self.scorer.name}.{self.scorer.digest}" if self.scorer else ""
        parts = [own, Observes.of(self.task).signature, *(each.identity for each in self.own_observers.values())]
        return "+".join(filter(None, parts))

    @cached_property
    def links(self) -> Observer | None:
        """The checker of URLs, in the round that the version pins."""
        if not Observes.of(self.task).checks_links:
            return None
        return self._checker(self.benchmark.settings.round)

    def _checker(self, round: int) -> Observer:
        checker = LinkObserver(self.benchmark.reference, round, self._earlier_rounds)
        if round == 1:
            checker.recorded = self._recorded_checks
        return checker

    @cached_property
    def _recorded_checks(self) -> Mapping[Query, Observation]:
        return read_checks(self.benchmark.folder)

    def _earlier_rounds(self) -> Sequence[Observer]:
        """The checkers of URLs of every round before this one, latest first, through the versions before."""
        return [each._checker(n) for each in self.lineage for n in range(each.benchmark.settings.round, 0, -1)][1:]

    @cached_property
    def similarities(self) -> dict[str, Observer]:
        """The similarities that the metrics and the contamination tests name."""
        settings = self.benchmark.settings
        names = {metric.similarity for metric in self.task.metrics if metric.similarity}
        return {name: similarity_of(name, settings) for name in sorted(names | set(settings.contamination.evidence))}

    @cached_property
    def digest(self) -> str:
        """A hash of everything on the benchmark's side that an item's score depends on."""
        # A hash of sealed gold itself would confirm a guess at it.
        gold = (
            self.benchmark.secret_digest(self.benchmark.secret(self.benchmark.folder / GOLD))
            if self.benchmark.seal
            else {key: row.model_dump(mode="json") for key, row in self.task.gold.items()}
        )
        logs = {name: checkout_digest(path) for name, path in log_files(self.benchmark.folder, REVIEWS).items()}
        return digest(
            {
                **({"reviews": [logs, self.benchmark.settings.teams]} if logs else {}),
                "task": [self.task.name, self.task.revision, self.task.options.model_dump(mode="json")],
                "judges": [judge.identity for judge in self.judges],
                "similarities": [similarity.identity for similarity in self.similarities.values()],
                "items": [item.model_dump(mode="json") for item in self.benchmark.items.values()],
                "gold": gold,
                "documents": {name: document.checksum for name, document in self.benchmark.documents.items()},
                **({"links": self.links.identity} if self.links else {}),
                **({"checks": checkout_digest(self.benchmark.folder / CHECKS)} if self._recorded_checks else {}),
                **({"code": self._declared_code} if self._declared_code else {}),
                **({"runs": self.repeats.count} if self.repeats else {}),
            }
        )

    def _settings_problems(self) -> Iterator[Problem]:
        file, task = self.benchmark.file, self.task
        if self.rank_by not in self.metrics:
            message = f"{quoted(self.rank_by)} is not a metric of this benchmark"
            fix = suggestion(self.rank_by, self.metrics)
            if self.rank_by.startswith(("pass_at_", "pass_all_")) and not self.repeats:
                fix = "Set `runs` to the number of runs that every entry brings."
            yield file.problem(("rank_by",), message, fix)
        for metric in task.metrics:
            for name in sorted(set(metric.reads) - {EVERY_ITEM, *task.statistics}):
                yield undeclared_statistic(f"the task's metric {metric.name}", name)
        for fault in Checks.of(task).settings_faults(self.benchmark.settings):
            yield file.problem((fault.field or "task",), fault.message, fault.fix)
        if task.needs_judge and not any(item.question for item in self.benchmark.items.values()):
            yield Problem("no item has a question", "Give each one, as judges need it.", self.benchmark.folder / ITEMS)
        if task.needs_judge and not self.judges:
            yield file.problem(("judges",), f"the task {task.name} needs a judge", "Add: judges: [{kind: lexical}]")
        names = [judge.name for judge in self.judges]
        if len(names) > len(set(names)):
            yield file.problem(("judges",), "names one judge twice", "Give a panel judges that differ.")
        if self.judges and not task.needs_judge:
            yield file.problem(("judges",), f"the task {task.name} uses no judge", "Remove this key.")
        if self.benchmark.settings.round > 1 and not self.links:
            yield file.problem(("round",), f"the task {task.name} checks no URLs", "Remove this key.")
        if self._recorded_checks and not self.links:
            yield Problem(f"the task {task.name} checks no URLs", "Remove this file.", self.benchmark.folder / CHECKS)
        for key in ("reviewers", "opponents", "teams"):
            if key in self.benchmark.settings.model_fields_set and not self.is_pooled:
                yield file.problem((key,), f"the task {task.name} has no reviews", "Remove this key.")
        yield from unused_endpoints(self.benchmark, self.similarities)
        yield from self._runs_problems()

    def _runs_problems(self) -> Iterator[Problem]:
        """Why the version cannot take as many runs as it asks for."""
        file, runs, items = self.benchmark.file, self.benchmark.settings.runs, len(self.benchmark.items)
        if runs == 1:
            return
        if self.is_pooled:
            message = f"the task {self.task.name} grades all entries together, and so takes one run"
            yield file.problem(("runs",), message, "Remove this key.")
        if "run" in self.task.prediction_type.model_fields:
            message = f"the task {self.task.name} has a field `run` of its own"
            yield file.problem(("runs",), message, "Rename that field, or remove this key.")
        if runs * items > limits.ROWS:
            message = f"{runs} runs of {items:,} items are more than the {limits.ROWS:,} rows that a file may have"
            yield file.problem(("runs",), message, "Take fewer runs, or fewer items.")


def _lineage_problems(benchmark: Benchmark) -> Iterator[Problem]:
    """Problems with `follows`: a version that does not exist, or a circle."""
    versions = {path.name: path for path in visible_paths(benchmark.folder.parent) if (path / SETTINGS).is_file()}
    seen, follows = [benchmark.version], benchmark.settings.follows
    if follows and follows not in versions:
        message = f"{benchmark.name} has no version {quoted(follows)}"
        yield benchmark.file.problem(("follows",), message, suggestion(follows, versions.keys() - {benchmark.version}))
    while follows in versions and follows not in seen:
        seen.append(follows)
        follows = YamlFile.read(versions[follows] / SETTINGS).parse(BenchmarkSettings).follows
    if follows in seen:
        yield benchmark.file.problem(("follows",), "leads round in a circle", "Name an earlier version.")


def _unmatched_gold(benchmark: Benchmark, gold: Rows[Any]) -> Iterator[Problem]:
    """Problems for items that have no gold, and for gold that has no item."""
    if missing := [key for key in benchmark.items if key not in gold.by_id]:
        yield Problem(f"has no row for {some(missing)}", f"Give gold for every item in {ITEMS}.", gold.path)
    if extra := [key for key in gold.by_id if key not in benchmark.items and key not in benchmark.settings.exclude]:
        fix = "Remove those rows, or add the items."
        yield Problem(f"{ITEMS} has no item {some(extra)}", fix, gold.path, gold.lines[extra[0]], "id")


@lru_cache(maxsize=8)
def _read_again(folder: Path, expected: str) -> Definition:
    definition = Definition.read(folder)
    if definition.digest != expected:
        raise ValueError(f"{folder} has changed since it was read")
    return definition
