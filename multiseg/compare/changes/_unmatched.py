"""Inside the topics that sources share, find the sentences that only one of them has."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from multiseg.compare.changes._alerts import Alerts
from multiseg.compare.changes._candidates import candidates, mass, rarity
from multiseg.compare.changes._formats import Formats
from multiseg.compare.changes._shown import Shown
from multiseg.compare.changes._tokens import Tokens
from multiseg.lexicon import meaning_vectors, normalized
from multiseg.results import Passage, Segmentation
from multiseg.text import MARKER, Document, Places, analyze

_N_CANDIDATES = 6
# Another source has a sentence if, in one place, the share of its terms' weight that is there
# and the cosine of their meanings add up to this.
_LEAST_SUPPORT = 0.6
# So much of the set's mean meaning is taken out, since all its sentences have that.
_CENTRING = 0.7
# Two sentences that each have this share of the other are worded alike, so a "not" tells.
_ALIKE_SHARE = 0.8
_FEWEST_TERMS = 3


class _Sentences:
    """The units of all sources, numbered through them."""

    def __init__(self, documents: Sequence[Document], language: str) -> None:
        terms = analyze(documents, language)
        bounds, ids = (array.tolist() for array in terms.bags(once=True))
        self.bags = [frozenset(ids[start:stop]) for start, stop in pairwise(bounds)]
        self.weights = rarity(self.bags)
        meanings = normalized(meaning_vectors(terms))
        self._meanings = normalized(meanings - _CENTRING * meanings.mean(axis=0))
        self.sources = np.repeat(np.arange(len(documents)), list(map(len, documents)))
        self.firsts, self.languages = terms.document_starts.tolist(), terms.languages
        self._documents, self._alerts = documents, Alerts(terms.language)
        self._source_of = self.sources.tolist()
        self._facts: dict[int, list[tuple[set[str], int]]] = {}

    def _facts_of(self, unit: int) -> tuple[set[str], int]:
        """A unit's figures and names of dates, and how many negations it holds."""
        source = self._source_of[unit]
        if source not in self._facts:
            document = self._documents[source]
            tokens, facts = Tokens.of(Shown.of(document, "text", Formats("text", "text"))), []
            for start, stop in document.spans.tolist():
                marker = MARKER.match(document.text, start)
                keys = tokens.keys[slice(*tokens.at([marker.end() if marker else start, stop]))]
                figures = {key for key in keys if key[0].isdigit()} | {*self._alerts.dates(keys)}
                facts.append((figures, self._alerts.n_negations(keys)))
            self._facts[source] = facts
        return self._facts[source][unit - self.firsts[source]]

    def _share(self, unit: int, others: Sequence[int]) -> float:
        held = self.bags[unit] & frozenset().union(*(self.bags[other] for other in others))
        return mass(held, self.weights) / mass(self.bags[unit], self.weights)

    def _is_alike(self, unit: int, other: int) -> bool:
        return min(self._share(unit, [other]), self._share(other, [unit])) >= _ALIKE_SHARE

    def _paraphrases(self, other: int, unit: int) -> bool:
        """Whether `other`, with the units beside it, says what `unit` says."""
        source = self._source_of[other]
        around = range(max(other - 1, self.firsts[source]), min(other + 2, self.firsts[source + 1]))
        cosine = self._meanings[unit] @ self._meanings[other]
        if self._share(unit, around) + cosine < _LEAST_SUPPORT:
            return False
        lacking = self._facts_of(unit)[0].difference(*(self._facts_of(near)[0] for near in around))
        return not any(figure[0].isdigit() for figure in lacking)

    def is_had(self, unit: int, closest: Sequence[int]) -> bool:
        """Where another source has the sentence almost word for word, that copy decides."""
        if not (copies := [other for other in closest if self._is_alike(unit, other)]):
            return any(self._paraphrases(other, unit) for other in closest)
        figures, n_negations = self._facts_of(unit)
        return any(figures <= f and n_negations == n for f, n in map(self._facts_of, copies))


def unmatched_sentences(
    segmentations: Sequence[Segmentation], language: str = "auto"
) -> list[tuple[Passage, ...]]:
    """For each source, the units of its shared segments that no other source has.

    A unit counts as had if another source says much the same anywhere, with the same figures.
    Shared words find that place, so a topic is passed over where only translations share it.
    """
    documents = [segmentation.document for segmentation in segmentations]
    if not any(segment.shared for segmentation in segmentations for segment in segmentation):
        return [() for _ in documents]
    sentences = _Sentences(documents, language)
    bags, weights = sentences.bags, sentences.weights
    closest = defaultdict(list)
    for unit, other in candidates(bags, bags, weights, _N_CANDIDATES, sentences.sources):
        closest[unit].append(other)
    holders = defaultdict(set)
    for source, segmentation in enumerate(segmentations):
        for segment in segmentation:
            holders[segment.topic, sentences.languages[source]].add(source)

    result = []
    for source, (document, segmentation) in enumerate(zip(documents, segmentations, strict=True)):
        first, places = sentences.firsts[source], Places(document)
        spans = [
            document.spans[unit - first].tolist()
            for segment in segmentation
            if segment.shared and len(holders[segment.topic, sentences.languages[source]]) > 1
            for unit in range(first + segment.start, first + segment.stop)
            if len(bags[unit]) >= _FEWEST_TERMS and not sentences.is_had(unit, closest[unit])
        ]
        result.append(
            tuple(
                Passage(a, b, document.text[a:b], places.headings(a), places.pages(a, b))
                for a, b in spans
            )
        )
    return result
