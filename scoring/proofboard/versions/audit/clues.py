"""The audit's checks of clues and criteria, which are the gates that need no model.

They go by words alone, whatever the benchmark's judge, so all that they find is advice. gates/ has the other gates.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress

from proofboard.gates.clues import Sources
from proofboard.observers.lexical.judge import LexicalJudge
from proofboard.problems import ServiceError, quoted, some
from proofboard.queries import PASS, CriterionQuery, Observation
from proofboard.score.definition import Definition
from proofboard.tasks.abilities import Audits, Gates
from proofboard.tasks.markup import plain
from proofboard.versions.audit.findings import AuditSection, FilePositions, Finding


def clues_section(definition: Definition, positions: FilePositions, is_gold_graded: bool) -> AuditSection:
    """Finds clues that their source lacks, criteria that the question meets, and those that the reference misses.

    The last is left to gold_entry.py where the real judge has graded the gold.
    """
    task, items = definition.task, definition.benchmark.items
    checks = [
        (
            "stray-clue",
            _stray_clues(definition),
            "a clue is not in the item's context or documents",
            "Quote it as the source has it, with … for any gap.",
        ),
        (
            "given-away",
            _criteria(definition, lambda key: items[key].question, met=True),
            "repeating the question meets a criterion",
            "Reword the question, or drop that criterion.",
        ),
    ]
    if not is_gold_graded:
        missed = _criteria(
            definition, lambda key: Audits.of(task).ideal(items[key], task.gold[key]).get("answer", ""), met=False
        )
        checks.append(
            (
                "missed-criterion",
                missed,
                "by its words, the reference answer misses a criterion",
                "A paraphrase is no fault. With --judge, the real judge decides.",
            )
        )
    section = AuditSection()
    for name, found, message, fix in checks:
        if by_item := dict(found):
            key, text = next(iter(by_item.items()))
            problem = positions.gold(key, f"{message} on {some(list(by_item))}, such as {quoted(text)}", fix)
            section.findings.append(Finding(name, problem, tuple(by_item)))
    return section


def _stray_clues(definition: Definition) -> Iterator[tuple[str, str]]:
    """Each item with a clue's text that its source lacks. A source that is absent or has no text is skipped."""
    task, sources = definition.task, Sources(definition.benchmark)
    for key, item in definition.benchmark.items.items():
        texts = [
            clue.text for clue in Gates.of(task).clues(item, task.gold[key]) or () if clue.text and not clue.passage
        ]
        with suppress(ServiceError):
            if texts and (letters := sources.letters(item)):
                yield from ((key, text) for text in texts if sources.find(text, letters) is None)


def _criteria(definition: Definition, answer_of: Callable[[str], str], met: bool) -> Iterator[tuple[str, str]]:
    """Each item with a criterion that an answer to it has `met`, or has not, by the lexical judge's rules."""
    task, judge = definition.task, LexicalJudge({})
    for key, item in definition.benchmark.items.items():
        if criteria := Gates.of(task).criteria(task.gold[key]):
            answer = plain(answer_of(key))
            queries = (CriterionQuery(item.question, answer, criterion, answer) for criterion in criteria)
            for criterion, (_, reply) in zip(criteria, judge.observe(queries), strict=True):
                if isinstance(reply, Observation) and (reply.score >= PASS) == met:
                    yield key, criterion
