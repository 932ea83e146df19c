"""Name a text's language, and read the names and codes that users give."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import pycld2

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
# The detector's codes that ISO 639 has withdrawn, and the two ways of writing Norwegian.
_SAME_AS = {"iw": "he", "jw": "jv", "nb": "no", "nn": "no"}
_DETECTOR_CODES = {code for _, code in pycld2.LANGUAGES}
_CODES = (
    {name.lower(): code for name, code in pycld2.LANGUAGES if len(code) == 2}
    | {name: code for code, name in LANGUAGE_NAMES.items()}
    | {code: code for code in ("auto", *LANGUAGE_NAMES, *_SAME_AS)}
)

# The detector reads this share of a text, within these bounds, from evenly spaced places.
_SAMPLE_SHARE, _LEAST_SAMPLE, _MOST_SAMPLE, _N_PLACES = 0.1, 600, 4000, 8
# A shorter text says too little to be set apart from the rest of its set.
_LEAST_CHARS_APART = 100
# The detector refuses control codes, surrogates and non-characters.
_UNREADABLE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe-\U0010ffff]")


def _iso_code(key: str) -> str | None:
    """The two-letter code for an ISO 639 code where there is one, and otherwise the code itself."""
    from iso639 import Lang, exceptions

    try:
        language = Lang(key)
    except exceptions.InvalidLanguageValue:
        return None
    except exceptions.DeprecatedLanguageValue as withdrawn:
        return _iso_code(withdrawn.change_to) if withdrawn.change_to else key
    wider = language.macro()
    return language.pt1 or (wider and wider.pt1) or key


def language_code(language: object) -> str:
    """The code for a language given as "pt", "por", "pt-BR" or "Portuguese"; "auto" stays."""
    if isinstance(language, str):
        key = language.lower().replace("_", "-").split("-")[0]
        if code := _CODES.get(key) or (len(key) in (2, 3) and _iso_code(key)):
            return _SAME_AS.get(code, code)
    raise ValueError(
        "language must be 'auto', 'other', any ISO 639 code (such as de, en, fr, kk or deu), "
        f"or a common language's English name, not {language!r}"
    )


def _sample(text: str) -> str:
    size = min(max(int(_SAMPLE_SHARE * len(text)), _LEAST_SAMPLE), _MOST_SAMPLE)
    if len(text) <= size:
        return text
    starts = (len(text) * place // _N_PLACES for place in range(_N_PLACES))
    return " ".join([text[start : start + size // _N_PLACES] for start in starts])


# Splitting a text and numbering its terms both ask.
@lru_cache(maxsize=256)
def _detected(sample: str, expected: str | None) -> str:
    is_ascii = sample.isascii()
    hints = {"hintLanguage": expected} if expected in _DETECTOR_CODES else {}
    sample = unicodedata.normalize("NFC", _UNREADABLE.sub(" ", sample))
    _, _, guesses = pycld2.detect(sample, isPlainText=True, bestEffort=not is_ascii, **hints)
    code = guesses[0][1].split("-")[0]
    if code in ("un", "xx", "zzp"):
        # Plain ASCII with no sign of a language is most often English notes or keywords.
        return expected or ("en" if is_ascii else UNKNOWN)
    return _SAME_AS.get(code, code)


def detect_language(text: str) -> str:
    """The code of a text's main language, or "und". The time does not grow with the text."""
    return _detected(_sample(text), None)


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
        main if language in (None, main) else _detected(_sample(text), main)
        for text, language in zip(texts, own, strict=True)
    )
