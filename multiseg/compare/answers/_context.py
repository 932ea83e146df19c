"""Evidence that needs scores: for a second look, for a whole cell, and for an answer's extent."""

from itertools import pairwise

import numpy as np

from multiseg.compare.answers._evidence import Columns, Evidence, lead
from multiseg.compare.answers._shape import Flags, Floats, Integers, Parts, Shape, taken
from multiseg.lexicon import normalized

# The surest answers of so many documents guide the search in the others. It keeps the work linear.
_WITNESSES = 5
# In nats behind the best unit. Further behind than this, all units are alike.
_FLOOR = -8
# A mean over cells is shrunk toward zero, as if there were so many more.
_IMAGINED_CELLS = 2
# Unlisted topics are taken to want every unit so much, or a lone topic would win all.
_UNLISTED_SHARE = 0.2
# Keeps the logarithm of a topic's hold on its units finite.
_LEAST_HOLD = 1e-3
# In nats. Cells further below the run's mean than this get a slope of their own.
_FAR_BELOW = 2
# A higher score is no surer. A sentence that was given as an example has one, and must not make the
# other documents' answers look poor.
_SURE = 3
# The very best of many documents would rise with their number.
_NEARLY_BEST = 0.9
# So small a share of a topic's words is as good as none.
_TRACE = 0.03
# A heading starts to name a topic at the first likeness, and surely does at the second.
NAMED = 0.4, 0.7


class Scores:
    """Each unit's log odds of being the answer, which compete within a document.

    Attributes
    ----------
    shares, behind : ndarray of shape (n_units, n_topics)
        Its share of its document's odds, and how far its score is below the best there.
    peaks, totals : ndarray of shape (n_documents, n_topics)
        The best score, and the log of the sum of the odds.
    """

    def __init__(self, values: Floats, documents: Parts) -> None:
        self.values, self.peaks = values, documents.peaks(values)
        behind = values - self.peaks[documents.of_unit]
        odds = np.exp(behind)
        sums = documents.sums(odds)
        self.shares, self.behind = odds / sums[documents.of_unit], np.maximum(behind, _FLOOR)
        self.totals = self.peaks + np.log(sums)
        self.chances = _squashed(values)
        self.sureness = _squashed(self.peaks) / np.sqrt(sums)


def _squashed(scores: Floats) -> Floats:
    """The sigmoid, several times faster where the tails need no precision."""
    return (1 + np.tanh(scores / 2)) / 2


def _from_others(evidence: Evidence, scores: Scores) -> Columns:
    """A unit's likeness to the other documents' surest answers, which teach the topic's words."""
    shape, own, whitened = evidence.shape, evidence.analysed.sentences, evidence.whitened
    documents, owners = shape.documents, shape.documents.of_unit
    chosen = np.argsort(-scores.sureness, axis=0, kind="stable")[:_WITNESSES]
    units = np.take_along_axis(documents.best(scores.values), chosen, axis=0).ravel()
    # By witness, topic and unit. No document is its own witness.
    trust = np.take_along_axis(scores.sureness, chosen, 0)[..., None] * (
        chosen[..., None] != owners
    )
    support = trust.sum(axis=0)

    def mean(values: Floats) -> Floats:
        return (np.einsum("wtu,wtu->tu", values.reshape(trust.shape), trust) / (support + 0.2)).T

    words = evidence.analysed.matcher.word_cosines(own.take(units), range(len(own)))
    captions = taken(own.plain, shape.captions)
    masses, meaning = scores.shares * scores.sureness[owners], np.zeros_like(scores.values)
    centres = whitened.T @ masses
    for start, stop in pairwise(documents.bounds.tolist() if len(documents.sizes) > 1 else ()):
        others = centres - whitened[start:stop].T @ masses[start:stop]
        meaning[start:stop] = whitened[start:stop] @ normalized(others.T).T
    return {
        "support": np.log1p(support.T),
        "others' words": mean(words),
        "others' best words": (words.reshape(trust.shape) * np.sqrt(trust)).max(axis=0).T,
        "others' meaning": meaning,
        "others' meaning in segment": shape.segments.means(meaning),
        "others' captions": mean(np.maximum(captions[units] @ captions.T, 0) ** 2),
        "others' places": mean(np.exp(-8 * np.abs(shape.places[units, None] - shape.places))),
    }


def _from_neighbours(shape: Shape, scores: Scores) -> Columns:
    behind, shares = scores.behind, scores.shares
    return {
        "score": scores.values,
        "behind": behind,
        "share": shares,
        "leads": lead(scores.chances),
        "behind other topics": np.maximum(scores.values - scores.values.max(1)[:, None], _FLOOR),
        "share leads": lead(shares),
        "before": taken(behind, shape.before, _FLOOR),
        "after": taken(behind, shape.after, _FLOOR),
        "clause behind": shape.clauses.means(behind),
        "segment behind": shape.segments.means(behind),
        "section behind": shape.sections.means(behind),
        "segment's share": shape.segments.sums(shares)[shape.segments.of_unit],
        "section's share": shape.sections.sums(shares)[shape.sections.of_unit],
        "segment leads": lead(shape.segments.means(scores.chances)),
    }


def second_look(evidence: Evidence, seen: Columns, scores: Scores) -> Columns:
    """What the first look's scores say of each unit. They stand for most of what it had `seen`."""
    kept = "whole in unit", "heading named", "has a heading", "is heading", "words"
    columns = {name: seen[name] for name in (*kept, "examples", "foreign", "known", "topics")}
    return columns | _from_neighbours(evidence.shape, scores) | _from_others(evidence, scores)


def cell_columns(
    shape: Shape, seen: Columns, first: Scores, scores: Scores, best: Integers
) -> Columns:
    """By document and topic, the evidence that there is an answer, and that it is the `best`.

    The level of the scores shifts from one kind of text to the next: in a long contract some
    sentence looks good for every topic. What carries over is whether a topic has a sentence to
    itself, and how its cell stands against the run's others. More measures, or a hidden layer,
    fitted the corpora better, and corpora that were left out worse.
    """
    peaks, shares = shape.documents.peaks, scores.shares
    at_best = best, np.arange(best.shape[1])
    kept = "segment leads", "segment's share", "others' words", "example phrases"
    columns = {
        name: np.broadcast_to(seen[name], shares.shape)[at_best]
        for name in (*kept, "examples", "foreign")
    }
    won = shares / (shares.sum(axis=1, keepdims=True) + _UNLISTED_SHARE)
    hold = np.log(shape.documents.sums(shares * won) + _LEAST_HOLD)
    totals, likeness = np.clip(first.totals, _FLOOR, _SURE), peaks(seen["others' meaning"])
    nearly_best = np.quantile(scores.totals, _NEARLY_BEST, axis=0, method="higher")
    # That a document lacks a topic's words says more where another one has them.
    for name in "name in unit", "own in unit":
        held = peaks(seen[name])
        columns[f"{name}, against the others"] = held - held.max(axis=0)
    above = totals - totals.sum() / (totals.size + _IMAGINED_CELLS)
    return columns | {
        "hold": hold,
        "the topic's usual hold": hold.mean(axis=0),
        "peak": scores.peaks,
        "the topic's best": np.minimum(nearly_best, _SURE),
        "above all": above,
        "far below all": np.minimum(above + _FAR_BELOW, 0),
        "wording": np.log(peaks(seen["whole in unit"]) + _TRACE),
        "meaning": peaks(seen["text whitened"]),
        "text leads": peaks(seen["text leads"]),
        "example leads": peaks(seen["example leads"]),
        "more like the others": likeness - likeness.mean(axis=0),
    }


def headed_otherwise(shape: Shape, seen: Columns, fills_a_section: Flags | bool = False) -> Floats:
    """The share of the topics that a document has a heading for, where it has none for this one.

    A heading in other words counts too, if its section is surely the topic's answer.
    """
    is_named = np.interp(shape.documents.peaks(seen["heading named"]), NAMED, (0, 1))
    is_named = np.maximum(is_named, fills_a_section)
    # One such heading may be chance, so it does not count.
    share = (is_named.sum(axis=1, keepdims=True) - 1) / (is_named.shape[1] + _IMAGINED_CELLS)
    # A topic that is known by its examples may have a name that no heading would use.
    is_heading = np.maximum(is_named.max(axis=0), seen["examples"] == 0)
    return (share * (1 - is_named) * is_heading).astype(np.float32)


def extent_columns(shape: Shape, seen: Columns, scores: Scores, best: Integers) -> Columns:
    """The evidence that a unit is on the topic too, given that the `best` one is."""
    best = best[shape.documents.of_unit]
    distances = np.abs(np.arange(len(best))[:, None] - best).astype(np.float32)
    kept = "heading named", "heading leads", "parent named", "segment leads", "has a heading"
    columns = {name: seen[name] for name in (*kept, "examples", "example leads", "words")}
    for name in "clauses", "segments", "sections":
        own = getattr(shape, name).of_unit
        columns[f"same {name}"] = own[:, None] == own[best]
    under = columns["same sections"] & seen["has a heading"]
    under |= (shape.parents[:, None] == shape.headings[best]) & (shape.parents >= 0)[:, None]
    return columns | {
        "under its heading": under,
        "under a named heading": under * np.take_along_axis(seen["heading named"], best, axis=0),
        "near": 1 / (1 + distances),
        "far": np.log1p(distances),
        "score": scores.values,
        "behind": scores.behind,
        "leads": lead(scores.chances),
        "segment behind": shape.segments.means(scores.behind),
    }
