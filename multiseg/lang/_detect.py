"""Name a text's language."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from multiseg.lang._codes import SAME_AS, UNKNOWN
from multiseg.lang._language import language_of

# A text is judged by this many characters, from evenly spaced places.
_SAMPLE_CHARS, _N_PLACES = 640, 8
# A shorter text says too little to be set apart from the rest of its set.
_LEAST_CHARS_APART = 100
_LETTERS = re.compile(r"[^\W\d_]++")
_HANGUL = re.compile("[\uac00-\ud7a3]+")
_HAN, _KANA = re.compile("[\u4e00-\u9fff]"), re.compile("[\u3041-\u30fa]")
_SURROGATES = re.compile("[\ud800-\udfff]")
# Other languages share "a", "in" or "is" with English, but seldom these.
_ONLY_ENGLISH = frozenset(["the", "and", "that", "with", "this", "you", "which", "are", "have"])
# With the first share of English stop words a text is English. With the second it is if they
# outnumber those of the detector's guess, and most of its letters are ASCII.
_LEAST_ENGLISH_SHARE, _SOME_ENGLISH_SHARE, _MOST_OF_THE_LETTERS = 0.3, 0.2, 0.7
# The detector names a language for anything. ASCII text must bear it out, with a share of that
# language's stop words or, where there is no list, with enough distinct words and no doubt.
_LEAST_STOP_SHARE, _LEAST_WORDS, _SURE = 0.1, 25, 0.99
# The detector cannot tell these apart with any certainty.
_CLOSE_RELATIVES = ({"id", "ms"}, {"bs", "hr", "sr"}, {"da", "no"}, {"gl", "pt"}, {"af", "nl"})


def _sample(text: str) -> str:
    if len(text) <= _SAMPLE_CHARS:
        return text
    starts = (len(text) * place // _N_PLACES for place in range(_N_PLACES))
    return " ".join([text[start : start + _SAMPLE_CHARS // _N_PLACES] for start in starts])


@cache
def _detector() -> Any:
    import gcld3

    return gcld3.NNetLanguageIdentifier(min_num_bytes=0, max_num_bytes=4 * _SAMPLE_CHARS)


def _stop_share(words: list[str], code: str) -> float:
    return sum(map(language_of(code).stop_words.__contains__, words)) / len(words)


# Splitting a text and numbering its terms both ask.
@lru_cache(maxsize=256)
def _detected(sample: str) -> str | None:
    """A sample's language, or None where it shows no sign of one."""
    sample = unicodedata.normalize("NFC", _SURROGATES.sub(" ", sample)).lower()
    if not (words := _LETTERS.findall(sample)):
        return None
    english, has_english = _stop_share(words, "en"), not _ONLY_ENGLISH.isdisjoint(words)
    # The detector takes longer than all the rest of a short document's reading.
    if english >= _LEAST_ENGLISH_SHARE and has_english and _is_latin(words):
        return "en"
    # Only Korean is written in Hangul, though the detector sometimes says otherwise.
    if 2 * sum(map(len, _HANGUL.findall(sample))) > sum(map(len, words)):
        return "ko"
    guess = _detector().FindLanguage(sample)
    code, _, script = guess.language.partition("-")
    code = SAME_AS.get(code, code)
    # Latin terms among Chinese characters make the detector name any language at all.
    if code not in ("zh", "ja") and len(_HAN.findall(sample)) > 2 * len(words):
        return "ja" if _KANA.search(sample) else "ko" if _HANGUL.search(sample) else "zh"
    listed, letters = "id" if code == "ms" else code, "".join(words)
    guessed = _stop_share(words, listed)
    # A few foreign names, or their spelling in their own script, mislead the detector.
    is_mostly_ascii = len(letters.encode("ascii", "ignore")) > _MOST_OF_THE_LETTERS * len(letters)
    if english > max(_SOME_ENGLISH_SHARE, guessed) and has_english and is_mostly_ascii:
        return "en"
    if not letters.isascii():
        return None if code == UNKNOWN else code
    if language_of(listed).stop_words and not script:
        is_borne_out = guessed > _LEAST_STOP_SHARE and (code == "en" or guessed > english)
        return code if is_borne_out else None
    is_sure = guess.probability >= _SURE and len(set(words)) >= _LEAST_WORDS
    return code if is_sure and not script and code not in ("ja", "zh") else None


def _is_latin(words: list[str]) -> bool:
    """Whether nearly all the letters are. One Chinese word may be a whole clause."""
    letters = "".join(words)
    return len(letters.encode()) < 1.1 * len(letters)


def detect_language(text: str, expected: str | None = None) -> str:
    """The code of a text's main language, or "und". The time does not grow with the text."""
    sample = _sample(text)
    code = _detected(sample)
    if expected and (not code or any({code, expected} <= group for group in _CLOSE_RELATIVES)):
        return expected
    # Plain ASCII with no sign of a language is most often English notes or keywords.
    return code or ("en" if sample.isascii() or _LETTERS.search(sample) else UNKNOWN)


def detect_languages(texts: Sequence[str]) -> tuple[str, tuple[str, ...]]:
    """The main language of some texts, and the language of each."""
    own = [detect_language(text) if len(text) >= _LEAST_CHARS_APART else None for text in texts]
    sizes: Counter[str] = Counter()
    for text, language in zip(texts, own, strict=True):
        if language:
            sizes[language] += len(text)
    main = max(sorted(sizes), key=sizes.__getitem__) if sizes else detect_language("\n".join(texts))
    # Between close relatives, such as Malay and Indonesian, the rest of the set decides.
    return main, tuple(
        main if language in (None, main) else detect_language(text, main)
        for text, language in zip(texts, own, strict=True)
    )
