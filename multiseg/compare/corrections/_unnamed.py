"""Which of a result's topics a "topic" correction means, when it only lists passages."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from multiseg.compare.corrections._groups import Group
from multiseg.compare.corrections._places import Run
from multiseg.compare.corrections._runs import Labels

# What a topic that is quoted whole counts for. Only its title and claims are then at stake, and a
# correction that gives a title cares even less. Any other topic has passages that will follow.
_NOTHING_FOLLOWS, _OWN_TITLE = 0.1, 0.01
# Less than any of those, so that the share of its units only breaks ties.
_SHARE = 0.001


def likeliest_topics(
    firsts: Mapping[Group, Run],
    labels: Sequence[Labels],
    held: Mapping[int, Collection[int]],
    taken: Collection[int],
    n_listed: int,
) -> list[tuple[Group, int]]:
    """Pair groups with topics that they quote, one to one: at best, that of the first passage.

    `held` has each source's units that some correction speaks of. The `taken` topics go to none.
    """
    if not firsts:
        return []
    free = (np.delete(own, list(held.get(i, ()))) for i, own in enumerate(labels))
    has_rest = set(np.concatenate([*free]).tolist())
    gains: dict[tuple[int, int], float] = {}
    groups = list(firsts)
    for row, (group, (document, start, stop)) in enumerate(firsts.items()):
        first = Counter(labels[document][start:stop].tolist()).most_common(1)[0][0]
        is_titled = "title" in group.marks
        for label, size in Counter(int(labels[d][u]) for d, u in sorted(group.units)).items():
            if label in taken or (is_titled and label < n_listed and label not in has_rest):
                continue
            stake = 1 if label in has_rest else _OWN_TITLE if is_titled else _NOTHING_FOLLOWS
            gains[row, label] = stake * (1 + (label == first)) + _SHARE * size / len(group.units)
    best = dict(sorted(gains, key=gains.__getitem__))  # each row keeps its last label
    if len(set(best.values())) < len(best):
        from scipy.optimize import linear_sum_assignment  # slow to import, and seldom needed

        columns = {label: i for i, label in enumerate(dict.fromkeys(label for _, label in gains))}
        table = np.zeros((len(groups), len(columns)))
        for (row, label), gain in gains.items():
            table[row, columns[label]] = gain
        pairs, found = zip(*linear_sum_assignment(-table), strict=True), list(columns)
        best = {int(row): found[column] for row, column in pairs if table[row, column]}
    return [(groups[row], label) for row, label in best.items()]
