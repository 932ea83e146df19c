"""The parts of claims.py that score statements."""

from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

import multiseg
from benchmarks._common import HALVES, corpus_names, least_seconds, print_table, timed
from multiseg.results import CLAIM_THRESHOLD, Findings
from training.manifest import Row, manifest, sets_in

LABELS = {"only here": "only", "shared": "shared", "differs": "conflict", "partly": "partly"}


def _judged(pair: Row) -> list[list[tuple[str, float, int]]]:
    """For each side's sentences, the status, its probability, and the best match."""
    documents = [multiseg.Document.from_units(pair[side]["sentences"]) for side in "ab"]
    found = Findings(multiseg.align(documents).segmentations)
    return [
        [
            (s.status, s.probability, found.unit_at(1 - k, s.matches[1 - k][0].start_char))
            for s in own
        ]
        for k, own in enumerate(found.statements)
    ]


def print_pairs(corpora: Path, names: list[str], most: int) -> None:
    scores, sure = {}, defaultdict(dict)
    for name in names or corpus_names(corpora, "pairs"):
        sets = sets_in(manifest()[f"pairs/{name}"].path(corpora))[HALVES["check"]]
        pairs = [pair for own in sets for pair in own]
        pairs = pairs[:: max(len(pairs) // most, 1)][:most]
        _judged(pairs[0])  # loading the models is no part of the cost
        found, seconds = timed(lambda own=pairs: list(map(_judged, own)))
        rows, hits = [], []
        for pair, sides in zip(pairs, found, strict=True):
            for k, own in enumerate(sides):
                links = {(link[k], link[1 - k]) for link in pair["links"]}
                hits += [(unit, own[unit][2]) in links for unit in {unit for unit, _ in links}]
                rows += [(x, *s) for x, s in zip(pair[f"{'ab'[k]}_status"], own, strict=True) if x]
        truth, said, chances, _ = map(np.array, zip(*rows, strict=True))
        row = scores[name] = {}
        for status, label in LABELS.items():
            is_true, is_said = truth == label, said == status
            if is_true.any() and status != "partly":
                row[f"{status}: F1"] = (
                    2 * (is_true & is_said).sum() / (is_true.sum() + is_said.sum())
                )
            if (claimed := is_said & (chances >= CLAIM_THRESHOLD)).any():
                sure[name][status] = f"{is_true[claimed].mean():.2f} of {claimed.sum():,}"
        units = [unit for pair in pairs for side in "ab" for unit in pair[side]["sentences"]]
        floor = least_seconds(lambda own=units: CountVectorizer().fit_transform(own))
        row |= {"link": float(np.mean(hits)) if hits else "", "cost": seconds / floor}
    columns = ["only here: F1", "shared: F1", "differs: F1", "link", "cost"]
    print_table("Pairs", scores, columns)
    print_table("True at .7 or more", sure, list(LABELS))


def print_differences(corpora: Path, half: str) -> None:
    """Every two sentences that are said to differ, for a reader to judge."""
    for rows in sets_in(manifest()["multi/news"].path(corpora))[HALVES[half]]:
        found = multiseg.align(["\n\n".join(row["units"]) for row in rows])
        for position, statements in enumerate(found.statements):
            for s in statements:
                for d in (d for d in s.differences if d.source > position):
                    print(f"\n{rows[0]['set']} {d.probability:.2f}: {d.here.text} | {d.there.text}")
                    print(f"  {s.text}\n  {d.match.text}")
