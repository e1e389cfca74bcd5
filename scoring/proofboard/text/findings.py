"""Says what the standings show, in sentences that claim no more than the numbers do.

The numbers in them are formatted by display.py.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from proofboard.language import tr
from proofboard.score.entries import Entry
from proofboard.standings.standings import Ranking
from proofboard.text.display import all_of, any_of, counted, figure, items_of, paired, series

_NAMED = 3
_LIKE_A_LIST = re.compile(r"[,;，、；和]|\b(and|or|minus)\b")


class Badge(NamedTuple):
    """A few words beside a headline."""

    kind: Literal["good", "plain", "caution"]
    label: str


class Finding(NamedTuple):
    """What some standings show, in one line with badges, and then in whole sentences."""

    headline: str
    badges: list[Badge]
    sentences: list[str]


def name_of(entry: Entry) -> str:
    """An entry's name for a sentence, in quotes if it could be read as several names."""
    return f"“{entry.name}”" if _LIKE_A_LIST.search(entry.name) else entry.name


def original_of(entry: Entry, standings: Ranking) -> str:
    """The name of the entry that this one copies, or that of its folder if it is not listed."""
    return next((name_of(each) for each in standings.entries if each.id == entry.copy_of), str(entry.copy_of))


def names_of(entries: Sequence[Entry]) -> str:
    return listed([name_of(entry) for entry in entries])


def listed(names: Sequence[str]) -> str:
    """Lists names, as in "A, B and C". Of more than four, it gives three and counts the rest."""
    if len(names) > _NAMED + 1:
        names = [*names[:_NAMED], tr("{n} more", n=len(names) - _NAMED)]
    parts = [series(names[:-1]), names[-1]]
    return all_of(part for part in parts if part)


def leaders(standings: Ranking) -> list[Entry]:
    """The entries that share the top score, with originals before their copies."""
    return list(takewhile(lambda entry: (score := standings.score(entry.id)) and score.rank == 1, standings.ranked))


def _all_alike(standings: Ranking) -> bool:
    """Whether no ranked entry is behind another, so that none leads."""
    return len(leaders(standings)) == len(standings.ranked)


def _value(standings: Ranking, entry: Entry) -> str:
    score = standings.score(entry.id)
    return figure(score.value if score else None, standings.metric)


def _top_score_words(standings: Ranking) -> str:
    return tr("top score") if standings.metric.higher_is_better else tr("best score")


def finding_of(splits: Mapping[str, Ranking], split: str) -> Finding:
    """The finding on one of `splits`, which are standings of one slice and metric."""
    standings = splits[split]
    top, close = leaders(standings), _close_to_leader(standings)
    sentences = [_lead(standings, close)]
    # What is said of an empty clean split is untrue of a slice that merely has no clean item.
    compares = split != "flagged" and "clean" in splits and bool(splits["clean"].ranked or not standings.slice)
    if compares:
        sentences += clean_against_all(splits, split)
    if not top:
        return Finding(sentences[0], [], sentences[1:])
    facts = {"name": name_of(top[0]), "metric": tr(standings.metric.title), "value": _value(standings, top[0])}
    if len(standings.ranked) == 1:
        return Finding(tr("{name} is the only ranked entry, with {value} on {metric}", **facts), [], sentences)
    if _all_alike(standings):
        return Finding(tr("Every ranked entry scores {value} on {metric}", **facts), [], sentences)
    if len(top) == 1:
        headline = tr("{name} leads with {value} on {metric}", **facts)
    else:
        names = names_of(top) if len(top) == 2 else counted(len(top), "entry", "entries")
        headline = tr("{names} share the lead with {value} on {metric}", names=names, **facts)
    if not close:
        badges = [Badge("good", tr("Clear lead"))]
    elif len(top) == 1:
        badges = [Badge("plain", tr("Tied with {others}", others=counted(len(close), "other")))]
    else:
        badges = [Badge("plain", tr("Tied with {entries} below them", entries=counted(len(close), "entry", "entries")))]
    if compares and not _all_alike(other := splits["all" if split == "clean" else "clean"]):
        kept = {entry.id for entry in top} & {entry.id for entry in leaders(other)}
        if not kept:
            badges.append(Badge("caution", tr("Leader changes on clean")))
        elif len(kept) == len(top):
            label = tr("Also first on all items") if split == "clean" else tr("Also first on clean items")
            badges.append(Badge("good", label))
    return Finding(headline, badges, sentences)


def _close_to_leader(standings: Ranking) -> list[Entry]:
    """The entries below the top score that cannot be told apart from the first."""
    ranked = standings.ranked
    return [entry for entry in ranked[len(leaders(standings)) :] if not standings.differ(ranked[0].id, entry.id)]


def lead(standings: Ranking) -> str:
    """A sentence on who has the top score, and whether that is more than noise."""
    return _lead(standings, _close_to_leader(standings))


def _lead(standings: Ranking, close: Sequence[Entry]) -> str:
    if not standings.items:
        if standings.split == "all":
            return tr("There are no items here, so nothing is ranked.")
        return tr("There are no {split} items here, so nothing is ranked.", split=tr(standings.split))
    if standings.withheld:
        return tr("Scores on so few items would give the sealed gold away, so none is shown.")
    top = leaders(standings)
    if not top:
        return tr("No entry is ranked yet.")
    first = top[0]
    facts = {"metric": tr(standings.metric.title), "items": items_of(standings), "value": _value(standings, first)}
    if len(standings.ranked) == 1:
        return tr(
            "{name} is the only ranked entry, so it has the best {metric} on {items} ({value}).",
            name=name_of(first),
            **facts,
        )
    if _all_alike(standings):
        return tr("On {items}, every ranked entry has the same {metric} ({value}).", **facts)
    if len(top) == 1:
        said = tr("{name} has the best {metric} on {items} ({value})", name=name_of(first), **facts)
    else:
        said = tr("{names} share the best {metric} on {items} ({value})", names=names_of(top), **facts)
    if close:
        return tr("{lead}, but cannot be told apart from {names}.", lead=said, names=names_of(close))
    return tr("{lead}, ahead of every other entry by more than noise.", lead=said)


def upsets(ranking: Ranking, variants: Mapping[str, Ranking]) -> list[str]:
    """The other ways of judging under which none of the leaders has the top score."""
    top = {entry.id for entry in leaders(ranking)}
    return [tr(name) for name, each in variants.items() if top.isdisjoint(entry.id for entry in leaders(each))]


def robustness(ranking: Ranking, variants: Mapping[str, Ranking]) -> str | None:
    """A sentence on whether the order depends on the judge or on the thresholds. None with nothing to compare."""
    if not variants or len(ranking.ranked) < 2:
        return None

    def ranks(standings: Ranking) -> dict[str, int]:
        return {entry.id: score.rank for entry in standings.entries if (score := standings.score(entry.id))}

    if upset := upsets(ranking, variants):
        facts = {"top": _top_score_words(ranking), "ways": any_of(upset)}
        return tr("The {top} depends on how it is judged: another entry has it with {ways}.", **facts)
    if moved := [name for name, each in variants.items() if ranks(each) != ranks(ranking)]:
        return tr(
            "The leader is the same under {n} other ways of judging, but other ranks move under {moved} of them.",
            n=len(variants),
            moved=len(moved),
        )
    return tr("The order is the same under {n} other ways of judging.", n=len(variants))


def clean_against_all(splits: Mapping[str, Ranking], rank_on: str) -> Iterator[str]:
    """Sentences on whether the top score survives the clean split and, if not, whether the two leaders differ."""
    if "clean" not in splits:
        return
    clean, everything = splits["clean"], splits["all"]
    if not clean.items:
        yield tr("The clean split is empty: no item passed the contamination tests.")
    if len(clean.ranked) < 2 or len(everything.ranked) < 2:
        return
    if kept := [entry for entry in leaders(everything) if entry in leaders(clean)]:
        yield _lead_on_other_split(everything if rank_on == "clean" else clean, kept[0])
        return
    old, new = leaders(everything)[0], leaders(clean)[0]
    if (fallen := clean.score(old.id)) is None:
        return
    yield tr(
        "The {top} changes hands on the clean split: {old} has it on {items} ({before}), "
        "but is ranked {rank} on the clean ones ({after}), where {new} has it ({value}).",
        top=_top_score_words(clean),
        old=name_of(old),
        items=items_of(everything),
        before=_value(everything, old),
        rank=fallen.rank,
        after=_value(clean, old),
        new=name_of(new),
        value=_value(clean, new),
    )
    yield _change_of_hands(clean, everything, new, old)


def _lead_on_other_split(other: Ranking, leader: Entry) -> str:
    """A sentence on what the leader's first place is worth on `other`, the split that does not rank."""
    top = leaders(other)
    facts = {
        "name": name_of(leader),
        "top": _top_score_words(other),
        "items": items_of(other),
        "value": _value(other, leader),
    }
    if _all_alike(other):
        return _lead(other, [])
    if len(top) > 1:
        others = counted(len(top) - 1, "other entry", "other entries")
        said = tr("{name} shares the {top} on {items} ({value}) with {others}", others=others, **facts)
    else:
        said = tr("{name} also has the {top} on {items} ({value})", **facts)
    if close := [entry for entry in other.ranked[len(top) :] if other.alike(leader.id, entry.id)]:
        return tr("{lead}, but there it cannot be told apart from {names}.", lead=said, names=names_of(close))
    return tr("{sentence}.", sentence=said)


def _change_of_hands(clean: Ranking, everything: Ranking, new: Entry, old: Entry) -> str:
    """A sentence on whether the clean split's leader, `new`, really beats `old`, who leads on all items."""
    difference = clean.difference(new.id, old.id)
    if clean.differ(new.id, old.id):
        said = tr("That is more than noise")
    elif difference and (difference.low > 0 or difference.high < 0):
        said = tr("Among {entries}, that could still be chance", entries=counted(len(clean.ranked), "entry", "entries"))
    elif everything.differ(new.id, old.id):
        said = tr("These two cannot be told apart")
    else:
        said = tr("These two cannot be told apart on either split")
    if difference is None:
        return tr("{sentence}.", sentence=said)
    facts = {"verdict": said, "new": name_of(new), "old": name_of(old), "difference": paired(difference, clean.metric)}
    return tr("{verdict}: on the clean items, {new} minus {old} is {difference}.", **facts)
