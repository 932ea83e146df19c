"""Read the names and codes of languages that users give."""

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
# Codes that ISO 639 has withdrawn, and second codes for one language.
SAME_AS = {"iw": "he", "jw": "jv", "fil": "tl", "nb": "no", "nn": "no"}
_CODES = {name: code for code, name in LANGUAGE_NAMES.items()} | {
    code: code for code in ("auto", *LANGUAGE_NAMES, *SAME_AS)
}


def _iso_code(key: str) -> str | None:
    """The two-letter code for an ISO 639 code or name, or failing that the longer code."""
    from iso639 import Lang, exceptions

    try:
        language = Lang(key)
    except exceptions.InvalidLanguageValue:
        return None
    except exceptions.DeprecatedLanguageValue as withdrawn:
        return _iso_code(withdrawn.change_to) if withdrawn.change_to else key
    wider = language.macro()
    return (
        language.pt1 or (wider and wider.pt1) or (key if len(key) <= 3 and key.islower() else None)
    )


def language_code(language: object) -> str:
    """The code for a language given as "pt", "por", "pt-BR" or "Portuguese"; "auto" stays."""
    if isinstance(language, str):
        key = language.lower().replace("_", "-").split("-")[0]
        if code := _CODES.get(key) or _iso_code(key if len(key) <= 3 else key.title()):
            return SAME_AS.get(code, code)
    raise ValueError(
        "language must be 'auto', 'other', any ISO 639 code (such as de, en, fr, kk or deu), "
        f"or a common language's English name, not {language!r}"
    )
