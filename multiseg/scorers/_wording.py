"""What a unit's wording says of whether it opens a topic, closes one, or opens a paragraph.

Two learned tables say so. One knows words and phrases by their hashes. The other reads the words'
vectors, and so also serves languages that it never saw.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from multiseg.lexicon import sum_rows
from multiseg.scorers._bands import hash_words
from multiseg.scorers._reading import Floats, Reading
from multiseg.text import Terms

ROLES = ("opens", "closes", "opens a paragraph")
PHRASE_GROUPS = ("first", "early", "later", "last")
SLOT_BITS = 18
ODDS_STEP = 1 / 32
# The words that are looked at: the first 24 and the last 8.
_PLACES, _IS_FROM_END = np.r_[:24, -8:0], np.arange(32) >= 24
# Each phrase's group, and its places. A short phrase is padded with a place that holds nothing.
_PHRASES = [
    *((0, places) for places in ([0], [0, 1], [0, 1, 2])),
    *((1, range(first, first + size)) for size in (1, 2) for first in range(1, 8)),
    *((1, range(first, first + 3)) for first in range(1, 4)),
    *((2, range(first, first + 2)) for first in range(8, 23)),
    *((3, range(first, first + size)) for size in (1, 2) for first in range(24, 33 - size)),
]
_GROUPS = np.array([group for group, _ in _PHRASES])
_MEMBERS = np.array([[*places, 32, 32][:3] for _, places in _PHRASES]).T
_FIRSTS = np.searchsorted(_GROUPS, range(len(PHRASE_GROUPS)))
_MIX = np.uint32(0x9E3779B1)
# The zones whose words' directions are added up: the first, the next three, the last three, all.
N_ZONES = 4
_ZONES = [0], [1, 2, 3], [29, 30, 31], range(32)
_ZONE_PLACES, _ZONE_SIZES = np.concatenate(_ZONES), list(map(len, _ZONES))
_ZONE_OF_PLACE = np.repeat(np.arange(N_ZONES, dtype=np.int32), _ZONE_SIZES)
_ZONE_FIRSTS = np.cumsum([0, *_ZONE_SIZES[:-1]])


def words_in_place(terms: Terms) -> NDArray[np.int32]:
    """Each unit's word at each of the places, or -1."""
    first, stop = terms.unit_starts[:-1, None], terms.unit_starts[1:, None]
    tokens = np.where(_IS_FROM_END, stop, first) + _PLACES
    tokens[(tokens < first) | (tokens >= stop)] = -1
    return np.append(terms.word_ids, np.int32(-1))[tokens]


def phrase_slots(terms: Terms, words: NDArray[np.int32]) -> NDArray[np.int32]:
    """Each unit's phrases as rows of the table. Row 0 is for a phrase that it is too short for."""
    hashes = np.zeros(len(terms.words) + 1, dtype=np.uint32)
    hashes[:-1] = hash_words(" ".join(terms.words).encode(), len(terms.words)) >> 32 | 1
    placed = np.zeros((len(_PLACES) + 1, len(words)), dtype=np.uint32)
    placed[:-1] = hashes[words.T]
    first, second, third = placed[_MEMBERS]
    keys = ((first * _MIX + second) * _MIX + third + _GROUPS.astype(np.uint32)[:, None]) * _MIX
    return np.ascontiguousarray(((keys >> (32 - SLOT_BITS)) * (first > 0)).T, dtype=np.int32)


def zone_sums(words: NDArray[np.int32], values: Floats) -> Floats:
    """For each unit and zone, the sum of its words' values there, over the root of their count.

    `values` has the shape (n_words, N_ZONES, n_values).
    """
    rows = words[:, _ZONE_PLACES] * np.int32(N_ZONES) + _ZONE_OF_PLACE
    is_word = rows >= 0
    counts = np.add.reduceat(is_word, _ZONE_FIRSTS, axis=1, dtype=np.int64)
    indptr, table = np.append(0, counts.cumsum()), values.reshape(-1, values.shape[2])
    sums = sum_rows(indptr, rows[is_word], np.ones(len(table), dtype=np.float32), table)
    sums /= np.sqrt(np.maximum(counts, 1), dtype=np.float32).reshape(-1, 1)
    return sums.reshape(len(words), N_ZONES, -1)


@dataclass(frozen=True, eq=False)
class Wording:
    """The two tables.

    Attributes
    ----------
    odds : ndarray of shape (2 ** SLOT_BITS, n_roles)
        Each phrase's log odds, in `ODDS_STEP`.
    probes : ndarray of shape (n_dimensions, N_ZONES, n_roles)
        The directions that a word's vector is measured along.
    """

    odds: NDArray[np.int8]
    probes: Floats

    def scores(self, reading: Reading) -> Floats:
        """The evidence of each group of phrases and then of the vectors, by role and by unit."""
        words = words_in_place(reading.terms)
        slots, n = phrase_slots(reading.terms, words), len(words)
        indptr = np.append(np.arange(n)[:, None] * slots.shape[1] + _FIRSTS, slots.size)
        by_phrase = sum_rows(indptr, slots.ravel(), _STEPS, self.odds).reshape(n, -1, len(ROLES))
        products = reading.word_products(self.probes.reshape(len(self.probes), -1))
        by_vector = zone_sums(words, products.reshape(-1, N_ZONES, len(ROLES))).sum(axis=1)
        return np.concatenate([by_phrase, by_vector[:, None]], axis=1).T


_STEPS = np.full(1 << SLOT_BITS, ODDS_STEP, dtype=np.float32)
