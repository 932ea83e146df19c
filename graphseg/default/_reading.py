"""Tokenise documents, as many at once as gives each the terms that it would get alone."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from graphseg.default._cues import cue_rows
from graphseg.default._tokens import hash_words, number_keys
from multiseg.lexicon import LexiconLike, Tables, resolve_lexicon
from multiseg.text import STOP_WORDS, Document, Terms, analyze, scan, terms_of_words, unit_bounds

# A text with this share of English stop words needs no further test of its language.
_SURELY_ENGLISH = 0.25
_N_SLOTS, _MOST_REMEMBERED = 1 << 20, 300_000
# A word's code holds three numbers, from its lowest bits up: its cue row, its term's row in the
# lexicon plus 1, and a number for its term (0 for a stop word).
_CUE_BITS, _ROW_BITS = 12, 25


def _rows_in(tables: Tables | None, stems: Sequence[str]) -> NDArray[np.int32]:
    return np.full(len(stems), -1, dtype=np.int32) if tables is None else tables.rows(stems)


class _EnglishWords:
    """A cache of all that is needed of each word, by its 64-bit hash.

    `analyze`, the lexicon and the cues would look each word up in six dictionaries, which holds
    the GIL for too long for a second thread to pay.
    """

    def __init__(self, tables: Tables | None) -> None:
        self.tables = tables
        self.numbers = {"": 0}
        # Each slot holds the hash and the code of the last word that fell on it.
        self._slots = np.zeros((_N_SLOTS, 2), dtype=np.int64)
        self._lock = threading.Lock()

    def look_up(self, words: list[str]) -> NDArray[np.int64]:
        hashes = hash_words(" ".join(words).encode(), len(words))
        slots = hashes >> 32 & _N_SLOTS - 1
        with self._lock:
            stored, codes = self._slots.take(slots, axis=0).T
        if len(places := np.flatnonzero(stored != hashes)):
            new = [words[place] for place in places.tolist()]
            stems = terms_of_words(new, "en")
            with self._lock:
                found = [self.numbers.setdefault(stem, len(self.numbers)) for stem in stems]
            numbers = np.array(found, dtype=np.int64)
            rows = _rows_in(self.tables, stems) + 1
            codes[places] = (numbers << _ROW_BITS | rows) << _CUE_BITS | cue_rows(new)
            places = places[np.unique(slots[places], return_index=True)[1]]
            with self._lock:
                self._slots[slots[places]] = np.column_stack([hashes[places], codes[places]])
        return codes


_english_words = lru_cache(maxsize=2)(_EnglishWords)


@dataclass(frozen=True, eq=False)
class Reading:
    """The tokens of some documents. What `Terms` also has means the same here.

    Attributes
    ----------
    tables : Tables or None
    rows : ndarray of shape (n_terms,)
        Each term's row in `tables`, or -1.
    cue_rows : ndarray of shape (n_words,)
        Each word's row in the tables of English cues, or 0.
    """

    language: str
    word_ids: NDArray[np.int32]
    term_ids: NDArray[np.int32]
    unit_starts: NDArray[np.int64]
    document_starts: NDArray[np.int64]
    tables: Tables | None
    rows: NDArray[np.int32]
    cue_rows: NDArray[np.int32]

    @classmethod
    def of(cls, terms: Terms, lexicon: LexiconLike) -> Self:
        tables, is_english = resolve_lexicon(lexicon, terms.language), terms.language == "en"
        return cls(
            terms.language, terms.word_ids, terms.term_ids, terms.unit_starts,
            terms.document_starts, tables, _rows_in(tables, terms.vocabulary),
            cue_rows(terms.words) if is_english else np.zeros(len(terms.words), dtype=np.int32),
        )  # fmt: skip


def read_english(
    documents: Sequence[Document], lexicon: LexiconLike
) -> tuple[Reading, NDArray[np.bool_]]:
    """A faster `Reading.of` for English, and whether each document surely is English."""
    known = _english_words(resolve_lexicon(lexicon, "en"))
    words, word_ids, starts, stops = scan("\n".join([document.text for document in documents]))
    codes = known.look_up(words)
    if len(known.numbers) > _MOST_REMEMBERED:
        _english_words.cache_clear()
    term_of_word, terms = number_keys(codes >> _CUE_BITS)
    term_ids = term_of_word.take(word_ids)
    unit_starts, document_starts = unit_bounds(documents, starts)
    reading = Reading(
        "en", word_ids, term_ids, unit_starts, document_starts, known.tables,
        (terms % (1 << _ROW_BITS) - 1).astype(np.int32),
        (codes % (1 << _CUE_BITS)).astype(np.int32),
    )  # fmt: skip
    bounds = unit_starts[document_starts]
    n_stops = np.searchsorted(np.flatnonzero((term_ids < 0) & (stops - starts > 1)), bounds)
    return reading, n_stops[1:] - n_stops[:-1] > _SURELY_ENGLISH * (bounds[1:] - bounds[:-1])


def _opens_in_ascii(document: Document) -> bool:
    opening = document.text[:200]
    return len(opening.encode("ascii", "ignore")) > 0.8 * len(opening)


def readings(
    documents: dict[int, Document], language: str, lexicon: LexiconLike
) -> Iterator[tuple[list[int], Reading]]:
    """The keys of some documents and their reading, until every document has had one."""
    together = list(documents) if language in STOP_WORDS else []
    if language == "auto":
        together = [key for key, document in documents.items() if _opens_in_ascii(document)]
    while together:
        chosen = [documents[key] for key in together]
        if language not in ("auto", "en"):
            yield together, Reading.of(analyze(chosen, language), lexicon)
            break
        reading, is_english = read_english(chosen, lexicon)
        if language == "en" or is_english.all():
            yield together, reading
            break
        together = [together[place] for place in np.flatnonzero(is_english)]
    for key in sorted(documents.keys() - together):
        yield [key], Reading.of(analyze([documents[key]], language), lexicon)
