"""Whole words for scripts without spaces, which the models count as overlapping characters."""

import re
from collections.abc import Iterator

import numpy as np

from multiseg.text import Terms, terms_of_words

_HAN = "\u3005\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_HAN_RUN = re.compile(f"[{_HAN}]+")
_HIRAGANA = re.compile("[\u3041-\u3096]")
# jieba's tags for nouns, names, verbs, adjectives, idioms and unknown words begin with these.
_CONTENT_TAGS = tuple("nvabjilsx")
# After a Japanese noun comes a particle or a form of "to be" or "to do". Any other hiragana is
# an ending, so the characters before it are only part of a word.
_AFTER_A_NOUN = re.compile("[はがをにのとでもへやだ]|から|まで|より|など")
_AFTER_A_COMPOUND = re.compile("[すしさなごお]")

Word = tuple[int, int, bool]  # its offsets, and whether it can name a subject


def _chinese(text: str, start: int, stop: int) -> Iterator[Word]:
    import rjieba

    for word, tag in rjieba.tag(text[start:stop]):
        yield start, start + len(word), len(word) > 1 and tag.startswith(_CONTENT_TAGS)
        start += len(word)


def _is_japanese_noun(text: str, start: int, stop: int) -> bool:
    if not _HIRAGANA.match(text, stop) or _AFTER_A_NOUN.match(text, stop):
        return stop - start > 1 or not _HIRAGANA.match(text, start - 1)
    return stop - start > 1 and _AFTER_A_COMPOUND.match(text, stop) is not None


def _words(terms: Terms, opens_run: np.ndarray) -> Iterator[Word]:
    firsts = np.flatnonzero(opens_run)
    stops = terms.stops[np.append(firsts[1:], len(opens_run)) - 1]
    is_content = np.maximum.reduceat(terms.term_ids, firsts) >= 0
    text = terms.text
    for word in zip(
        terms.starts[firsts].tolist(), stops.tolist(), is_content.tolist(), strict=True
    ):
        start, stop, _ = word
        if not _HAN_RUN.match(text, start):
            yield word
        elif terms.language == "ja":
            yield start, stop, _is_japanese_noun(text, start, stop)
        else:
            yield from _chinese(text, start, stop)


def whole_words(terms: Terms) -> Terms:
    """The same text with no overlapping tokens. Thai's become the phrases between its spaces."""
    opens_run = np.append(True, terms.starts[1:] >= terms.stops[:-1])
    if opens_run.all():
        return terms
    starts, stops, is_content = zip(*_words(terms, opens_run), strict=True)
    numbers: dict[str, int] = {}
    word_ids = np.array(
        [
            numbers.setdefault(terms.text[start:stop].lower(), len(numbers))
            for start, stop in zip(starts, stops, strict=True)
        ],
        dtype=np.int32,
    )
    words, vocabulary = list(numbers), dict[str, int]()
    stems = terms_of_words(words, terms.language, stop_words=False)
    term_of_word = np.array(
        [vocabulary.setdefault(s or w, len(vocabulary)) for s, w in zip(stems, words, strict=True)]
    )
    unit_offsets = np.append(terms.starts, len(terms.text) + 1)[terms.unit_starts]
    return Terms(
        language=terms.language,
        words=words,
        vocabulary=list(vocabulary),
        word_ids=word_ids,
        term_ids=np.where(is_content, term_of_word[word_ids], -1).astype(np.int32),
        text=terms.text,
        starts=np.array(starts, dtype=np.int32),
        stops=np.array(stops, dtype=np.int32),
        unit_starts=np.searchsorted(starts, unit_offsets),
        document_starts=terms.document_starts,
    )
