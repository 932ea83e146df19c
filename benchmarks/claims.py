"""How often statements, "only here" and "not in" are true, on text that was not fitted.

Run from the repository's root: python -m benchmarks.claims CORPORA [--pairs | --differs | --scale]
"""

import resource
import warnings
from collections.abc import Iterable
from itertools import cycle, islice

import numpy as np

import multiseg
from benchmarks._common import corpus_names, corpus_parser, print_table, timed
from benchmarks._statements import print_differences, print_pairs
from multiseg.io import write
from multiseg.results import CLAIM_THRESHOLD
from training import labelled_sets as data
from training.manifest import manifest

MOST_SOURCES = 8


def outcomes(members: data.Set) -> tuple[list[tuple[float, bool]], list[tuple[float, bool]]]:
    """The probability and the truth of "only here" for each unit, and of each possible "not in".

    A source truly lacks a topic if it lacks the true topics of most of that topic's units.
    """
    comparison, holders = multiseg.align([m.document() for m in members]), data.holders(members)
    only = [
        (segment.only_here, holders[label] == 1)
        for member, segmentation in zip(members, comparison.segmentations, strict=True)
        for segment in segmentation
        for label in member.labels[segment.start : segment.stop]
    ]
    missing, held = [], [set(member.labels) for member in members]
    for topic in comparison.topics:
        places = ((p, s) for p, segments in topic.passages.items() for s in segments)
        labels = [label for p, s in places for label in members[p].labels[s.start : s.stop]]
        for position, chance in topic.missing_from.items():
            missing.append((chance, np.mean([x not in held[position] for x in labels]) > 0.5))
    return only, missing


def share(part: np.ndarray) -> float | str:
    return float(part.mean()) if len(part) else "-"


def scores(sets: Iterable[data.Set], pool: list) -> dict[str, float | str]:
    row: dict[str, float | str] = {}
    found = [outcomes(members) for members in sets if len(members) > 1]
    pool += found
    for kind, name in enumerate(("only here", "not in")):
        chances, truths = np.array([pair for both in found for pair in both[kind]]).reshape(-1, 2).T
        is_claimed = chances >= CLAIM_THRESHOLD
        row[f"{name}: claimed"] = share(is_claimed)
        row[f"{name}: true"] = share(truths[is_claimed])
        row[f"{name}: recall"] = share(is_claimed[truths > 0])
    return row


def print_calibration(title: str, pool: list) -> None:
    rows: dict[str, dict[str, object]] = {}
    for kind, name in enumerate(("only here", "not in")):
        chances, truths = np.array([pair for both in pool for pair in both[kind]]).T
        for low, high in ((0, 0.1), (0.1, 0.3), (0.3, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1.01)):
            chosen = truths[(chances >= low) & (chances < high)]
            row = rows.setdefault(f"{low} to {min(high, 1)}", {})
            row |= {f"{name}: cases": len(chosen), f"{name}: true": share(chosen)}
    print_table(title, rows)


def print_scale(corpora) -> None:
    """CPU seconds for sources of 100 sentences, made of runs from real ones."""
    members = [m for sets in data.read_sets(corpora, "beigebook", "all") for m in sets]
    random, rows = np.random.default_rng(0), {}
    for size in (25, 50, 100):
        documents = []
        for member in members[:size]:
            other = members[random.integers(size, len(members))]
            units = [*member.units[:50], *islice(cycle(other.units), 10, 10 + 100)][:100]
            documents.append(multiseg.Document.from_units(units))
        found, aligning = timed(lambda d=documents: multiseg.align(d))
        stating = timed(lambda c=found: [list(own) for own in c.statements])[1]
        writing = timed(lambda c=found: write(c.segmentations, format="json"))[1]
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        rows[f"{size:,}"] = {"align": aligning, "statements": stating, "JSON": writing, "MB": peak}
    print_table("Sources", rows)


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("names", nargs="*", help="corpora to score (default: all)")
    parser.add_argument("--scale", action="store_true", help="time 25, 50 and 100 sources")
    parser.add_argument("--pairs", action="store_true", help="score statements on pairs/")
    parser.add_argument("--differs", action="store_true", help="list the claims on multi/news")
    parser.add_argument("--most", type=int, help="sets of each corpus (default: 25, or 300 pairs)")
    parser.set_defaults(half="check")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    if arguments.scale:
        return print_scale(arguments.corpora)
    if arguments.pairs:
        return print_pairs(arguments.corpora, arguments.names, arguments.most or 300)
    if arguments.differs:
        return print_differences(arguments.corpora, arguments.half)
    most = arguments.most or 25
    plain, removed, pools = {}, {}, {False: [], True: []}
    for name in arguments.names or corpus_names(arguments.corpora, "multi"):
        random, is_unseen = np.random.default_rng(0), manifest()[f"multi/{name}"].fit == "none"
        sets = data.read_sets(arguments.corpora, name, arguments.half)[:most]
        plain[name] = scores((members[:MOST_SOURCES] for members in sets), pools[is_unseen])
        small = (data.some_of(members, 4, random) for members in islice(cycle(sets), min(most, 12)))
        cut = [data.with_sections_removed(members, random) for members in small]
        removed[name] = scores(cut, pools[is_unseen])
    for title, rows in (("As they are", plain), ("Sections removed", removed)):
        columns = {
            key: [row[key] for row in rows.values() if row[key] != "-"] for key in plain[name]
        }
        print_table(title, rows | {"mean": {key: share(np.array(v)) for key, v in columns.items()}})
    for is_unseen, pool in pools.items():
        if pool:
            print_calibration("Never fitted" if is_unseen else "Fitted kinds", pool)


if __name__ == "__main__":
    main()
