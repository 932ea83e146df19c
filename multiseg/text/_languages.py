"""Name a text's language, from its script and its function words."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from multiseg.text._stop_words import STOP_WORDS

UNKNOWN = "und"

# A name that Snowball knows is also the name of the language's stemmer.
LANGUAGE_NAMES = {
    "ar": "arabic", "ca": "catalan", "cs": "czech", "da": "danish", "de": "german", "el": "greek",
    "en": "english", "eo": "esperanto", "es": "spanish", "et": "estonian", "eu": "basque",
    "fa": "persian", "fi": "finnish", "fr": "french", "ga": "irish", "he": "hebrew", "hi": "hindi",
    "hu": "hungarian", "hy": "armenian", "id": "indonesian", "it": "italian", "ja": "japanese",
    "ko": "korean", "lt": "lithuanian", "ne": "nepali", "nl": "dutch", "no": "norwegian",
    "pl": "polish", "pt": "portuguese", "ro": "romanian", "ru": "russian", "sr": "serbian",
    "st": "sesotho", "sv": "swedish", "ta": "tamil", "th": "thai", "tr": "turkish",
    "uk": "ukrainian", "vi": "vietnamese", "yi": "yiddish", "zh": "chinese", UNKNOWN: "other",
}  # fmt: skip
_CODES = {name: code for code, name in LANGUAGE_NAMES.items()} | {"nb": "no", "nn": "no"}

# Scripts that name a language by themselves, by the first word of their characters' names.
_SCRIPT_LANGUAGES = {
    "ARMENIAN": "hy", "CJK": "zh", "GREEK": "el", "HANGUL": "ko", "HEBREW": "he",
    "HIRAGANA": "ja", "KATAKANA": "ja", "TAMIL": "ta", "THAI": "th",
}  # fmt: skip
_LANGUAGES_OF_WORD: dict[str, list[str]] = {}
for _language, _words in STOP_WORDS.items():
    for _word in _words:
        # One letter is a word in too many languages, and in formulas, to be evidence.
        if len(_word) > 1:
            _LANGUAGES_OF_WORD.setdefault(_word, []).append(_language)

_WORDS_CONSULTED = 100
# Running text has a fifth or more of its tokens on its own language's list.
_LEAST_STOP_SHARE = 0.08


def language_code(language: object) -> str:
    """The code for a language given as "pt", "pt-BR" or "Portuguese"; "auto" stays as it is."""
    if isinstance(language, str):
        key = language.lower().replace("_", "-").split("-")[0]
        if key == "auto" or key in LANGUAGE_NAMES:
            return key
        if key in _CODES:
            return _CODES[key]
    raise ValueError(
        f"language must be 'auto', 'other', or one of {', '.join(sorted(LANGUAGE_NAMES))} "
        f"(or its English name), not {language!r}"
    )


@lru_cache(maxsize=8192)
def _script(character: str) -> str:
    return unicodedata.name(character, "?").split()[0]


def detect_language(words: Sequence[str], word_ids: NDArray[np.int32]) -> str:
    """The language of scanned text, or "und" where neither script nor stop words tell."""
    counts = np.bincount(word_ids, minlength=len(words))
    frequent = np.argsort(-counts, kind="stable")[:_WORDS_CONSULTED]
    votes = dict.fromkeys(STOP_WORDS, 0)
    scripts: Counter[str] = Counter()
    consulted = 0
    for index, count in zip(frequent.tolist(), counts[frequent].tolist(), strict=True):
        word = words[index]
        consulted += 0 if word.isdigit() else count
        if not word.isascii():
            word = unicodedata.normalize("NFC", word)
            scripts[_SCRIPT_LANGUAGES.get(_script(word[0]), UNKNOWN)] += count
        for language in _LANGUAGES_OF_WORD.get(word, ()):
            votes[language] += count

    if scripts["ja"] > 0.2 * scripts["zh"]:
        scripts["ja"] += scripts.pop("zh", 0)
    by_script = max(_SCRIPT_LANGUAGES.values(), key=scripts.__getitem__)
    if scripts[by_script] > 0.4 * consulted:
        return by_script
    best = max(votes, key=votes.__getitem__)
    if votes[best] > _LEAST_STOP_SHARE * len(word_ids):
        return best
    # Plain ASCII with no sign of another language is most often English notes or keywords.
    return "en" if scripts.total() <= 0.01 * consulted and votes[best] == votes["en"] else UNKNOWN
