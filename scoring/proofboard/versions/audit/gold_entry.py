"""The gold, graded as an entry. Where it fails, no team's right answer can be counted on to pass."""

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
from proofboard.versions.audit.baselines import affordable
from proofboard.versions.audit.findings import AuditSection, FilePositions, Finding

_FIX = "Reword the gold, or choose a judge or options that accept it."


def ceiling(definition: Definition, places: FilePositions, runner: Runner) -> AuditSection:
    task = definition.task
    gamer = Gamer("gold", "says what the gold says", lambda item: Audits.of(task).ideal(item, task.gold[item.id]))
    items = [] if definition.is_pooled else affordable(definition, list(definition.benchmark.items.values()))
    if not (predictions := predictions_of(gamer, definition, items)).cases:
        return AuditSection()
    try:
        grades = ItemScores.of(definition, grade(gamer.name, predictions, runner)).grades(definition)
    except ServiceError as error:
        if runner.budget is not None:
            return AuditSection(failures=[f"the gold is not graded as an entry: {error}"])
        fix = f"Run `proofboard audit {definition.benchmark.reference} --judge`."
        return AuditSection(
            findings=[Finding("not-checked", places.setting("judges", "the gold is not graded as an entry", fix))]
        )

    merits = {outcome.name: outcome.merit for outcome in Explains.of(task).outcomes}
    fared: dict[str | None, list[str]] = defaultdict(list)
    for key in predictions.cases:
        fared[merits.get(Explains.of(task).outcome(grades[key].statistics))].append(key)
    section = AuditSection(
        facts={"gold_entry": {"items": len(predictions.cases), "wrong": fared["wrong"], "partly": fared["partly"]}}
    )
    if fared["right"] or fared["partly"] or fared["wrong"]:
        of = counted(len(predictions.cases), "item")
        section.blocks.append(f"Graded as an entry, the gold has full marks on {len(fared['right']):,} of {of}.")
    for merit, how in (("wrong", "no marks"), ("partly", "only some marks")):
        if keys := fared[merit]:
            message = f"graded as an entry, the gold itself gets {how} on {some(keys)}"
            problem = places.gold(
                keys[0], message, f"{_FIX} Or add to benchmark.yaml: {exclude_line(keys)}" if merit == "wrong" else _FIX
            )
            section.findings.append(Finding("unreachable", problem, tuple(keys), defect=merit == "wrong"))
    return section
