"""Join the topics that a reader would call one.

The chain splits a topic wherever its parts can be told apart, and the more wording the documents
share, the finer that is. A small network says which of its topics belong together, from the cuts
between them, their likeness and their sizes. Topics that lie apart can join too, and so return.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from multiseg.lexicon import normalized, sum_groups
from multiseg.models import logit
from multiseg.sampler.default._extended import ExtendedModel
from multiseg.sampler.default._grain import LONGEST, usual_odds
from multiseg.sampler.search import Labels, segment_starts

Floats = NDArray[np.float64]
Pairs = NDArray[np.int64]
Judge = Callable[[Floats, Pairs, Labels], Floats]

# Beside its neighbours, each topic is tried with this many of the most alike, out of the largest.
_N_ALIKE, _N_LARGEST = 2, 200
# A round can halve the topics, and later rounds seldom join any.
_MOST_ROUNDS = 4
_TRAITS = ("size", "number", "overlap", "unit", "copied", "tracked", "mixed", "alone", "uneven")
# The last features describe the whole set: those traits, and two measures of its granularity.
N_SET_FEATURES = len(_TRAITS) + 2


class Merger:
    """Describes pairs of a set's topics, and joins those that a judge favours."""

    def __init__(self, model: ExtendedModel) -> None:
        self.model, self.evidence = model, model.evidence
        facts, documents = self.evidence.facts, self.evidence.unit_documents
        centred = model.survey.centred
        self.vectors = centred["meaning"]
        if "encoder" in centred:  # it has half the say, at the length that the network knows
            self.vectors = np.hstack([self.vectors, centred["encoder"]]) * np.float32(0.5**0.5)
        odds = np.clip(model.grain.log_odds, -7, 4)
        is_heading = facts["heading_rank"] > 0
        self.at_borders = np.column_stack(
            [
                odds + 3,
                odds - usual_odds(model.survey, model.grain.n_segments),
                logit(facts["cut_chance"], 0.01) + 3,
                is_heading,
                model.survey.unheaded,
            ]
        )
        sizes = np.diff(self.evidence.term_starts) + 1.0
        # Beyond the labelled lengths, a document counts as several, or all its topics look slight.
        totals = np.bincount(documents, sizes)
        shares = sizes / np.minimum(totals, LONGEST)[documents]
        self.by_unit = np.ones(len(sizes)), sizes, shares, model.survey.copies, model.survey.closest

    def _candidates(self, directions: NDArray[np.float32], sizes: Floats) -> tuple[Pairs, Floats]:
        """Keys of the pairs that are most alike, and each topic's highest cosine."""
        n = len(sizes)
        largest = np.argsort(-sizes, kind="stable")[:_N_LARGEST]
        cosines = directions @ directions[largest].T
        cosines[largest, np.arange(len(largest))] = -2
        keys, topics, best = [], np.arange(n), cosines.max(axis=1)
        for _ in range(min(_N_ALIKE, n - 1)):
            columns = cosines.argmax(axis=1)
            cosines[topics, columns] = -2
            keys.append(_keys(topics, largest[columns], n))
        return np.concatenate(keys), best

    def _held(self, labels: Labels, units: NDArray[np.integer]) -> NDArray[np.bool_]:
        """By topic and document, whether one of these units is there."""
        held = np.zeros((labels.max() + 1, self.evidence.n_documents), dtype=bool)
        held[labels[units], self.evidence.unit_documents[units]] = True
        return held

    def describe(self, labels: Labels) -> tuple[Floats, Pairs]:
        """Features of some pairs of topics, and those pairs. `labels` skips no number."""
        evidence, n = self.evidence, int(labels.max()) + 1
        starts = segment_starts(labels, evidence)
        topics, documents = labels[starts].astype(np.int64), evidence.unit_documents[starts]
        sums = sum_groups(self.vectors, labels, n)
        by_topic = [np.bincount(labels, values, n) for values in self.by_unit]
        totals = np.stack(by_topic, axis=1, dtype=np.float64)
        held = self._held(labels, starts)
        holders, directions = held.sum(axis=1), normalized(sums)
        alike, best = self._candidates(directions, totals[:, 1])
        inside = np.flatnonzero(documents[1:] == documents[:-1])
        borders = _keys(topics[inside], topics[inside + 1], n)
        keys, places = np.unique(np.append(borders, alike), return_inverse=True)
        a, b = np.divmod(keys, n)
        a, b = np.where(totals[a, 1] <= totals[b, 1], [a, b], [b, a])  # the smaller comes first
        places = places[: len(borders)]
        n_borders = np.bincount(places, minlength=len(keys))
        at_borders = np.zeros((len(keys), self.at_borders.shape[1]))
        np.add.at(at_borders, places, self.at_borders[starts[inside + 1]])
        cosines, both = (
            np.einsum("ij,ij->i", directions[a], directions[b]),
            (held[a] & held[b]).sum(axis=1),
        )
        fewer, more = np.minimum(holders[a], holders[b]), np.maximum(holders[a], holders[b])
        of_topics = np.column_stack(
            [
                np.log(totals[:, :3] / holders[:, None]) - (2, 4, -2),
                totals[:, 3:] / totals[:, :1],
                holders / evidence.n_documents,
                holders == 1,
                np.linalg.norm(sums, axis=1) / totals[:, 0],
            ]
        )
        of_set = [self.model.survey.traits[name] for name in _TRAITS]
        of_set += np.log(
            len(starts)
            / np.array([self.model.grain.n_segments.sum(), evidence.facts["cut_chance"].sum()])
        ).tolist()
        features = np.column_stack(
            [
                *(cosines, cosines - best[a], cosines - best[b]),
                *(n_borders > 0, np.minimum(n_borders / fewer, 2), np.minimum(n_borders / more, 2)),
                *(both / fewer, np.maximum(both - n_borders, 0) / fewer),
                at_borders / np.maximum(n_borders, 1)[:, None],
                *(of_topics[a], of_topics[b], np.tile(of_set, (len(keys), 1))),
            ]
        )
        return features, np.column_stack([a, b])

    def spares_headings(self, pairs: Pairs, labels: Labels) -> NDArray[np.bool_]:
        """Whether each pair can join: not if half the authors who have both gave each a section."""
        starts = segment_starts(labels, self.evidence)
        mains = starts[self.evidence.facts["heading_rank"][starts] == 1]
        n_parted = self._held(labels, mains)[pairs].all(axis=1).sum(axis=1)
        n_both = self._held(labels, starts)[pairs].all(axis=1).sum(axis=1)
        return np.less(2 * n_parted, np.maximum(n_both, 1))

    def merged(self, labels: Labels, judge: Judge) -> Labels:
        """Join the best pairs that have no topic in common, round after round.

        The judge gives each pair a score, which is above zero if they should join. A joined topic
        takes the lower of its two numbers.
        """
        for _ in range(_MOST_ROUNDS):
            numbers = np.flatnonzero(np.bincount(labels))
            if len(numbers) < 2:
                break
            features, pairs = self.describe(np.searchsorted(numbers, labels).astype(np.int32))
            scores = judge(features, numbers[pairs], labels)
            best = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores > 0)]
            if not len(best):
                break
            renamed, touched = np.arange(numbers[-1] + 1, dtype=np.int32), set[int]()
            for pair in numbers[pairs[best]].tolist():
                if touched.isdisjoint(pair):
                    renamed[max(pair)] = min(pair)
                touched.update(pair)
            labels = renamed[labels]
        return labels


def _keys(first: Pairs, second: Pairs, n: int) -> Pairs:
    return np.minimum(first, second) * n + np.maximum(first, second)
