"""What the standings show, in sentences that claim no more than the numbers do."""

from collections.abc import Iterator, Mapping, Sequence

from proofboard.score.entries import Entry
from proofboard.standings.display import counted, figure, items_of, paired
from proofboard.standings.ranking import Ranking

_NAMED = 3


def _names(entries: Sequence[Entry]) -> str:
    names = [entry.name for entry in entries]
    if len(names) > _NAMED + 1:
        names = [*names[:_NAMED], f"{len(names) - _NAMED} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def leaders(standings: Ranking) -> list[Entry]:
    """The entries that share the top score, with originals before their copies."""
    top = [entry for entry in standings.entries if (score := standings.score(entry.id)) and score.rank == 1]
    return sorted(top, key=lambda entry: entry.copy_of is not None)


def _value(standings: Ranking, entry: Entry) -> str:
    score = standings.score(entry.id)
    return figure(score.value if score else None, standings.metric)


def lead(standings: Ranking) -> str:
    """Who has the top score, and whether that is more than noise."""
    if not standings.items:
        return (
            f"There are no {'' if standings.split == 'all' else standings.split + ' '}items here, so nothing is ranked."
        )
    if standings.withheld:
        return "Scores on so few items would give the sealed gold away, so none is shown."
    if not (top := leaders(standings)):
        return "No entry is ranked yet."
    first, rest = top[0], [entry for entry in standings.ranked if entry not in top]
    score = f"{standings.metric.title} on {items_of(standings)} ({_value(standings, first)})"
    if len(standings.ranked) == 1:
        return f"{first.name} is the only ranked entry, so it has the best {score}."
    said = f"{_names(top)} {'has' if len(top) == 1 else 'share'} the best {score}"
    if close := [entry for entry in rest if not standings.differ(first.id, entry.id)]:
        return f"{said}, but cannot be told apart from {_names(close)}."
    return f"{said}, ahead of every other entry by more than noise." if rest else f"{said}."


def robustness(ranking: Ranking, variants: Mapping[str, Ranking]) -> str | None:
    """Whether the order depends on the judge or on the thresholds."""
    if not variants or len(ranking.ranked) < 2:
        return None

    def ranks(standings: Ranking) -> dict[str, int]:
        return {entry.id: score.rank for entry in standings.entries if (score := standings.score(entry.id))}

    tried = f"under {len(variants)} other ways of judging"
    top = {entry.id for entry in leaders(ranking)}
    if upset := [name for name, each in variants.items() if top.isdisjoint(entry.id for entry in leaders(each))]:
        return f"The top score depends on how it is judged: another entry has it with {' or '.join(upset)}."
    if moved := [name for name, each in variants.items() if ranks(each) != ranks(ranking)]:
        return f"The leader is the same {tried}, but other ranks move under {len(moved)} of them."
    return f"The order is the same {tried}."


def clean_against_all(splits: Mapping[str, Ranking], rank_on: str) -> Iterator[str]:
    """Whether the top score survives the clean split and, if not, whether the two leaders really differ."""
    if "clean" not in splits:
        return
    clean, everything = splits["clean"], splits["all"]
    if not clean.items:
        yield "The clean split is empty: no item passed the contamination tests."
    if len(clean.ranked) < 2 or len(everything.ranked) < 2:
        return
    if kept := [entry for entry in leaders(everything) if entry in leaders(clean)]:
        other = everything if rank_on == "clean" else clean
        yield f"{kept[0].name} also has the top score on {items_of(other)} ({_value(other, kept[0])})."
        return
    old, new = leaders(everything)[0], leaders(clean)[0]
    if (fallen := clean.score(old.id)) is None:
        return
    yield (
        f"The top score changes hands on the clean split: {old.name} has it on {items_of(everything)} "
        f"({_value(everything, old)}), but is ranked {fallen.rank} on the clean ones ({_value(clean, old)}), "
        f"where {new.name} has it ({_value(clean, new)})."
    )
    difference = clean.difference(new.id, old.id)
    detail = (
        f": on the clean items, {new.name} minus {old.name} is {paired(difference, clean.metric)}" if difference else ""
    )
    if clean.differ(new.id, old.id):
        yield f"That is more than noise{detail}."
    elif difference and (difference.low > 0 or difference.high < 0):
        yield f"Among {counted(len(clean.ranked), 'entry', 'entries')}, that could still be chance{detail}."
    else:
        either = "" if everything.differ(new.id, old.id) else " on either split"
        yield f"These two cannot be told apart{either}{detail}."
