"""Whole words for scripts without spaces, which the models count as overlapping characters."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from multiseg.text import Terms

_HAN = "\u3005\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_HAN_RUN = re.compile(f"[{_HAN}]+")
_HIRAGANA = re.compile("[\u3041-\u3096]")
# jieba's tags for nouns, names, verbs, adjectives, idioms and unknown words begin with these.
_CONTENT_TAGS = tuple("nvabjilsx")
# Fillers of spoken Chinese, which jieba tags as nouns and verbs.
_FILLERS = frozenset(
    [
        "大家",
        "东西",
        "觉得",
        "可能",
        "应该",
        "就是",
        "认为",
        "知道",
        "感觉",
        "时候",
        "事情",
        "没有",
        "还有",
    ]
)
# After a Japanese noun comes a particle or a form of "to be" or "to do". Any other hiragana is
# an ending, so the characters before it are only part of a word.
_AFTER_A_NOUN = re.compile("[はがをにのとでもへやだ]|から|まで|より|など")
_AFTER_A_COMPOUND = re.compile("[すしさなごお]")

Word = tuple[int, int, str]  # its offsets and its term, or "" if it names no subject


def _chinese(text: str, start: int, stop: int) -> Iterator[Word]:
    import rjieba

    for word, tag in rjieba.tag(text[start:stop]):
        is_content = len(word) > 1 and tag.startswith(_CONTENT_TAGS) and word not in _FILLERS
        yield start, start + len(word), word * is_content
        start += len(word)


def _is_japanese_noun(text: str, start: int, stop: int) -> bool:
    if not _HIRAGANA.match(text, stop) or _AFTER_A_NOUN.match(text, stop):
        return stop - start > 1 or not _HIRAGANA.match(text, start - 1)
    return stop - start > 1 and _AFTER_A_COMPOUND.match(text, stop) is not None


def _words(terms: Terms, opens_run: NDArray[np.bool_]) -> Iterator[Word]:
    firsts = np.flatnonzero(opens_run)
    lasts = np.append(firsts[1:], len(opens_run)) - 1
    documents = np.searchsorted(terms.unit_starts[terms.document_starts], firsts, side="right") - 1
    parts = (
        terms.starts[firsts],
        terms.stops[lasts],
        terms.term_ids[firsts],
        lasts - firsts,
        documents,
    )
    text = terms.text
    for start, stop, term, n_more, document in zip(*(p.tolist() for p in parts), strict=True):
        language = terms.languages[document] if _HAN_RUN.match(text, start) else ""
        if language == "zh":
            yield from _chinese(text, start, stop)
        elif language == "ja":
            yield start, stop, text[start:stop] * _is_japanese_noun(text, start, stop)
        elif n_more:
            yield start, stop, text[start:stop]
        else:
            yield start, stop, terms.vocabulary[term] if term >= 0 else ""


def whole_words(terms: Terms) -> Terms:
    """The same text with no overlapping tokens. Thai's become the phrases between its spaces."""
    opens_run = np.append(True, terms.starts[1:] >= terms.stops[:-1])
    if opens_run.all():
        return terms
    starts, stops, stems = zip(*_words(terms, opens_run), strict=True)
    words: dict[str, int] = {}
    vocabulary = {"": -1}
    spellings = (terms.text[a:b].lower() for a, b in zip(starts, stops, strict=True))
    word_ids = [words.setdefault(word, len(words)) for word in spellings]
    term_ids = [vocabulary.setdefault(stem, len(vocabulary) - 1) for stem in stems]
    unit_offsets = np.append(terms.starts, np.int64(len(terms.text) + 1))[terms.unit_starts]
    return replace(
        terms,
        words=list(words),
        vocabulary=list(vocabulary)[1:],
        word_ids=np.array(word_ids, dtype=np.int32),
        term_ids=np.array(term_ids, dtype=np.int32),
        starts=np.array(starts, dtype=np.int32),
        stops=np.array(stops, dtype=np.int32),
        unit_starts=np.searchsorted(starts, unit_offsets),
    )
