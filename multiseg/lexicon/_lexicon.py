"""The public face of a lexicon."""

import os
import threading
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from multiseg.common import check_number
from multiseg.io.files import atomic_write
from multiseg.lexicon._file import read_tables, write_tables
from multiseg.lexicon._learn import Progress, Recipe, learn_tables
from multiseg.lexicon._nouns import Sample, Tagger, check_tagger, noun_flags
from multiseg.lexicon._tables import MOST_WORDS, PMI_STEP, Tables
from multiseg.models import load_model, model_folder
from multiseg.text import Document, Terms, analyze, as_document, reject_wrong_container

_BATCH_CHARS = 2_000_000
# Threads that all want a lexicon at once must not each read it.
LOADING = threading.RLock()


class Lexicon:
    """Which terms go together: their PMI, their vectors, and which of them are nouns.

    Get one from `Lexicon.english`, `Lexicon.learn` or `Lexicon.load`, and pass it to an
    estimator as ``lexicon=``. A lexicon never changes.

    Examples
    --------
    >>> english = Lexicon.english()
    >>> english.pmi("volcano", "lava") > english.pmi("volcano", "loan")
    True
    """

    def __init__(self, tables: Tables) -> None:
        if not isinstance(tables, Tables):
            raise TypeError("Use Lexicon.load(path), Lexicon.learn(documents) or Lexicon.english()")
        self._tables = tables

    @staticmethod
    def english() -> "Lexicon":
        """The embedded English lexicon, counted from Wikipedia. It loads once a process."""
        with LOADING:
            return _english()

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Lexicon":
        """Read a file that `save` or ``multiseg learn`` wrote.

        Raises
        ------
        ValueError
            If the file is no lexicon, is truncated or damaged, or has a newer format.
        """
        return Lexicon(read_tables(path))

    @staticmethod
    def learn(
        documents: Iterable[Any],
        *,
        language: str = "auto",
        window: int = Recipe.window,
        min_count: int = Recipe.min_count,
        max_words: int = Recipe.max_words,
        max_expressions: int = Recipe.max_expressions,
        max_pairs: int = Recipe.max_pairs,
        n_dimensions: int = Recipe.n_dimensions,
        tagger: Tagger | None = None,
        credit: str = "",
        progress: Progress | None = None,
    ) -> "Lexicon":
        """Count a lexicon from documents, which are read once and not kept.

        Parameters
        ----------
        documents : iterable
            Strings, lists of units or `Document` objects. A generator will do.
        language : str, default="auto"
            A code or English name. "auto" goes by the first two million characters.
        window : int, default=50
            Two terms occur together when a run of this many words holds both.
        min_count : int, default=2
            Rarer terms are left out.
        max_words, max_expressions : int, default=50000 and 20000
            How many of the most frequent stems, and expressions of two or three, to keep.
        max_pairs : int, default=4000000
            How many related pairs to keep, best attested first.
        n_dimensions : int, default=128
            The length of the term vectors. A small vocabulary gets fewer.
        tagger : callable, optional
            Maps a text to ``(word, tag)`` pairs, with Universal or Penn tags. It sees a sample
            of about two million words. Without one, every term counts as a noun.
        credit : str, default=""
            The source and licence of the text, to keep in the file.
        progress : callable, optional
            Called with the name of a stage and the share of it that is done.
        """
        check_number("window", window, integer=True, at_least=2, at_most=10_000)
        check_number("min_count", min_count, integer=True, at_least=1)
        check_number("max_words", max_words, integer=True, at_least=1, at_most=MOST_WORDS)
        sizes = {
            "max_expressions": max_expressions,
            "max_pairs": max_pairs,
            "n_dimensions": n_dimensions,
        }
        for name, value in sizes.items():
            check_number(name, value, integer=True, at_least=0)
        check_tagger(tagger)

        progress = progress or (lambda stage, share: None)
        sample = Sample()
        reject_wrong_container(documents)
        # Counting needs no sentences, and finding them would take longer than the rest.
        whole = (
            as_document([item] if isinstance(item, str) else item, index, language)
            for index, item in enumerate(documents)
        )
        batches = analyze_in_batches(whole, language, sample if tagger else None)
        tables = learn_tables(batches, Recipe(window, min_count, max_words, **sizes), progress)
        if not tables.words:
            raise ValueError(
                f"There is too little text to learn from: no term occurs {min_count} times"
            )
        if tagger is not None:
            tables = replace(tables, nouns=noun_flags(tables, sample.excerpts, tagger, progress))
        return Lexicon(replace(tables, credit=str(credit)))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the lexicon to a file. An older file stays intact until the new one is whole."""
        with atomic_write(path) as file:
            write_tables(self._tables, file)

    @property
    def language(self) -> str:
        """The code of the language whose stems and stop words were used."""
        return self._tables.language

    @property
    def credit(self) -> str:
        """The source and licence of the text that was counted."""
        return self._tables.credit

    def pmi(self, first: str, second: str) -> float:
        """The PMI of two words or expressions, in nats; 0 unless they are known to be related."""
        rows = np.array([self._row(first), self._row(second)], dtype=np.int32)
        return float(self._tables.pmi(rows).sum() / 2)

    def related(self, term: str, n: int = 10) -> list[tuple[str, float]]:
        """The `n` stems or expressions with the highest PMI with a term, and that PMI."""
        check_number("n", n, integer=True, at_least=0)
        tables, row = self._tables, self._row(term)
        if row < 0:
            return []
        own, others = (
            np.arange(*tables.indptr[row : row + 2]),
            np.flatnonzero(tables.partners == row),
        )
        rows = np.append(tables.partners[own], np.searchsorted(tables.indptr, others, "right") - 1)
        values = tables.levels[np.append(own, others)] * PMI_STEP
        best = np.argsort(-values, kind="stable")[:n]
        return [(tables.name(rows[i]), float(values[i])) for i in best]

    def _row(self, text: str) -> int:
        terms = analyze([Document.from_units([text])], self.language)
        rows = np.append(self._tables.rows(terms.vocabulary), np.int32(-1))[terms.term_ids]
        row = rows[:1]
        for index in range(1, len(rows)):
            row = self._tables.extend(row, rows[index : index + 1])
        return int(row[0]) if len(row) else -1

    def __contains__(self, term: object) -> bool:
        return isinstance(term, str) and self._row(term) >= 0

    def __len__(self) -> int:
        return len(self._tables.counts)

    def __repr__(self) -> str:
        n_pairs = len(self._tables.levels)
        return f"<Lexicon {self.language!r}: {len(self):,} terms, {n_pairs:,} related pairs>"

    def __deepcopy__(self, memo: object) -> "Lexicon":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # Every installation has the embedded lexicon, so a pickle only names it.
        if _english.cache_info().currsize and self is _english():
            return Lexicon.english, ()
        return Lexicon, (replace(self._tables),)


@cache
def _english() -> Lexicon:
    arrays, header = load_model(model_folder("english"))
    fields: dict[str, Any] = header | arrays
    return Lexicon(Tables(**fields))


def analyze_in_batches(
    documents: Iterable[Document], language: str, sample: Sample | None = None
) -> Iterator[Terms]:
    """Analyse documents a few at a time, all in the language of the first few."""
    batch: list[Document] = []
    size = 0
    for document in documents:
        if sample is not None:
            sample.add(document.text)
        batch.append(document)
        if (size := size + len(document.text) + 1) >= _BATCH_CHARS:
            terms = analyze(batch, language)
            language, batch, size = terms.language, [], 0
            yield terms
    if batch:
        yield analyze(batch, language)
