"""Count which phrases open and close topics, and find the same directions among the vectors."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from multiseg.lexicon import WordPieces
from multiseg.scorers import Reading, Wording
from multiseg.scorers._wording import (
    N_ZONES,
    ODDS_STEP,
    ROLES,
    SLOT_BITS,
    phrase_slots,
    words_in_place,
    zone_sums,
)
from multiseg.text import analyze
from training.corpora import Example

# A phrase needs about this many sightings to count, and one corpus gives it about this many.
_PRIOR_COUNT, _SATURATION = 4.0, 12.0
_RIDGE, _MOST_UNITS, _SAMPLED_SHARE = 0.3, 70_000, 0.15


def _roles(example: Example) -> NDArray[np.float32]:
    """Each unit's roles. A document's ends have none, since they are no choice."""
    roles = np.zeros((len(example.units), len(ROLES)), dtype=np.float32)
    roles[example.bounds[1:-1], 0] = roles[example.bounds[1:-1] - 1, 1] = 1
    roles[example.paragraph_starts or [], 2] = 1
    return roles[1:-1]


class Tally:
    """One corpus's statistics. Any set of tallies gives a `Wording`, so folds cost nothing."""

    def __init__(self, examples: list[Example], pieces: WordPieces) -> None:
        random = np.random.default_rng(0)
        slots, roles, rates, rows, n_units = [], [], [], [], 0
        for example in (e for e in examples if len(e.units) > 3):
            if (n_units := n_units + len(example.units)) > _MOST_UNITS:
                break
            document, own = example.document(), _roles(example)
            terms = analyze([document], "en", stem=False)
            reading = Reading(document, terms, pieces.word_vectors(terms.words))
            words = words_in_place(reading.terms)[1:-1]
            slots.append(phrase_slots(reading.terms, words))
            roles.append(own)
            rates.append(np.broadcast_to(own.mean(axis=0), own.shape))
            # Units without a role are many and alike, so a sample of them is enough.
            chosen = own[:, :2].any(axis=1) | (random.random(len(own)) < _SAMPLED_SHARE)
            if chosen.sum() > 2:
                sums = zone_sums(reading, words[chosen]).reshape(chosen.sum(), -1)
                both = np.hstack([sums, own[chosen]])
                rows.append(both - both.mean(axis=0))
        self._count(np.vstack(slots), np.vstack(roles), np.vstack(rates))
        both = np.vstack(rows)
        self.moments = (both.T @ both).astype(np.float64) / np.sqrt(len(both))

    def _count(self, slots: NDArray, roles: NDArray, rates: NDArray) -> None:
        def totals(values: NDArray) -> NDArray[np.float32]:
            columns = (column.repeat(slots.shape[1]) for column in values.T)
            return np.float32([np.bincount(slots.ravel(), c, 1 << SLOT_BITS) for c in columns]).T

        seen, expected = totals(roles), totals(rates)
        # No corpus decides alone, however large it is.
        damping = 1 / np.sqrt(1 + (seen + expected) / _SATURATION)
        self.seen, self.expected = seen * damping, expected * damping


def wording_of(tallies: Collection[Tally]) -> Wording:
    seen = sum(tally.seen for tally in tallies) + _PRIOR_COUNT
    expected = sum(tally.expected for tally in tallies) + _PRIOR_COUNT
    odds = np.clip(np.rint(np.log(seen / expected) / ODDS_STEP), -127, 127).astype(np.int8, "C")
    odds[0] = 0
    moments, n = sum(tally.moments for tally in tallies), len(ROLES)
    inputs = moments[:-n, :-n]
    ridge = _RIDGE * inputs.trace() / len(inputs) * np.eye(len(inputs))
    probes = np.linalg.solve(inputs + ridge, moments[:-n, -n:]).reshape(N_ZONES, -1, n)
    return Wording(odds, np.ascontiguousarray(probes.transpose(1, 0, 2), dtype=np.float32))
