"""What a document's own manner says: the kind of text that it is, and how its sections open."""

import numpy as np
from numpy.typing import NDArray

from multiseg.scorers._reading import Floats, Reading

# An opening that this many other units share counts for half of what they show.
_DOUBT = 2.0


def echoes(reading: Reading, signs: Floats) -> Floats:
    """For each unit, the mean signs of a cut at the other units that open with the same words.

    An author who starts one section with "The Tenant shall" or "Next question" starts others so.
    The rows are for one word and then for two, each ending with how many such units there are.
    """
    terms, n_units = reading.terms, len(reading.sizes)
    places = terms.unit_starts[:-1] + np.arange(2)[:, None]
    words = np.append(terms.word_ids, 0).take(places, mode="clip") + 1
    first, second = words * (places < terms.unit_starts[1:])
    pairs = np.unique(first.astype(np.int64) << 32 | second, return_inverse=True)[1]
    signs = np.vstack([signs - signs.mean(axis=1, keepdims=True), np.ones(n_units)])
    signs[:, 0] = 0
    rows = np.array([[np.bincount(k, sign)[k] - sign for sign in signs] for k in (first, pairs)])
    rows[:, :-1] /= rows[:, -1:] + _DOUBT
    rows[:, -1] = np.log1p(rows[:, -1] * min(1, 100 / n_units))
    return rows.reshape(-1, n_units).astype(np.float32)


def kind_of_text(
    reading: Reading, opens_block: NDArray[np.bool_], punctuation: Floats, openings: Floats
) -> list[float]:
    """How varied its words and units are, how long its paragraphs, and how plain its cues.

    `punctuation` holds the shares of some marks, and `openings` the wording's scores for opening.
    """
    n_terms, n_blocks = len(reading.bags) + 1, np.count_nonzero(opens_block)
    has_blocks = 1 < n_blocks < len(opens_block)
    return [
        # Vocabulary grows as about this power of the length.
        np.log((len(reading.spread) + 1) / n_terms**0.8),
        np.log(reading.sizes + 2.0).std(),
        float(has_blocks),
        np.log(min(n_terms / n_blocks, 300) / 30) if has_blocks else 0.0,
        *np.sqrt(punctuation),
        *openings[[0, 1, -1]].std(axis=1),
        *openings[:2].mean(axis=1),
    ]
