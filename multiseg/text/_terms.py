"""Turn documents into the numbered terms that the models count."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import Stemmer
from numpy.typing import NDArray

from multiseg.lang import LANGUAGE_NAMES, detect_languages, language_code, language_of
from multiseg.text._document import Document
from multiseg.text._numbering import WordList, distinct_terms, picked
from multiseg.text._scan import scan
from multiseg.text._spoken import spoken_text

_SNOWBALL = frozenset(Stemmer.algorithms())
_CACHE_LIMIT = 300_000
# The words met so far and the term of each, by (language, stem, stop_words).
_term_caches: dict[tuple[str, bool, bool], tuple[WordList, list[str]]] = {}
# Soft hyphens, joiners, and the optional vowel marks of Hebrew and Arabic.
_OPTIONAL_MARKS = re.compile("[\xad\u200c\u200d\u0591-\u05c7\u0640\u064b-\u0652]")
# Languages that can borrow the stemmer and the stop words of a close relative.
_RELATIVES = {"bs": "sr", "hr": "sr", "ms": "id", "sco": "en"}


@dataclass(frozen=True, eq=False)
class Terms:
    """The tokens of some documents, in order. Units are numbered through all the documents.

    Attributes
    ----------
    language : str
        The language of most of the text.
    words, vocabulary : list of str
        The distinct words in lower case, and the distinct terms (stems) that they map to.
    word_ids, term_ids : ndarray of shape (n_tokens,)
        Each token's word and term. A stop word has the term -1.
    text : str
        The documents' texts, joined by newlines, with blanks over speakers and sound cues.
    starts, stops : ndarray of shape (n_tokens,)
        Each token's offsets in `text`.
    unit_starts : ndarray of shape (n_units + 1,)
        Unit ``u`` holds tokens ``unit_starts[u]:unit_starts[u + 1]``.
    document_starts : ndarray of shape (n_documents + 1,)
        Document ``d`` holds units ``document_starts[d]:document_starts[d + 1]``.
    languages : tuple of str
        Each document's language, which chose its stems and stop words.
    """

    language: str
    words: list[str]
    vocabulary: list[str]
    word_ids: NDArray[np.int32]
    term_ids: NDArray[np.int32]
    text: str
    starts: NDArray[np.int32]
    stops: NDArray[np.int32]
    unit_starts: NDArray[np.int64]
    document_starts: NDArray[np.int64]
    languages: tuple[str, ...] = ()

    @property
    def n_units(self) -> int:
        return len(self.unit_starts) - 1

    def token_units(self) -> NDArray[np.int64]:
        """The unit that each token lies in."""
        return np.repeat(np.arange(self.n_units), np.diff(self.unit_starts))

    def bags(self, *, once: bool = False) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
        """Each unit's terms without the stop words, as CSR ``(indptr, term_ids)``.

        With `once`, a unit lists each of its terms one time, in ascending order.
        """
        if once:
            return distinct_terms(self.unit_starts, self.term_ids, len(self.vocabulary))
        kept = np.flatnonzero(self.term_ids >= 0)
        return np.searchsorted(kept, self.unit_starts), self.term_ids[kept]


def _names_no_topic(word: str, language: str) -> bool:
    if "\u3400" <= word[0] <= "\u9fff":
        return language != "ja" and not language_of("zh").particles.isdisjoint(word)
    # Runs of hiragana are endings and particles. One letter or digit names no topic.
    return "\u3041" <= word[0] <= "\u3096" or (len(word) == 1 and not "\uac00" <= word <= "\ud7a3")


def _new_terms(words: list[str], language: str, stem: bool, stop_words: bool) -> Iterator[str]:
    name = LANGUAGE_NAMES.get(language)
    # A stemmer is neither thread-safe nor picklable, so each call makes its own.
    stemmer = Stemmer.Stemmer(name, 0) if stem and name in _SNOWBALL else None
    listed = language_of(language).stop_words
    for word in words:
        term = word
        if not word.isascii():
            term = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKC", word)).lower()
            term = "".join(term.split())
        if not term or (stop_words and (term in listed or _names_no_topic(term, language))):
            term = ""
        elif stemmer is not None:
            term = stemmer.stemWord(term) or term
        elif stem and "\uac00" <= term[0] <= "\ud7a3":
            term = term[:2]  # Korean particles follow a stem of about two syllables
        yield term


def terms_of_words(
    words: Sequence[str], language: str, *, stem: bool = True, stop_words: bool = True
) -> list[str]:
    """The term of each lower-case word, or "" for a stop word."""
    key = (_RELATIVES.get(language, language), stem, stop_words)
    cache = _term_caches.get(key)
    if cache is None or len(cache[1]) > _CACHE_LIMIT:
        cache = _term_caches[key] = WordList(), []
    known, terms = cache
    numbers, n_done = known.add(words), len(terms)
    if new := known.words[n_done:]:
        # Another thread may be at the same words, and then both write the same terms.
        terms[n_done : n_done + len(new)] = list(_new_terms(new, *key))
    return picked(terms, numbers)


def _function_words(words: Sequence[str], word_ids: NDArray[np.int32]) -> NDArray[np.intp]:
    """Stop words for a language without a list: short, frequent, and in every part of the text."""
    n_parts = 4
    parts = np.arange(len(word_ids)) * n_parts // max(len(word_ids), 1)
    counts = np.bincount(word_ids * n_parts + parts, minlength=len(words) * n_parts)
    counts = counts.reshape(-1, n_parts)
    is_short = np.fromiter((len(word) <= 4 for word in words), dtype=bool, count=len(words))
    totals = counts.sum(axis=1)
    is_frequent = totals >= max(2 * n_parts, 0.003 * len(word_ids))
    found = np.flatnonzero(is_short & is_frequent & (counts.min(axis=1) > 0))
    # They are at most about half of any language's text, however often its topics come round.
    found = found[np.argsort(-totals[found], kind="stable")]
    return found[2 * (np.cumsum(totals[found]) - totals[found]) < len(word_ids)]


def unit_bounds(
    documents: Sequence[Document], starts: NDArray[np.int32]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """`Terms.unit_starts` and `Terms.document_starts`, from the offsets of the tokens."""
    offset, unit_offsets, document_starts = 0, [], [0]
    for document in documents:
        unit_offsets.append(document.spans[:, 0] + offset)
        offset += len(document.text) + 1
        document_starts.append(document_starts[-1] + len(document))
    unit_starts = np.searchsorted(starts, np.concatenate([*unit_offsets, [offset]]))
    return unit_starts, np.array(document_starts, dtype=np.int64)


def _term_numbers(
    words: list[str],
    word_ids: NDArray[np.int32],
    language: str,
    numbers: WordList,
    stem: bool,
    stop_words: bool,
) -> NDArray[np.int32]:
    """Each token's term in one language. New terms are added to `numbers`, which starts with ""."""
    word_terms = terms_of_words(words, language, stem=stem, stop_words=stop_words)
    is_listed = language_of(_RELATIVES.get(language, language)).stop_words
    if stop_words and not is_listed and language not in ("zh", "ja"):
        for word in _function_words(words, word_ids):
            word_terms[word] = ""
    return (numbers.add(word_terms) - 1).take(word_ids)


def analyze(
    documents: Sequence[Document],
    language: str = "auto",
    *,
    stem: bool = True,
    stop_words: bool = True,
) -> Terms:
    """Tokenise documents into one vocabulary. With "auto", each is read in its own language."""
    language = language_code(language)
    texts = list(map(spoken_text, documents))
    languages = (language,) * len(texts)
    if language == "auto":
        language, languages = detect_languages(texts)
    text = "\n".join(texts)
    words, word_ids, starts, stops = scan(text)
    unit_starts, document_starts = unit_bounds(documents, starts)

    numbers = WordList([""])
    if len(set(languages)) < 2:
        term_ids = _term_numbers(words, word_ids, language, numbers, stem, stop_words)
    else:
        term_ids = np.full_like(word_ids, -1)
        n_tokens = np.diff(unit_starts[document_starts])
        for own in dict.fromkeys(languages):
            tokens = np.flatnonzero(np.repeat([other == own for other in languages], n_tokens))
            used, ids = np.unique(word_ids[tokens], return_inverse=True)
            own_words = [words[word] for word in used.tolist()]
            term_ids[tokens] = _term_numbers(
                own_words, ids.astype(np.int32), own, numbers, stem, stop_words
            )
    return Terms(
        language=language,
        words=words,
        vocabulary=numbers.words[1:],
        word_ids=word_ids,
        term_ids=term_ids,
        text=text,
        starts=starts,
        stops=stops,
        unit_starts=unit_starts,
        document_starts=document_starts,
        languages=languages,
    )
