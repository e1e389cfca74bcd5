"""The audit's checks of how the items divide into splits, slices and labels, and whether each part is large enough."""

from collections import Counter
from itertools import compress, product

from proofboard.board.benchmark import Item
from proofboard.contamination.splits import configured_tests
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
    """The items of the split that ranks."""
    return list(compress(leaderboard.benchmark.items.values(), leaderboard.mask(leaderboard.rank_on)))


def item_noun(leaderboard: Leaderboard) -> str:
    """What to call an item of the split that ranks, such as "item" or "clean item"."""
    return "item" if leaderboard.rank_on == "all" else f"{leaderboard.rank_on} item"


def splits_section(leaderboard: Leaderboard, positions: FilePositions) -> AuditSection:
    """Reports the size of the clean split, and whether it is missing, too small or partly untested."""
    splits, rank_on, benchmark = leaderboard.splits, leaderboard.rank_on, leaderboard.benchmark
    section = AuditSection(facts={"rank_on": rank_on, "splits": None if splits is None else splits.counts()})

    def advise(message: str, fix: str, check: str = "clean-split") -> None:
        section.findings.append(Finding(check, positions.setting("contamination", message, fix)))

    if splits is None:
        if leaderboard.failure:
            fix = f"Run `proofboard audit {benchmark.reference} --judge`, or `proofboard score`."
            advise("the clean split is not checked, as the probes are not yet tested", fix, "not-checked")
        elif configured_tests(benchmark.settings.contamination):
            fix = "Add one with `proofboard probe` before the version opens: a later probe moves no rank."
            advise("there is no probe to test, so there is no clean split", fix)
        state = "not yet known" if leaderboard.failure else "none, as there is no probe"
        section.blocks.append(f"Clean split: {state}. What follows is on all items.")
        return section

    counts, echo = splits.counts(), splits.of_echo().counts()["flagged"]
    others = ", ".join(f"{count:,} {state}" for state, count in counts.items() if count and state != "clean")
    aside = f" ({others})" if others else ""
    section.blocks.append(
        f"Clean split: {counts['clean']:,} of {counted(len(benchmark.items), 'item')}{aside}. "
        f"The echo control flags {echo:,}. Entries are ranked on {rank_on} items."
    )
    if not leaderboard.mask(rank_on).any():
        problem = positions.setting(
            "rank_on", f"the {rank_on} split is empty, so no entry could be ranked", "Remove it."
        )
        section.findings.append(Finding("empty-split", problem, defect=True))
    elif counts["clean"] < ENOUGH_CLEAN_ITEMS:
        message = f"the clean split has {counted(counts['clean'], 'item')}, and needs {ENOUGH_CLEAN_ITEMS} to rank well"
        advise(message, "Add items that the probed models cannot know.")
    if counts["untested"]:
        message = f"{counted(counts['untested'], 'item is', 'items are')} untested, and so never clean"
        advise(message, "Give every item gold evidence, and output from each probe.")
    return section


def slices_section(leaderboard: Leaderboard, positions: FilePositions) -> AuditSection:
    """Reports the sizes of the slices within the split that ranks, and those that are too small to read."""
    benchmark, items = leaderboard.benchmark, ranked_items(leaderboard)
    section = AuditSection(facts={"slices": []})
    rows = [["Sliced by", "Slices", f"Fewest {item_noun(leaderboard)}s", f"Under {ENOUGH_ITEMS}"]]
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
                f"with under {ENOUGH_ITEMS} {item_noun(leaderboard)}s: {some(small)}"
            )
            fix = "Add items, merge values, or leave it out of `slices`."
            section.findings.append(Finding("small-slice", positions.setting("slices", message, fix)))
    if benchmark.slices:
        section.blocks.append(ReportTable(rows))
    return section


def labels_section(leaderboard: Leaderboard, positions: FilePositions) -> AuditSection:
    """Reports how often each gold label occurs in the split that ranks, and any that is dominant or rare."""
    task, items = leaderboard.definition.task, ranked_items(leaderboard)
    if not items:
        return AuditSection()
    counts = Audits.of(task).label_counts(task.gold[item.id] for item in items)
    if not counts:
        return AuditSection()
    ordered = Counter(counts).most_common()
    rows = [[label, f"{count:,}", percent(count / len(items))] for label, count in ordered]
    section = AuditSection([ReportTable([["Label", f"{item_noun(leaderboard).capitalize()}s", "%"], *rows])])
    section.facts["labels"] = dict(ordered)

    def advise(message: str, fix: str) -> None:
        section.findings.append(Finding("label-balance", Problem(message, fix, positions.gold_file)))

    top, share = ordered[0][0], ordered[0][1] / len(items)
    if share > min(_DOMINANT, 2 / len(counts)):
        message = (
            f"the labels are out of balance: {percent(share)}% of the {item_noun(leaderboard)}s have {quoted(top)}"
        )
        advise(message, "Add items with the others, or read each score against the constant entry's.")
    if rare := [f"{label} ({count})" for label, count in ordered if count < ENOUGH_ITEMS]:
        the_labels = "the labels" if len(rare) > 1 else "the label"
        message = f"under {ENOUGH_ITEMS} {item_noun(leaderboard)}s have {the_labels} {some(rare)}"
        advise(message, "Add some, or merge labels: a few such items can decide a mean over labels.")
    return section
