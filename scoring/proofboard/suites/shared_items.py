"""Finds the items that a suite's members share, so that each counts as one draw however many members ask it.

Only what is public is looked at: no sealed gold, and no member's split.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.sparse import coo_matrix, csgraph

from proofboard.files.canonical import digest
from proofboard.score.definition import Definition
from proofboard.standings.slices import cluster_labels
from proofboard.stats.clusters import Clusters


def _item_keys(definition: Definition, by_gold: bool) -> list[str]:
    """A key for each item, which is the same in another member that has it: its question, if no other item asks that.

    An item with no question of its own goes by its id. Rows that were merely numbered are told apart `by_gold`.
    """
    items = definition.benchmark.items
    asked = Counter(item.question for item in items.values())
    keys = []
    for key, item in items.items():
        if item.question and asked[item.question] == 1:
            keys.append(item.question)
        else:
            gold = definition.task.gold[key].model_dump(mode="json") if by_gold else None
            keys.append(digest([key, item.question, gold]))
    return keys


def joint_clusters(members: Sequence[Definition], has_seal: bool) -> list[Clusters]:
    """The clusters of each member's items, in one numbering. Clusters that share an item are made one."""
    labels, count = [], 0
    holders = defaultdict(list)
    for member in members:
        own = cluster_labels(member.benchmark) + count
        labels.append(own)
        count = int(own.max()) + 1
        for key, label in zip(_item_keys(member, not has_seal), own.tolist(), strict=True):
            holders[key].append(label)
    links = np.array([(held[0], label) for held in holders.values() for label in held])
    graph = coo_matrix((np.ones(len(links)), (links[:, 0], links[:, 1])), shape=(count, count))
    count, joint = csgraph.connected_components(graph, directed=False)
    return [Clusters(joint[own].astype(np.intp), count) for own in labels]
