"""Has a reader try a version's items, through the runner that stores each reply and keeps to the caps.

trial.py decides what each item needs.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from proofboard.board.benchmark import GOLD, ITEMS
from proofboard.board.service_settings import ChatModel
from proofboard.gates.clues import Sources
from proofboard.gates.trial import Result, Trial
from proofboard.observers.chat.observer import ChatObserver
from proofboard.observers.chat.wording import read_prompts
from proofboard.observers.contract import Observer
from proofboard.observers.runner import Runner, Shard
from proofboard.problems import InputError, Problem, ServiceError
from proofboard.queries import Crop, Query, ReadingQuery, Seen
from proofboard.score.definition import Definition
from proofboard.tasks.abilities import Gates, Probes


def refuse_without_gates(definition: Definition) -> None:
    """Raises `InputError` if the version's items cannot go through the gates."""
    task, benchmark = definition.task, definition.benchmark
    if not Gates.of(task).has_clues:
        raise InputError(Problem(f"the task {task.name} has no clues to try", "Its items can be audited and probed."))
    if why := Probes.of(task).closed_book_refusal:
        raise InputError(Problem(f"no reader can be tested here, as {why}", "Its items can be audited."))
    if not any(item.question for item in benchmark.items.values()):
        raise InputError(
            Problem("no item has a question", "Give each one, as a reader needs it.", benchmark.folder / ITEMS)
        )
    if not any(Gates.of(task).clues(item, task.gold[key]) for key, item in benchmark.items.items()):
        fix = 'Give each row "clues", a list of the texts that give its answer. An import takes --map clues=PATH.'
        raise InputError(Problem("no row has clues", fix, benchmark.secret(benchmark.folder / GOLD)))


@dataclass
class GateRun:
    """One reader's trials of a version's items, or of a shard of them."""

    definition: Definition
    settings: ChatModel
    as_text: bool = False
    shard: Shard | None = None
    """Shards share out the items and not the queries, since each of an item's readings depends on the last."""

    def __post_init__(self) -> None:
        benchmark, sources = self.definition.benchmark, Sources(self.definition.benchmark)
        self._reader = ChatObserver(self.settings, read_prompts(benchmark.folder), benchmark.documents)
        items = list(benchmark.items.values())
        self._items = items[self.shard.number - 1 :: self.shard.of] if self.shard else items
        self._trials: dict[str, Trial] = {}
        self._failures: dict[str, Result] = {}
        for item in self._items:
            try:
                self._trials[item.id] = Trial(self.definition.task, item, sources, self.as_text)
            except ServiceError as error:
                self._failures[item.id] = Result(reason=str(error), lacks_document=True)
        if not (self.shard or self._failures) and all(trial.hindrance for trial in self._trials.values()):
            why = "" if benchmark.seal else f" (the first: {next(iter(self._trials.values())).hindrance})"
            fix = "Leave out --text." if self.as_text else "Add the documents, or give each place its `text`."
            raise InputError(Problem(f"no item can be tried{why}", fix))

    def results(self, runner: Runner) -> dict[str, Result]:
        """Each item's result, after asking all that `runner` may. An item that lacks a reply is untested."""
        return self._ask(runner)[0]

    @property
    def lacks_documents(self) -> bool:
        """Whether some item's clues could not be ordered or read, as a document could not be had."""
        return bool(self._failures)

    @property
    def shows_crops(self) -> bool:
        return any(isinstance(clue, Crop) for trial in self._trials.values() for clue in trial.shown)

    @property
    def notes(self) -> Iterator[str]:
        """What keeps the gates from testing as much as they could."""
        hindrances = [trial.hindrance for trial in self._trials.values() if trial.hindrance]
        if hindrances:
            yield f"{len(hindrances):,} of {len(self._items):,} items cannot be tried. The first: {hindrances[0]}."
        if all(len(trial.clues) < 2 for trial in self._trials.values()):
            yield "No item has several clues, so none can be a shortcut. Where one text holds several, give a list."

    def agreement(self, results: Mapping[str, Result]) -> dict[str, int]:
        """How many clues are crucial by both the gold and the reader, by one of them alone, and by neither."""
        pairs = Counter(
            (clue.crucial, is_needed)
            for key, each in results.items()
            if each.crucial
            for clue, is_needed in zip(self._trials[key].clues, each.crucial, strict=True)
        )
        names = {
            "both": (True, True),
            "gold_only": (True, False),
            "reader_only": (False, True),
            "neither": (False, False),
        }
        return {name: pairs[pair] for name, pair in names.items()}

    def count_calls(self, runner: Runner) -> None:
        """Adds to a dry runner's `pending` the most that the undecided items could take."""
        _, seen = self._ask(Runner(runner.store.scratch()))
        most = [query for trial in self._trials.values() for query in trial.most_queries(seen)]
        runner.available_replies("gates", lambda _: most, self._observers, seal=self.definition.benchmark.seal)

    def _ask(self, runner: Runner) -> tuple[dict[str, Result], Seen]:
        results = dict(self._failures)

        def ask(seen: Seen) -> Iterator[Query]:
            for key, trial in self._trials.items():
                if key not in results or results[key].waits_for:
                    results[key] = trial.result(seen)
                    yield from results[key].waits_for

        seen = runner.available_replies("gates", ask, self._observers, seal=self.definition.benchmark.seal)
        return {item.id: results[item.id] for item in self._items}, seen

    def _observers(self, query: Query) -> Sequence[Observer]:
        return [self._reader] if isinstance(query, ReadingQuery) else self.definition.observers(query)
