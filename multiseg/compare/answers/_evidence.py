"""A first look: what a checklist's own words say of each unit.

Arrays have a row for each unit and a column for each topic.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from multiseg.compare.answers._items import Item
from multiseg.compare.answers._queries import MOST_EXAMPLES, Queries, neighbours, openings
from multiseg.compare.answers._shape import Floats, Integers, Shape, taken
from multiseg.index import AnalysedSet
from multiseg.lexicon import encode, normalized, rarity, sum_rows, sum_runs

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
        """The matcher's measures, and cosines after whitening."""
        own, vectors = self._own, queries.sentences.plain
        table = self.analysed.matcher.table(queries.sentences, range(len(own)))
        words = table.words
        common = normalized(own.plain.mean(axis=0, keepdims=True))
        whitened = normalized((vectors - vectors @ common.T * common) @ self._whitening)
        columns: Columns = {}
        for kind, rows in ("name", queries.names), ("text", queries.texts):
            columns |= {
                f"{kind} covered": table.covered[rows].T,
                f"{kind} words": words[rows].T,
                f"{kind} plain": table.plain[rows].T,
                f"{kind} centred": table.centred[rows].T,
                f"{kind} whitened": self.whitened @ whitened[rows].T,
            }
        return columns | {
            "example covered": queries.best_example(table.covered),
            "example words": queries.best_example(words),
            "example centred": queries.best_example(table.centred),
            "example plain": own.plain @ queries.direction(vectors),
            "example whitened": self.whitened @ queries.direction(whitened),
        }

    def _coverage(self, queries: Queries) -> Columns:
        """The share of a topic's terms that some text has, where a term's near kin count too."""
        own, shape, owners = self._own, self.shape, self.shape.documents.of_unit
        near = self.analysed.matcher.nearness(queries.sentences.term_vectors[queries.terms])
        ones = np.ones(len(near), dtype=np.float32)
        held = np.minimum(sum_rows(own.term_starts, own.terms, ones, near), 1)
        n_holders = shape.documents.sums(held**2)
        weights = queries.weights * rarity(n_holders.sum(axis=0), len(own)).astype(np.float32)
        has = queries.has
        kinds = {
            "name": has[queries.names],
            "text": has[queries.texts],
            "example": queries.by_topic(has) ** _AGREEMENT,
            "example's opening": queries.by_topic(queries.opens) ** _AGREEMENT,
        }
        shares = np.concatenate(list(kinds.values())) * weights
        shares = (shares / (shares.sum(axis=1, keepdims=True) + _TINY)).T
        opening = np.minimum(sum_rows(*openings(self.analysed.terms), ones, near), 1)
        places = {
            "in unit": held @ shares,
            "in opening": opening @ shares,
            "in clause": (np.minimum(shape.clauses.sums(held), 1) @ shares)[shape.clauses.of_unit],
            "in document": (np.minimum(n_holders, 1) @ shares)[owners],
            "only here": held / np.sqrt(1 + n_holders)[owners] @ shares,
        }
        n = queries.n_topics
        return {
            f"{kind} {place}": values[:, number * n : (number + 1) * n]
            for place, values in places.items()
            for number, kind in enumerate(kinds)
            if kind != "example's opening" or place == "in opening"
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
            "example's opening": seen["example's opening in opening"],
        }
        above = {"heading": shape.headings, "parent": shape.parents, "caption": shape.captions}
        for place, units in above.items():
            columns |= {f"{place} {name}": taken(v, units) for name, v in measures.items()}
        best = shape.documents.peaks(columns["heading named"])
        return columns | {"best heading": best[shape.documents.of_unit]}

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
        return columns

    def _of_the_list(self, queries: Queries) -> Columns:
        n, shape = queries.n_topics, self.shape
        uses = queries.has[n:].sum(axis=0)
        ranks = (np.arange(n, dtype=np.float32) + 0.5) / n
        return {
            "examples": np.sqrt(np.minimum(queries.n_examples, 4)),
            "detail": np.log1p(np.minimum(queries.has[queries.texts].sum(axis=1), 40)),
            "topics": np.log(min(n, 20)),
            # It is low where the list and the documents are in different languages.
            "known": uses @ (queries.terms < len(self._own.weights)) / (uses.sum() + 1),
            # People tend to list topics in the order in which documents take them.
            "out of place": np.abs(shape.places[:, None] - ranks) * np.float32(1 - 1 / n),
            "both first": shape.opening[:, None] * (np.arange(n) == 0) * (n > 2),
        }

    def encoder_likeness(self, items: Sequence[Item]) -> Floats | None:
        """The cosines that the user's encoder gives, as standard scores within each topic."""
        analysed = self.analysed
        if analysed.encoder is None or analysed.encoded is None:
            return None
        texts = [
            (f"{item.name}: {item.description}", *item.examples[-MOST_EXAMPLES:]) for item in items
        ]
        vectors = encode(analysed.encoder, [text for own in texts for text in own])
        cosines = analysed.encoded @ sum_runs(vectors, np.cumsum([0, *map(len, texts)])).T
        return (cosines - cosines.mean(axis=0)) / (cosines.std(axis=0) + _TINY)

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
