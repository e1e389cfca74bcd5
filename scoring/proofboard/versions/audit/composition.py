"""How the items divide into splits, slices and labels, and whether each part is large enough to read."""

from collections import Counter
from itertools import compress, product

from proofboard.board.benchmark import Item
from proofboard.contamination.splits import probe_tests
from proofboard.problems import Problem, quoted, some
from proofboard.standings.leaderboard import ENOUGH_CLEAN_ITEMS, Leaderboard
from proofboard.standings.slices import slice_label, slices_of
from proofboard.tasks.abilities import Audits
from proofboard.text.display import counted, percent
from proofboard.text.report import ReportTable
from proofboard.versions.audit.findings import AuditSection, FilePositions, Finding

ENOUGH_ITEMS = 20
"""With fewer, the 95% interval of a score near the middle is over 45 points wide."""
_DOMINANT = 0.75


def ranked_items(leaderboard: Leaderboard) -> list[Item]:
    return list(compress(leaderboard.benchmark.items.values(), leaderboard.mask(leaderboard.rank_on)))


def noun(leaderboard: Leaderboard) -> str:
    """For an item of the split that ranks."""
    return "item" if leaderboard.rank_on == "all" else f"{leaderboard.rank_on} item"


def splits(leaderboard: Leaderboard, places: FilePositions) -> AuditSection:
    found, rank_on, benchmark = leaderboard.splits, leaderboard.rank_on, leaderboard.benchmark
    section = AuditSection(facts={"rank_on": rank_on, "splits": found and found.counts()})

    def advise(message: str, fix: str, check: str = "clean-split") -> None:
        section.findings.append(Finding(check, places.setting("contamination", message, fix)))

    if found is None:
        if leaderboard.failure:
            fix = f"Run `proofboard audit {benchmark.reference} --judge`, or `proofboard score`."
            advise("the clean split is not checked, as the probes are not yet tested", fix, "not-checked")
        elif probe_tests(benchmark.settings.contamination):
            fix = "Add one with `proofboard probe` before the version opens: a later probe moves no rank."
            advise("there is no probe to test, so there is no clean split", fix)
        state = "not yet known" if leaderboard.failure else "none, as there is no probe"
        section.blocks.append(f"Clean split: {state}. What follows is on all items.")
        return section

    counts, echo = found.counts(), found.of_echo().counts()["flagged"]
    others = ", ".join(f"{count:,} {state}" for state, count in counts.items() if count and state != "clean")
    section.blocks.append(
        f"Clean split: {counts['clean']:,} of {counted(len(benchmark.items), 'item')}{f' ({others})' * bool(others)}. "
        f"The echo control flags {echo:,}. Entries are ranked on {rank_on} items."
    )
    if not leaderboard.mask(rank_on).any():
        problem = places.setting("rank_on", f"the {rank_on} split is empty, so no entry could be ranked", "Remove it.")
        section.findings.append(Finding("empty-split", problem, defect=True))
    elif counts["clean"] < ENOUGH_CLEAN_ITEMS:
        message = f"the clean split has {counted(counts['clean'], 'item')}, and needs {ENOUGH_CLEAN_ITEMS} to rank well"
        advise(message, "Add items that the probed models cannot know.")
    if counts["untested"]:
        message = f"{counted(counts['untested'], 'item is', 'items are')} untested, and so never clean"
        advise(message, "Give every item gold evidence, and output from each probe.")
    return section


def slices(leaderboard: Leaderboard, places: FilePositions) -> AuditSection:
    benchmark, items = leaderboard.benchmark, ranked_items(leaderboard)
    section = AuditSection(facts={"slices": []})
    rows = [["Sliced by", "Slices", f"Fewest {noun(leaderboard)}s", f"Under {ENOUGH_ITEMS}"]]
    for tags in benchmark.slices:
        held = Counter(values for item in items for values in product(*(item.tags.get(tag, ()) for tag in tags)))
        sizes = {pairs: held[tuple(value for _, value in pairs)] for pairs in slices_of(benchmark, tags)}
        section.facts["slices"] += [{"slice": dict(pairs), "items": size} for pairs, size in sizes.items()]
        small = [f"{slice_label(pairs)} ({size})" for pairs, size in sizes.items() if size < ENOUGH_ITEMS]
        rows.append([" × ".join(tags), *(f"{n:,}" for n in (len(sizes), min(sizes.values(), default=0), len(small)))])
        if small:
            message = (
                f"{len(small):,} of {counted(len(sizes), 'slice')} by {' × '.join(tags)} "
                f"{'is' if len(small) == 1 else 'are'} too small to read, "
                f"with under {ENOUGH_ITEMS} {noun(leaderboard)}s: {some(small)}"
            )
            fix = "Add items, merge values, or leave it out of `slices`."
            section.findings.append(Finding("small-slice", places.setting("slices", message, fix)))
    section.blocks += [ReportTable(rows)] if benchmark.slices else []
    return section


def labels(leaderboard: Leaderboard, places: FilePositions) -> AuditSection:
    task, items = leaderboard.definition.task, ranked_items(leaderboard)
    if not items or not (counts := Audits.of(task).label_counts(task.gold[item.id] for item in items)):
        return AuditSection()
    ordered = Counter(counts).most_common()
    rows = [[label, f"{count:,}", percent(count / len(items))] for label, count in ordered]
    section = AuditSection([ReportTable([["Label", f"{noun(leaderboard).capitalize()}s", "%"], *rows])])
    section.facts["labels"] = dict(ordered)

    def advise(message: str, fix: str) -> None:
        section.findings.append(Finding("label-balance", Problem(message, fix, places.gold_file)))

    top, share = ordered[0][0], ordered[0][1] / len(items)
    if share > min(_DOMINANT, 2 / len(counts)):
        message = f"the labels are out of balance: {percent(share)}% of the {noun(leaderboard)}s have {quoted(top)}"
        advise(message, "Add items with the others, or read each score against the constant entry's.")
    if rare := [f"{label} ({count})" for label, count in ordered if count < ENOUGH_ITEMS]:
        message = f"under {ENOUGH_ITEMS} {noun(leaderboard)}s have the label{'s' * (len(rare) > 1)} {some(rare)}"
        advise(message, "Add some, or merge labels: a few such items can decide a mean over labels.")
    return section
