"""Words the answer that a page opens with, as a list of sentences. Templates know this module as `leads`."""

from collections.abc import Iterator, Mapping, Sequence

from proofboard.gates.record import Funnel
from proofboard.language import tr
from proofboard.pages.view import VersionView
from proofboard.publication.schema import Sweep
from proofboard.score.entries import Entry
from proofboard.standings.standings import Ranking, Score
from proofboard.tasks.metric import Measure
from proofboard.text.display import counted, figure, series, signed
from proofboard.text.findings import clean_against_all, leaders, listed, name_of


def contamination(view: VersionView) -> list[str]:
    """The largest gap between flagged and clean items, whether the threshold matters, and who leads on each split."""
    if view.contamination is None:
        return [tr("This version has no split, so its ranking is on all items.")]
    metric, counts = view.ranking.metric, view.contamination.counts
    sentences = []
    if gaps := {entry: gap for entry in view.ranking.ranked if (gap := view.gap(entry))}:
        entry, gap = max(gaps.items(), key=lambda each: abs(each[1].gap))
        facts = {"name": name_of(entry), "metric": tr(metric.title), "gap": figure(abs(gap.gap), metric)}
        if not gap.gap:
            sentences.append(tr("Every entry scores the same on flagged and on clean items."))
        elif gap.gap > 0:
            sentences.append(tr("{name} has the largest gap: its {metric} is {gap} higher on flagged items.", **facts))
        else:
            sentences.append(tr("{name} has the largest gap: its {metric} is {gap} lower on flagged items.", **facts))
        ends = {"low": signed(gap.low, metric), "high": signed(gap.high, metric)}
        if gap.low > 0 or gap.high < 0:
            sentences.append(tr("Its 95% interval, from {low} to {high}, leaves out zero.", **ends))
            if len(gaps) > 1:
                sentences.append(
                    tr("It is the largest of {n}, and chance alone does that to one gap in 20.", n=len(gaps))
                )
        elif gap.gap:
            sentences.append(tr("That could be noise: its 95% interval runs from {low} to {high}.", **ends))
    else:
        flagged, items = f"{counts['flagged']:,}", counted(len(view.benchmark.items), "item")
        sentences.append(
            tr("A probed model may know {flagged} of the {items} from memory.", flagged=flagged, items=items)
        )
    if sweeps := [each for each in view.contamination.sweeps if each.scores]:
        sentences.append(thresholds(view.ranking.ranked, sweeps))
    return [*sentences, *clean_against_all(view.standings, view.publication.rank_on)]


def thresholds(ranked: Sequence[Entry], sweeps: Sequence[Sweep]) -> str:
    """Whether the order on the clean split depends on the threshold at which an item is flagged."""
    ranks = {entry: {each.scores[entry.id][1] for each in sweeps if entry.id in each.scores} for entry in ranked}
    if len({each.items for each in sweeps}) == 1:
        return tr("The threshold for flagging an item does not matter: each one tried leaves the same items clean.")
    if all(len(own) <= 1 for own in ranks.values()):
        return tr("The threshold for flagging an item does not matter: the order is the same at each one tried.")
    if always := [entry for entry in ranked if ranks[entry] == {1}]:
        return tr("{name} is first at every threshold tried, but other ranks move.", name=name_of(always[0]))
    return tr("The threshold for flagging an item matters: no entry is first at each one tried.")


def funnel(own: Funnel) -> str:
    """How many items pass the gates with one reader."""
    facts = {"sound": f"{own.counts['sound']:,}", "items": counted(own.tested, "item")}
    return tr("With {reader} as the reader, every gate is passed by {sound} of {items}.", reader=own.reader, **facts)


def gates(own: Funnel) -> Iterator[str]:
    """What one reader's funnel shows: the items that pass, those that fail and stay or go, and the untested ones."""
    yield funnel(own)
    excluded, untested = sum(own.excluded.values()), own.counts["untested"]
    if excluded:
        yield tr("This version leaves out {items} that failed.", items=counted(excluded, "item"))
    if kept := own.tested - own.counts["sound"] - excluded:
        yield tr("The ranking still counts {items} that failed.", items=counted(kept, "item"))
    if untested:
        yield tr("Untested, or changed since: {items}.", items=counted(untested, "item"))


def strengths(entry: Entry, slices: Mapping[str, Ranking]) -> list[str]:
    """The slices where an entry does best and worst, which are given by their labels."""
    own = _scores(entry, slices)
    if len(own) < 2:
        return []
    ordered = sorted(own.values(), key=lambda score: score.value)
    low, high = _value(ordered[0]), _value(ordered[-1])
    if low == high:
        return [tr("{name} scores {value} in every slice.", name=name_of(entry), value=high)]
    at = {end: [label for label, score in own.items() if _value(score) == end] for end in (low, high)}
    x, y = (high, low) if ordered[0].metric.higher_is_better else (low, high)
    values = {"name": name_of(entry), "best": listed(at[x]), "x": x, "worst": listed(at[y]), "y": y}
    overlap = max(own[label].high for label in at[low]) >= min(own[label].low for label in at[high])
    return [
        tr("{name} does best on {best} ({x}) and worst on {worst} ({y}).", **values),
        *([tr("The intervals overlap, so that may be noise.")] if overlap else []),
    ]


def leader_by_slice(entry: Entry, slices: Mapping[str, Ranking], metric: Measure | None = None) -> Iterator[str]:
    """In how many slices an entry is best, level with the best, and behind. Where all score alike, none is best."""
    own = _scores(entry, slices, metric)
    firsts = {
        name: sum(score.rank == 1 for other in each.entries if (score := each.score(other.id, own[name].metric.name)))
        for name, each in slices.items()
        if name in own and own[name].leads
    }
    alone = [own[name] for name, count in firsts.items() if count == 1]
    facts = {"name": name_of(entry), "count": len(alone), "all": len(slices)}
    if not alone:
        yield tr("{name} is not the sole leader in any of the {all} slices.", **facts)
    elif len(alone) == len(slices):
        yield tr("{name} is the sole leader in every slice.", **facts)
    else:
        yield tr("{name} is the sole leader in {count} of the {all} slices.", **facts)
    if clear := sum(score.worst_rank == 1 for score in alone):
        yield tr("Its lead is more than noise in {slices}.", slices=counted(clear, "slice"))
    elif alone:
        yield tr("Wherever it leads, that could be noise.")
    if shared := len(firsts) - len(alone):
        yield tr("It shares the lead in {slices}.", slices=counted(shared, "slice"))
    if alike := sum(score.rank == 1 and len(slices[name].ranked) > 1 for name, score in own.items()) - len(firsts):
        yield tr("All entries score alike in {slices}.", slices=counted(alike, "slice"))
    if beaten := sum(score.best_rank > 1 for score in own.values()):
        yield tr("Another entry is clearly ahead of it in {slices}.", slices=counted(beaten, "slice"))


def slices(view: VersionView, metric: Measure, split: str) -> list[str]:
    """How a split's leader on a metric fares in the slices of the first tag."""
    ranking, breakdown = view.standings[split], view.breakdowns[0]
    by_label = {label: each for label, each in breakdown.by_split[split].items() if each.ranked}
    top = [entry for entry in ranking.entries if (score := ranking.score(entry.id, metric.name)) and score.rank == 1]
    if not top or len(by_label) < 2 or len(ranking.ranked) < 2:
        return []
    first, *rest = leader_by_slice(top[0], by_label, metric)
    facts = {"metric": tr(metric.title), "tags": tr(breakdown.title), "split": tr(split)}
    return [
        first,
        " ".join([tr("These are the slices by {tags}, ranked by {metric} on {split} items.", **facts), *rest]),
    ]


def metrics(view: VersionView, split: str) -> list[str]:
    """Whether a split's leader also has the best score on the other metrics."""
    ranking = view.standings[split]
    if len(ranking.ranked) < 2 or len(view.metrics) < 2:
        return []
    leader = leaders(ranking)[0]
    lost = [each for each in view.metrics if not ((score := ranking.score(leader.id, each.name)) and score.rank == 1)]
    facts = {"name": name_of(leader), "count": len(view.metrics) - len(lost), "all": len(view.metrics)}
    if not lost:
        return [tr("{name} is first, alone or with others, on every metric.", **facts)]
    return [
        tr("{name} is first, alone or with others, on {count} of the {all} metrics.", **facts),
        tr(
            "On {split} items it is not first on {metrics}.",
            split=tr(split),
            metrics=series(tr(each.title) for each in lost),
        ),
    ]


def changes(view: VersionView) -> list[str]:
    """What a version has changed since the one before, and whose score that moves most."""
    if (since := view.publication.changes) is None:
        return []
    done = []
    if since.added:
        done.append(tr("adds {items}", items=counted(len(since.added), "item")))
    if since.dropped:
        done.append(tr("drops {items}", items=counted(len(since.dropped), "item")))
    if since.reworded:
        done.append(tr("rewords {items}", items=counted(len(since.reworded), "item")))
    if since.corrected and view.definition.task.has_gold:
        done.append(tr("corrects the gold of {items}", items=counted(len(since.corrected), "item")))
    facts = {"new": view.version, "old": since.since}
    if done:
        sentences = [tr("Since {old}, {new} {changes}.", changes=listed(done), **facts)]
    else:
        sentences = [tr("{new} asks the same items as {old}.", **facts)]
    if since.settings:
        sentences.append(tr("These settings differ: {settings}.", settings=series(since.settings)))
    if view.movements:
        entry, moved = max(view.movements, key=lambda each: abs(each[1].after - each[1].before))
        before, after = (figure(value, view.ranking.metric) for value in (moved.before, moved.after))
        sentences.append(
            tr("On the items that both ask, no entry's score moves.")
            if before == after
            else tr(
                "On the items that both ask, {name} moves most, from {x} to {y}.",
                name=name_of(entry),
                x=before,
                y=after,
            )
        )
    return sentences


def _scores(entry: Entry, slices: Mapping[str, Ranking], metric: Measure | None = None) -> dict[str, Score]:
    name = metric.name if metric else None
    return {label: score for label, each in slices.items() if (score := each.score(entry.id, name))}


def _value(score: Score) -> str:
    return figure(score.value, score.metric)
