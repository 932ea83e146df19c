"""A checklist as queries to the matcher: each topic's name, its whole text, and its examples."""

from collections.abc import Sequence

import numpy as np

from multiseg.compare.answers._items import Item
from multiseg.compare.answers._shape import Floats, Integers
from multiseg.index import AnalysedSet
from multiseg.lang import detect_language
from multiseg.lexicon import normalized, rarity, sum_runs
from multiseg.text import Document, Terms, without_number

# The start of a long example says what it is about, and all of it would cost too much.
_EXAMPLE_CHARS = 2000
# The latest examples count, and more than this add little but time.
_MOST_EXAMPLES = 20
# So many terms at a text's start may be its caption, where a file has run the two together.
_OPENING_TERMS = 3
# In many languages these open a name and say nothing of its subject. At their full worth,
# "Non-solicitation" would be half met by the title "Non-disclosure agreement".
_PREFIXES, _PREFIX_WORTH = ("non", "anti"), 0.1


def openings(terms: Terms) -> tuple[Integers, np.ndarray]:
    """The first terms of each unit, as the rows of a sparse matrix."""
    starts, ids = terms.bags()
    places = starts[:-1, None] + np.arange(_OPENING_TERMS)
    is_there = places < starts[1:, None]
    return np.append(0, np.cumsum(is_there.sum(axis=1))), ids[places[is_there]]


def neighbours(starts: Integers, ids: np.ndarray) -> tuple[Integers, Integers]:
    """The row and a key for each two neighbouring entries of a sparse matrix."""
    rows = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    inside = rows[1:] == rows[:-1]
    return rows[1:][inside], (ids[:-1].astype(np.int64) << 32 | ids[1:])[inside]


class Queries:
    """The texts of some topics, read in a set's terms.

    Attributes
    ----------
    sentences : Sentences
        The names, then the names with their descriptions, then the examples.
    names, texts, examples : slice
        Those rows.
    terms : ndarray of shape (n_terms,)
        The terms that they use. The arrays below have a column for each.
    has, opens : ndarray of shape (n_rows, n_terms)
    weights : ndarray of shape (n_terms,)
        What the list and the language say of a term's worth, whatever its rarity in the set.
    is_foreign : ndarray of shape (n_documents, n_topics)
        Whether neither the list nor the topic's examples are in the document's language.
    """

    def __init__(self, analysed: AnalysedSet, items: Sequence[Item]) -> None:
        n = self.n_topics = len(items)
        names = [without_number(item.name) for item in items]
        examples = [item.examples[-_MOST_EXAMPLES:] for item in items]
        texts = names + [f"{name}\n{i.description}" for name, i in zip(names, items, strict=True)]
        texts += [example[:_EXAMPLE_CHARS] for own in examples for example in own]
        self.names, self.texts, self.examples = slice(n), slice(n, 2 * n), slice(2 * n, None)
        self.n_examples = np.array(list(map(len, examples)))
        self._bounds = np.append(0, np.cumsum(self.n_examples))
        self._analysed, self._listed = analysed, analysed.alike([Document.from_units(texts)])
        own, self.terms = self._listed.terms, analysed.numbers_of(self._listed)
        self.has, self.opens = self._table(*self._listed.bags), self._table(*openings(own))

        language, of_examples = (
            detect_language("\n".join(texts[rows]), analysed.terms.language)
            for rows in (self.texts, self.examples)
        )
        theirs = np.array(analysed.terms.languages)[:, None]
        self.is_foreign = (theirs != language) & ((theirs != of_examples) | (self.n_examples == 0))

        # A word that every topic uses tells none apart.
        holders = np.sum(self.has[self.texts] + self.by_topic(self.has) > 0, axis=0)
        telling = (rarity(holders, n) / rarity(np.ones(1), n)).astype(np.float32)
        prefixes = [number for number, word in enumerate(own.words) if word in _PREFIXES]
        numbers = own.term_ids[np.isin(own.word_ids, prefixes)]
        telling[numbers[numbers >= 0]] *= _PREFIX_WORTH
        self.sentences = analysed.restated(self._listed)
        self.sentences.weights[self.terms] *= telling
        # A short vector marks a word with no topic, such as a stop word of another language.
        lengths = np.zeros(len(self.terms) + 1, dtype=np.float32)
        lengths[own.term_ids] = np.linalg.norm(self._listed.word_vectors, axis=1)[own.word_ids]
        self.weights = telling * np.sqrt(lengths[:-1])

    def _table(self, starts: Integers, ids: np.ndarray) -> Floats:
        table = np.zeros((len(starts) - 1, len(self.terms)), dtype=np.float32)
        table[np.repeat(np.arange(len(table)), np.diff(starts)), ids] = 1
        return table

    def by_topic(self, rows: Floats) -> Floats:
        """The sum over each topic's examples."""
        return sum_runs(np.ascontiguousarray(rows[self.examples]), self._bounds)

    def direction(self, vectors: Floats) -> Floats:
        """A column for each topic, with the mean direction of its examples."""
        return normalized(self.by_topic(vectors)).T

    def best_example(self, rows: Floats) -> Floats:
        """From a value for each row and unit, the highest for each unit and topic's examples."""
        best = np.zeros((self.n_topics, rows.shape[1]), dtype=np.float32)
        for topic in np.flatnonzero(self.n_examples).tolist():
            best[topic] = rows[self.examples][self._bounds[topic] : self._bounds[topic + 1]].max(0)
        return best.T

    def _pairs(self, starts: Integers, ids: np.ndarray, rows: slice) -> tuple[Integers, Floats]:
        topics = np.arange(self.n_topics)
        owners = np.concatenate([topics, topics, np.repeat(topics, self.n_examples)])
        found, keys = neighbours(starts, ids)
        is_wanted = np.zeros(len(owners), dtype=bool)
        is_wanted[rows] = True
        found, keys = found[is_wanted[found]], keys[is_wanted[found]]
        keys, places = np.unique(keys, return_inverse=True)
        counts = np.zeros((len(keys), self.n_topics), dtype=np.float32)
        np.add.at(counts, (places, owners[found]), 1)
        return keys, counts

    def term_pairs(self, rows: slice) -> tuple[Integers, Floats]:
        """The keys of the neighbouring terms in some rows, and how often each topic has each."""
        starts, ids = self._listed.terms.bags()
        return self._pairs(starts, self.terms[ids], rows)

    def word_pairs(self, rows: slice) -> tuple[Integers, Floats]:
        """The same for words as they are written, so that "shall not" counts too."""
        own, theirs = self._listed.terms, self._analysed.terms.words
        known = dict(zip(theirs, range(len(theirs)), strict=True))
        numbers = np.array(
            [known.get(word, len(known) + i) for i, word in enumerate(own.words)], int
        )
        return self._pairs(own.unit_starts, numbers[own.word_ids], rows)
