"""Follow each document along a few others, through the likeness that the index's matcher gives."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from multiseg.index import AnalysedSet, Sentences
from multiseg.sampler.matches._tracks import STEPS, follow, match_odds

Floats = NDArray[np.float32]

# All but the last are means over a document's partners. A document alone has zeros.
_FACTS = (
    *STEPS,  # the chance of each kind of step from the match of the unit before to this unit's
    "arrived",  # the chance, by the partner alone, of a cut before this unit's match
    "left",  # the same after the match of the unit before
    "broken",  # the chance that a steady run of matches ends or begins here
    "copied",  # from 0 to 1, how far its most alike unit there is a copy
    "closest",  # the likeness of the most alike unit in any partner; 1 for a copy
)
MATCH_FACTS = np.dtype([(name, np.float32) for name in _FACTS])
# The likeness at which two units begin to count as copies, and the one at which they are.
COPIES = (0.5, 0.85)
# A document is compared with this many others, which keeps time linear in their number.
_N_PARTNERS = 3
# In a long partner, a block of units is compared only with those around its closest matches,
# which some of its units find. That keeps time linear in the length.
_BLOCK, _WINDOW, _PROBE_EVERY = 256, 640, 16
_CONTEXT = 4  # units on either side of a block, since a step is judged by those around it
# The prior of each of `STEPS`. Versions and translations mostly go on to the next unit; they stay
# or skip where a sentence was split or joined; and a passage with no match lasts several units.
_STEP_CHANCES = np.array([0.68, 0.1, 0.1, 0.06, 0.06, 0.2, 0.8], dtype=np.float32)
# See `match_odds`. One reworded sentence costs less than leaving the track and finding it again.
_EVEN, _STEEPEST, _LEAST_LOG_ODDS = 0.55, 8.0, -3.0
# Words and vectors count alike: across languages only the vectors speak.
_VECTOR_SHARE = 0.5


def match_facts(analysed: AnalysedSet, fitted: AnalysedSet | None = None) -> NDArray[np.void]:
    """`MATCH_FACTS` for the units of a set, or for those of new documents in a `fitted` set."""
    others, n_units = fitted or analysed, analysed.terms.n_units
    found = np.zeros((len(STEPS) + 3, _N_PARTNERS, n_units), dtype=np.float32)
    n_partners = np.ones(n_units, dtype=np.float32)
    if all_partners := [own for own in _partners(analysed, fitted) if own]:
        sentences = analysed.sentences if fitted is None else fitted.restated(analysed)
        # The end of a document is a cut, as its start is.
        opens = np.append(others.cut_chances, 1).astype(np.float32)
        opens[others.document_starts] = 1
    for document, partners in enumerate(all_partners):
        own = analysed.units_of(document)
        n_partners[own.start : own.stop] = len(partners)
        for first in range(own.start, own.stop, _BLOCK):
            stop = min(first + _BLOCK, own.stop)
            block = range(max(first - _CONTEXT, own.start), min(stop + _CONTEXT, own.stop))
            queries = sentences.take(block)
            for rank, partner in enumerate(partners):
                rows = _followed(queries, others, others.units_of(partner), opens)
                found[:, rank, first:stop] = rows[first - block.start : stop - block.start].T
    closest = found[-1]
    copied = np.clip((closest - COPIES[0]) / (COPIES[1] - COPIES[0]), 0, 1)
    totals = np.vstack([found[:-1].sum(axis=1), _broken(found).sum(axis=0), copied.sum(axis=0)])
    table = np.vstack([totals / n_partners, closest.max(axis=0)])
    return np.ascontiguousarray(table.T).view(MATCH_FACTS)[:, 0]


def _broken(steps: Floats) -> Floats:
    """A jump, stop or start counts as far as the two steps on either side of it are steady."""
    following, _, _, jump, stop, start, unmatched = steps[: len(STEPS)]
    # A document's first unit has no step, so that little reaches across it.
    padded = np.zeros((2, jump.shape[0], jump.shape[1] + 4), dtype=np.float32)
    padded[:, :, 2:-2] = following, unmatched
    pairs = (padded[..., :-1] + padded[..., 1:]) / 2
    (on_before, off_before), (on_after, off_after) = pairs[..., :-3], pairs[..., 3:]
    return on_before * (jump * on_after + stop * off_after) + start * off_before * on_after


def _partners(analysed: AnalysedSet, fitted: AnalysedSet | None) -> Iterator[list[int]]:
    """For each document, the next few. A duplicate is none: it would vouch for all that it has."""
    others, firsts = fitted or analysed, dict[tuple[int, bytes], tuple[int, int]]()
    starts, terms = others.bags
    ranks = []
    for document in range(len(others.documents)):
        units = others.units_of(document)
        content = len(units), terms[starts[units.start] : starts[units.stop]].tobytes()
        ranks.append(firsts.setdefault(content, (len(firsts), document))[0])
    distinct = [document for _, document in firsts.values()]
    for document in range(len(analysed.documents)):
        if fitted is None:
            later = range(ranks[document] + 1, ranks[document] + len(distinct))
            yield [distinct[rank % len(distinct)] for rank in later[:_N_PARTNERS]]
        else:
            yield distinct[:_N_PARTNERS]


def _followed(queries: Sentences, others: AnalysedSet, partner: range, opens: Floats) -> Floats:
    """The rows of `follow` for some neighbouring units, each with its highest likeness last."""
    window = partner
    if len(partner) > _WINDOW:
        probes = queries.take(range(0, len(queries), _PROBE_EVERY))
        middle = int(np.median(others.matcher.closest(probes, partner)[0]))
        first = min(max(middle - _WINDOW // 2, partner.start), partner.stop - _WINDOW)
        window = range(first, first + _WINDOW)
    table = others.matcher.table(queries, window)
    likeness = (1 - _VECTOR_SHARE) * table.words + _VECTOR_SHARE * table.centred
    odds = match_odds(likeness, _EVEN, _STEEPEST, _LEAST_LOG_ODDS)
    rows = follow(odds, _STEP_CHANCES, opens[window.start : window.stop + 1])
    return np.column_stack([rows, likeness.max(axis=1)])
