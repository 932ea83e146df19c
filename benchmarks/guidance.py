"""What five corrections and a sentence encoder each gain in B-cubed F1.

Run from the repository's root: python -m benchmarks.guidance CORPORA AID [NAME ...]
"""

import warnings
from collections import Counter
from collections.abc import Sequence

import numpy as np

import multiseg
from benchmarks._common import corpus_names, corpus_parser, print_table, timed
from multiseg.metrics import b_cubed
from training import labelled_sets as data

N_CORRECTIONS, MOST_DOCUMENTS = 5, 12
ENCODER = "Xenova/all-MiniLM-L6-v2"


def documents_of(members: data.Set) -> list[multiseg.Document]:
    return [multiseg.Document.from_units(m.units, name=str(i)) for i, m in enumerate(members)]


def labels_of(comparison: multiseg.Comparison) -> list[np.ndarray]:
    return [segmentation.labels for segmentation in comparison.segmentations]


def f1(pairs: Sequence[Sequence[float]]) -> float:
    precision, recall = np.mean([pair[:2] for pair in pairs], axis=0)
    return float(2 * precision * recall / (precision + recall))


def simulated(members: data.Set, labels: list[np.ndarray], random: np.random.Generator) -> list:
    """A misplaced true segment, a well placed one on its topic, and whether to merge their topics.

    A user merges two topics if each is mostly about that same thing, and otherwise moves a passage.
    """
    by_topic: dict[str, list] = {}
    contents: dict[int, Counter[str]] = {}
    for position, member in enumerate(members):
        for start, stop in member.segments():
            found = Counter(labels[position][start:stop].tolist())
            by_topic.setdefault(member.labels[start], []).append(((position, start, stop), found))
            for label, count in found.items():
                contents.setdefault(label, Counter())[member.labels[start]] += count
    moves = []
    for topic, segments in by_topic.items():
        main = sum((found for _, found in segments), Counter()).most_common(1)[0][0]
        guide = max(segments, key=lambda segment: segment[1][main] / segment[1].total())[0]
        for run, found in segments:
            if found[main] < 0.75 * found.total() and run != guide:
                other = next(label for label, _ in found.most_common() if label != main)
                is_same = all(contents[x][topic] > 0.5 * contents[x].total() for x in (main, other))
                moves.append((run, guide, (other, main) if is_same else None))
    return [moves[i] for i in random.permutation(len(moves))[:N_CORRECTIONS]]


def unit_in(
    run: tuple[int, int, int], labels: list[np.ndarray], label: int
) -> tuple[int, int, int]:
    position, start, stop = run
    units = start + np.flatnonzero(labels[position][start:stop] == label)
    return position, units[len(units) // 2], units[len(units) // 2] + 1


def corrections(sets: list[data.Set]) -> dict[str, object]:
    before, after, holds, random = [], [], [], np.random.default_rng(0)
    for members in sets:
        documents = documents_of(members)
        first = labels_of(multiseg.align(documents))
        moves = simulated(members, first, random)

        def quote(position, start, stop, members=members):
            units = members[position].units
            text, before = " ".join(units[start:stop]), " ".join(units[:start])[-80:]
            return {"text": text, "before": before, "document": str(position)}

        entries, quoted = [], []
        for run, guide, topics in moves:
            kind, key, pair = "move", "to", (run, guide)
            if topics:
                kind, key = "merge", "with"
                pair = unit_in(run, first, topics[0]), unit_in(guide, first, topics[1])
            entries.append({"kind": kind, "passage": quote(*pair[0]), key: quote(*pair[1])})
            quoted.append(pair)
        second = labels_of(multiseg.align(documents, corrections=entries))
        is_free = [np.ones(len(own), dtype=bool) for own in first]
        for pair, move in zip(quoted, moves, strict=True):
            holds.append(len({x for d, a, b in pair for x in second[d][a:b].tolist()}) == 1)
            for position, start, stop in move[:2]:
                is_free[position][start:stop] = False
        kept = [
            (m, free, a, b)
            for m, free, a, b in zip(members, is_free, first, second, strict=True)
            if free.any()
        ]
        if moves and kept:
            truth = [np.array(member.labels)[free].tolist() for member, free, _, _ in kept]
            before.append(b_cubed(truth, [own[free] for _, free, own, _ in kept]))
            after.append(b_cubed(truth, [own[free] for _, free, _, own in kept]))
    scores = {"before": f1(before), "after": f1(after), "gain": f1(after) - f1(before)}
    return scores | {"corrections": len(holds), "hold": sum(holds)}


def encoder(sets: list[data.Set]) -> dict[str, object]:
    row, seconds = {}, []
    for name, chosen in (("without", None), ("with", ENCODER)):
        model = multiseg.MultiSegmenter(encoder=chosen, random_state=0)
        model.fit(documents_of(sets[0])[:1])  # loading is no part of the cost
        found, cost = timed(lambda m=model: [m.fit_predict(documents_of(s)) for s in sets])
        pairs = zip(sets, found, strict=True)
        row[name] = f1([b_cubed([m.labels for m in members], own) for members, own in pairs])
        seconds.append(cost)
    return row | {"gain": row["with"] - row["without"], "times the CPU": seconds[1] / seconds[0]}


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("aid", choices=("corrections", "encoder"))
    parser.add_argument("names", nargs="*", help="corpora to score (default: all)")
    parser.add_argument("--sets", type=int, default=15, help="the most sets of each corpus")
    parser.set_defaults(half="check")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    measure = {"corrections": corrections, "encoder": encoder}
    rows = {}
    for name in arguments.names or corpus_names(arguments.corpora, "multi"):
        sets = data.read_sets(arguments.corpora, name, arguments.half)[: arguments.sets]
        rows[name] = measure[arguments.aid]([members[:MOST_DOCUMENTS] for members in sets])
    rows["mean"] = {"gain": float(np.mean([row["gain"] for row in rows.values()]))}
    print_table(arguments.aid.capitalize(), rows)


if __name__ == "__main__":
    main()
