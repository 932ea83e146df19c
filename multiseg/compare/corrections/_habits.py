"""Keep a corrected result near the one that the user saw."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.corrections._groups import Group, Unit

Labels = NDArray[np.int32]

# The nats that a unit earns by staying in its topic. With few, a second search loses more of what
# was right than the corrections mend.
_HABIT = 60.0
_MOST_HABITS = 200


def _sides(labels: Labels, gap: int) -> list[slice]:
    """The runs of one label that end and start at a gap, the shorter first."""
    edges = np.flatnonzero(np.diff(labels, prepend=-2, append=-2))
    before, after = slice(edges[edges < gap][-1], gap), slice(gap, edges[edges > gap][0])
    return sorted([after, before], key=lambda run: run.stop - run.start)


def habits(
    labels: Sequence[Labels],
    cuts: Iterable[Unit],
    joins: Iterable[Unit],
    homes: dict[int | None, Group],
    topics: list[Group],
) -> list[NDArray[np.float32]]:
    """Affinities that draw each unit to the topic that it had. Adds such topics to `topics`."""
    sizes = Counter(label for own in labels for label in own.tolist())
    for label in sorted(sizes, key=lambda label: (-sizes[label], label))[:_MOST_HABITS]:
        if label not in homes or "alone" in homes[label].marks:
            topics.append(topic := Group())
            homes[label] = topic
    table = np.zeros((max(sizes, default=0) + 2, len(topics)), dtype=np.float32)
    for label in sizes.keys() & homes.keys():
        table[label, topics.index(homes[label])] = _HABIT
    # A cut or a join is about whole segments, which a change of one unit would also satisfy.
    rows = [own.copy() for own in labels]
    for document, gap in sorted(joins):
        shorter, longer = _sides(rows[document], gap)
        rows[document][shorter] = rows[document][longer.start]
    for document, gap in sorted(cuts):
        if rows[document][gap - 1] == rows[document][gap]:
            rows[document][_sides(rows[document], gap)[0]] = -1  # the last row, which is empty
    return [table[own] for own in rows]
