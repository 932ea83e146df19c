"""What a unit's wording says of whether it opens a topic, closes one, or opens a paragraph.

Two learned tables say so. One knows words and phrases by their hashes. The other reads the words'
vectors, and so also serves languages that it never saw.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from multiseg.scorers import _phrases
from multiseg.scorers._reading import Floats, Reading
from multiseg.text import Terms, hash_words

ROLES = ("opens", "closes", "opens a paragraph")
PHRASE_GROUPS = ("first", "early", "later", "last")
SLOT_BITS = 18
ODDS_STEP = 1 / 32
# The words that are looked at: the first 24 and the last 8.
_PLACES = np.r_[:24, -8:0].astype(np.int64)
# Each phrase's group, and its places.
_GROUPED = [
    *((0, places) for places in ([0], [0, 1], [0, 1, 2])),
    *((1, range(first, first + size)) for size in (1, 2) for first in range(1, 8)),
    *((1, range(first, first + 3)) for first in range(1, 4)),
    *((2, range(first, first + 2)) for first in range(8, 23)),
    *((3, range(first, first + size)) for size in (1, 2) for first in range(24, 33 - size)),
]
_PHRASES = np.array([[group, *places, -1, -1][:4] for group, places in _GROUPED], dtype=np.int64)
# The zones whose words' directions are added up: the first, the next three, the last three, all.
_ZONES = np.array([[0, 1], [1, 4], [29, 32], [0, 32]], dtype=np.int64)
N_ZONES = len(_ZONES)


def words_in_place(terms: Terms) -> NDArray[np.int32]:
    """Each unit's word at each of the places, or -1."""
    return _phrases.placed_words(terms.unit_starts, terms.word_ids, _PLACES)


def phrase_slots(terms: Terms, words: NDArray[np.int32]) -> NDArray[np.int32]:
    """The rows of `Wording.odds` that some units' phrases have."""
    return _phrases.slots_of(words, hash_words(terms.words), _PHRASES, SLOT_BITS)


def zone_sums(reading: Reading, words: NDArray[np.int32]) -> Floats:
    """What `Wording.probes` measures in some units, by unit, zone and dimension."""
    return _phrases.zone_directions(words, _ZONES, *reading.word_vectors)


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

    @cached_property
    def _probes_by_role(self) -> Floats:
        return np.ascontiguousarray(self.probes.T)

    def scores(self, reading: Reading) -> Floats:
        """The evidence of each group of phrases and then of the vectors, by role and by unit."""
        by_phrase = hash_words(reading.terms.words), _PHRASES, SLOT_BITS, self.odds, ODDS_STEP
        by_vector = _ZONES, *reading.word_vectors, self._probes_by_role
        return _phrases.wording_scores(words_in_place(reading.terms), *by_phrase, *by_vector)
