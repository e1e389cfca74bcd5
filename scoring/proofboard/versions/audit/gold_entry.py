"""The audit's check that the gold, graded as if it were an entry, gets full marks.

Where it does not, no team's right answer can be counted on to pass.
"""

from collections import defaultdict

from proofboard.board.documents.document import exclude_line
from proofboard.observers.runner import Runner
from proofboard.problems import ServiceError, some
from proofboard.score.baselines import predictions_of
from proofboard.score.definition import Definition
from proofboard.score.grading import ItemScores, grade
from proofboard.tasks import Gamer
from proofboard.tasks.abilities import Audits, Explains
from proofboard.text.display import counted
from proofboard.versions.audit.findings import AuditSection, FilePositions, Finding
from proofboard.versions.audit.gaming import affordable_items

_FIX = "Reword the gold, or choose a judge or options that accept it."


def gold_entry_section(definition: Definition, positions: FilePositions, runner: Runner) -> AuditSection:
    """Grades the gold as an entry. An item on which it gets no marks is a defect, and one with some marks is advice."""
    task = definition.task
    gamer = Gamer("gold", "says what the gold says", lambda item: Audits.of(task).ideal(item, task.gold[item.id]))
    items = [] if definition.is_pooled else affordable_items(definition, list(definition.benchmark.items.values()))
    predictions = predictions_of(gamer, definition, items)
    if not predictions.cases:
        return AuditSection()
    try:
        grades = ItemScores.of(definition, grade(gamer.name, predictions, runner)).grades(definition)
    except ServiceError as error:
        if runner.budget is not None:
            return AuditSection(failures=[f"the gold is not graded as an entry: {error}"])
        fix = f"Run `proofboard audit {definition.benchmark.reference} --judge`."
        return AuditSection(
            findings=[Finding("not-checked", positions.setting("judges", "the gold is not graded as an entry", fix))]
        )

    merits = {outcome.name: outcome.merit for outcome in Explains.of(task).outcomes}
    ids_by_merit: dict[str | None, list[str]] = defaultdict(list)
    for key in predictions.cases:
        ids_by_merit[merits.get(Explains.of(task).outcome(grades[key].statistics))].append(key)
    section = AuditSection(
        facts={
            "gold_entry": {
                "items": len(predictions.cases),
                "wrong": ids_by_merit["wrong"],
                "partly": ids_by_merit["partly"],
            }
        }
    )
    if ids_by_merit["right"] or ids_by_merit["partly"] or ids_by_merit["wrong"]:
        total = counted(len(predictions.cases), "item")
        section.blocks.append(
            f"Graded as an entry, the gold has full marks on {len(ids_by_merit['right']):,} of {total}."
        )
    for merit, how in (("wrong", "no marks"), ("partly", "only some marks")):
        if keys := ids_by_merit[merit]:
            message = f"graded as an entry, the gold itself gets {how} on {some(keys)}"
            fix = f"{_FIX} Or add to benchmark.yaml: {exclude_line(keys)}" if merit == "wrong" else _FIX
            problem = positions.gold(keys[0], message, fix)
            section.findings.append(Finding("unreachable", problem, tuple(keys), defect=merit == "wrong"))
    return section
