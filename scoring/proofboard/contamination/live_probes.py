"""Asks a live model for what a benchmark lacks: its closed-book output, or the evidence in gold articles.

Each reply is an observation like any other, so a run that is cut short goes on where it stopped.
"""

from collections.abc import Iterator

from proofboard.board.benchmark import GOLD, Item
from proofboard.board.rows import dumps, read_rows
from proofboard.board.service_settings import ChatModel
from proofboard.contamination.probes import Probe, row_type
from proofboard.files.atomic import write_file
from proofboard.files.canonical import to_json_lines
from proofboard.observers.chat.observer import ChatObserver
from proofboard.observers.chat.wording import read_prompts
from proofboard.observers.runner import Runner
from proofboard.problems import InputError, Problem
from proofboard.queries import ExtractionQuery, Query, ReadingQuery, RecallQuery, Seen
from proofboard.score.definition import Definition
from proofboard.score.prediction_files import row_without_thoughts
from proofboard.tasks.abilities import Probes


def _observer(definition: Definition, model: ChatModel) -> ChatObserver:
    return ChatObserver(model, read_prompts(definition.benchmark.folder), {})


def probe_live_model(definition: Definition, model: ChatModel, runner: Runner) -> Probe:
    """Makes a probe by showing a model each question and nothing else.

    For an evidence test it writes an article, and then lists the evidence in that. An item on which it keeps failing is
    left untested.
    """
    benchmark, observer = definition.benchmark, _observer(definition, model)
    tests, row = benchmark.settings.contamination, row_type(benchmark)

    def answer_query(item: Item) -> Query:
        if Probes.of(definition.task).answer_metric:
            return ReadingQuery(item.question, "short", item.choices)
        return RecallQuery(item.question, "answer")

    def extraction(item: Item, seen: Seen) -> Query | None:
        article = seen.get(RecallQuery(item.question, "article"))
        return ExtractionQuery(item.question, article[0].texts[0]) if article else None

    def ask(seen: Seen) -> Iterator[Query]:
        for item in benchmark.items.values():
            if tests.answer:
                yield answer_query(item)
            if tests.evidence:
                yield extraction(item, seen) or RecallQuery(item.question, "article")

    seen = runner.collect_replies("probe", ask, lambda query: [observer], seal=benchmark.seal, skip_blocked=True)

    def texts(query: Query | None) -> tuple[str, ...]:
        return seen[query][0].texts if query and query in seen else ()

    probe: Probe = {}
    for key, item in benchmark.items.items():
        answer = "".join(texts(answer_query(item)))
        answer = "I do not know." if ReadingQuery.declines(answer) else answer
        fields = {"id": key, "answer": answer, "evidence": texts(extraction(item, seen))}
        probe[key] = row_without_thoughts(row.model_validate(fields), benchmark)
    return probe


def extract_gold(definition: Definition, model: ChatModel, runner: Runner) -> tuple[int, int]:
    """Adds evidence to the gold rows that have only an article. Returns how many got some, and how many there were."""
    benchmark, task, observer = definition.benchmark, definition.task, _observer(definition, model)
    if benchmark.settings.status != "draft":
        message = f"{benchmark.reference} is {benchmark.settings.status}, so its gold must not change"
        raise InputError(Problem(message, "Extract the evidence in a draft of the next version."))
    if benchmark.is_encrypted:
        fix = "Run `proofboard unseal`, extract, and `proofboard seal` again."
        raise InputError(Problem(f"{benchmark.reference} is sealed", fix))
    probes = Probes.of(task)
    queries = {
        key: ExtractionQuery(item.question, article)
        for key, item in benchmark.items.items()
        if (article := probes.gold_article(task.gold[key]))
    }
    if not queries and not any(probes.gold_evidence(gold) for gold in task.gold.values()):
        fix = 'Give the text of each fact-check as "article".'
        raise InputError(Problem("has no row with an article and no evidence", fix, benchmark.folder / GOLD))
    seen = runner.collect_replies(
        "gold", lambda seen: queries.values(), lambda query: [observer], seal=benchmark.seal, skip_blocked=True
    )
    evidence = {key: seen[query][0].texts for key, query in queries.items() if query in seen and seen[query][0].texts}
    if runner.dry or not evidence:
        return len(evidence), len(queries)
    # From the file, which also holds the rows of excluded items.
    rows = read_rows(benchmark.folder / GOLD, task.gold_type).by_id
    rows |= {key: probes.with_evidence(rows[key], pieces, model.model) for key, pieces in evidence.items()}
    written = dumps(rows.values())
    write_file(benchmark.folder / GOLD, to_json_lines(written), durable=True)
    return len(evidence), len(queries)
