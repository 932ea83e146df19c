"""A first look: what a checklist's own words say of each unit.

Arrays have a row for each unit and a column for each topic.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from multiseg.compare.answers._items import Item
from multiseg.compare.answers._queries import Queries, neighbours, openings
from multiseg.compare.answers._shape import Floats, Integers, Shape, taken
from multiseg.index import AnalysedSet
from multiseg.lexicon import normalized, rarity, sum_rows

Columns = dict[str, Any]  # named features, each of which broadcasts to (n_units, n_topics)

# Whitening counts no direction as narrower than this share of an average one.
_RIDGE = 0.5
# A term that several examples share says more of their topic than as many terms of one.
_AGREEMENT = 1.5
# Keeps a topic without terms from dividing by zero.
_TINY = 1e-6


def lead(values: Floats) -> Floats:
    """By how much each topic leads the best other one, or zero if that is higher."""
    rows, best = np.arange(len(values)), values.argmax(axis=1)
    others = values.copy()
    others[rows, best] = 0
    leads = values - np.maximum(values[rows, best], 0)[:, None]
    leads[rows, best] = values[rows, best] - others.max(axis=1)
    return leads


class Evidence:
    """Compares the units of a set, in which no document is empty, with checklists."""

    def __init__(self, analysed: AnalysedSet) -> None:
        self.analysed, self.shape = analysed, Shape(analysed)
        self._own = analysed.sentences

    @cached_property
    def _whitening(self) -> Floats:
        """Shrinks the directions in which the set's sentences all vary, as rarity does words."""
        vectors = self._own.centred
        n, size = vectors.shape
        ridge = (_RIDGE + size / n / 4) / size  # few units say little of the spread
        spread = vectors.T @ vectors / n + np.eye(size, dtype=np.float32) * ridge
        return np.linalg.inv(np.linalg.cholesky(spread)).T.astype(np.float32)

    @cached_property
    def whitened(self) -> Floats:
        return normalized(self._own.centred @ self._whitening)

    def _matches(self, queries: Queries) -> Columns:
        """Cosines of terms, and of meanings before and after whitening."""
        own, vectors = self._own, queries.sentences.plain
        words = self.analysed.matcher.word_cosines(queries.sentences, range(len(own)))
        common = normalized(own.plain.mean(axis=0, keepdims=True))
        whitened = normalized((vectors - vectors @ common.T * common) @ self._whitening)
        columns: Columns = {}
        for kind, rows in ("name", queries.names), ("text", queries.texts):
            columns |= {
                f"{kind} words": words[rows].T,
                f"{kind} plain": own.plain @ vectors[rows].T,
                f"{kind} whitened": self.whitened @ whitened[rows].T,
            }
        return columns | {
            "example words": queries.best_example(words),
            "example whitened": self.whitened @ queries.direction(whitened),
        }

    def _coverage(self, queries: Queries) -> Columns:
        """The share of a topic's terms that some text has, where a term's near kin count too."""
        own, shape = self._own, self.shape
        near = self.analysed.matcher.nearness(queries.sentences.term_vectors[queries.terms])
        ones = np.ones(len(near), dtype=np.float32)
        held = np.minimum(sum_rows(own.term_starts, own.terms, ones, near), 1)
        n_holders = shape.documents.sums(held**2)
        weights = queries.weights * rarity(n_holders.sum(axis=0), len(own)).astype(np.float32)

        def shares(counts: Floats) -> Floats:
            masses = counts * weights
            return (masses / (masses.sum(axis=1, keepdims=True) + _TINY)).T

        kinds = {"name": queries.has[queries.names], "text": queries.has[queries.texts]}
        kinds["example"] = queries.by_topic(queries.has) ** _AGREEMENT
        whole = kinds["name"] + kinds["text"] + kinds["example"] / 2
        in_clauses, in_documents = np.minimum(shape.clauses.sums(held), 1), np.minimum(n_holders, 1)
        columns: Columns = {}
        for kind, counts in kinds.items():
            worth = shares(counts)
            columns |= {
                f"{kind} in unit": held @ worth,
                f"{kind} in clause": (in_clauses @ worth)[shape.clauses.of_unit],
                f"{kind} in document": (in_documents @ worth)[shape.documents.of_unit],
            }
        opening = np.minimum(sum_rows(*openings(self.analysed.terms), ones, near), 1)
        return columns | {
            "whole in unit": held @ shares(whole),
            # The terms that set a topic apart from the rest of the list.
            "own in unit": held @ shares(whole * (whole / (whole.sum(axis=0) + _TINY)) ** 2),
            "example's opening": opening @ shares(queries.by_topic(queries.opens) ** _AGREEMENT),
        }

    @cached_property
    def _term_pairs(self) -> tuple[Integers, Integers]:
        return neighbours(*self.analysed.terms.bags())

    @cached_property
    def _word_pairs(self) -> tuple[Integers, Integers]:
        return neighbours(self.analysed.terms.unit_starts, self.analysed.terms.word_ids)

    def _phrases(self, pairs: tuple[Integers, Integers], keys: Integers, counts: Floats) -> Floats:
        """How many of a topic's pairs of neighbouring words each unit has, by their rarity."""
        (rows, own), n_units = pairs, len(self._own)
        places = np.searchsorted(keys, own)
        is_shared = np.append(keys, -1)[places] == own
        starts, places = np.searchsorted(rows[is_shared], np.arange(n_units + 1)), places[is_shared]
        n_holders = np.minimum(np.bincount(places, minlength=len(keys)), n_units)
        weights = rarity(n_holders, n_units).astype(np.float32)
        sums = sum_rows(starts, places.astype(np.int32), weights, np.sqrt(counts))
        return np.log1p(sums / np.sqrt(counts.sum(axis=0) + 2))

    def _headings(self, seen: Columns) -> Columns:
        """What the headings and captions above a unit say."""
        shape = self.shape
        columns: Columns = {}
        named = seen["name words"] + seen["name plain"] + seen["name in unit"] + seen["text plain"]
        named = np.maximum(named / 4, 0)
        measures = {
            "named": named,
            "leads": lead(named),
            "words": seen["name words"],
            "example": seen["example whitened"] + seen["example words"],
            "example's opening": seen["example's opening"],
        }
        for place, units in ("heading", shape.headings), ("caption", shape.captions):
            columns |= {f"{place} {name}": taken(v, units) for name, v in measures.items()}
        best = shape.documents.peaks(columns["heading named"])[shape.documents.of_unit]
        return columns | {"best heading": best, "parent named": taken(named, shape.parents)}

    def _surroundings(self, seen: Columns) -> Columns:
        """A rough sum of the measures, against other topics, other units and the text around."""
        shape = self.shape
        columns: Columns = {}
        for kind in "text", "example":
            total = seen[f"{kind} whitened"] + seen[f"{kind} words"] + seen[f"{kind} in unit"]
            columns |= {
                f"{kind} leads": lead(total),
                f"{kind} behind": total - shape.documents.peaks(total)[shape.documents.of_unit],
                f"{kind} in segment": shape.segments.means(total),
                f"{kind} in section": shape.sections.means(total),
                f"{kind} beside": taken(total, shape.before) + taken(total, shape.after),
                f"{kind} density": seen[f"{kind} in unit"]
                / np.sqrt(self._own.sizes + 4, dtype=np.float32)[:, None],
            }
        return columns | {"whole leads": lead(seen["whole in unit"])}

    def _of_the_list(self, queries: Queries) -> Columns:
        n, shape = queries.n_topics, self.shape
        uses = queries.has[n:].sum(axis=0)
        ranks = (np.arange(n, dtype=np.float32) + 0.5) / n
        return {
            "examples": np.sqrt(np.minimum(queries.n_examples, 4)),
            "detail": np.log1p(np.minimum(queries.has[queries.texts].sum(axis=1), 40)),
            "topics": np.log(min(n, 20)),
            "foreign": queries.is_foreign[shape.documents.of_unit],
            "known": uses @ (queries.terms < len(self._own.weights)) / (uses.sum() + 1),
            # People tend to list topics in the order in which documents take them.
            "out of place": np.abs(shape.places[:, None] - ranks) * np.float32(1 - 1 / n),
            "both first": shape.opening[:, None] * (np.arange(n) == 0) * (n > 2),
        }

    def columns(self, items: Sequence[Item]) -> Columns:
        queries = Queries(self.analysed, items)
        seen = self._matches(queries) | self._coverage(queries)
        seen["text phrases"] = self._phrases(self._term_pairs, *queries.term_pairs(queries.texts))
        seen["example phrases"] = seen["example wording"] = 0
        if queries.n_examples.any():
            rows = queries.examples
            seen["example phrases"] = self._phrases(self._term_pairs, *queries.term_pairs(rows))
            seen["example wording"] = self._phrases(self._word_pairs, *queries.word_pairs(rows))
        seen |= self._headings(seen) | self._surroundings(seen) | self._of_the_list(queries)
        return seen | {name: facts[:, None] for name, facts in self.shape.facts().items()}
