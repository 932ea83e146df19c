"""The markers of a list's items, which a page leaves to the browser."""

import re
from collections.abc import Mapping

from multiseg.io.readers.documents._numerals import written_as
from multiseg.io.readers.documents.html._parts import PagePart

_BULLET = "- "
# CSS's names and the `type` attribute's, with Word's name for the same numbers.
_FORMATS = {
    **dict.fromkeys(("a", "lower-alpha", "lower-latin"), "lowerLetter"),
    **dict.fromkeys(("A", "upper-alpha", "upper-latin"), "upperLetter"),
    **dict.fromkeys(("i", "lower-roman"), "lowerRoman"),
    **dict.fromkeys(("I", "upper-roman"), "upperRoman"),
    **dict.fromkeys(("none", "disc", "circle", "square"), ""),
    **dict.fromkeys(("cjk-ideographic", "simp-chinese-informal"), "chineseCountingThousand"),
    "1": "decimal", "decimal": "decimal", "lower-greek": "α",
    "decimal-leading-zero": "decimalZero", "cjk-decimal": "ideographDigital", "hebrew": "hebrew1",
    "trad-chinese-informal": "taiwaneseCountingThousand", "japanese-informal": "japaneseCounting",
    "katakana": "aiueoFullWidth", "katakana-iroha": "irohaFullWidth", "hangul": "ganada",
    "devanagari": "hindiNumbers", "thai": "thaiNumbers", "arabic-indic": "١", "persian": "۱",
    "urdu": "۱", "bengali": "১", "gurmukhi": "੧", "gujarati": "૧", "oriya": "୧", "tamil": "௧",
    "telugu": "౧", "kannada": "೧", "malayalam": "൧", "lao": "໑", "tibetan": "༡", "myanmar": "၁",
    "khmer": "១", "cambodian": "១", "mongolian": "᠑", "armenian": "Ա", "upper-armenian": "Ա",
    "lower-armenian": "ա", "hangul-consonant": "chosung", "korean-hangul-formal": "koreanCounting",
    "simp-chinese-formal": "chineseLegalSimplified", "japanese-formal": "japaneseLegal",
    "trad-chinese-formal": "ideographLegalTraditional", "hiragana": "あ", "hiragana-iroha": "い",
    "cjk-heavenly-stem": "ideographTraditional", "cjk-earthly-branch": "ideographZodiac",
}  # fmt: skip
_INTEGER = re.compile(r"-?[0-9]{1,8}")


def _format(attributes: Mapping[str, str], list_style: str, default: str) -> str:
    names = (*list_style.split(), attributes.get("type", ""))
    return next((_FORMATS[name] for name in names if name in _FORMATS), default)


def _number(written: str | None) -> int | None:
    return int(written) if written and _INTEGER.fullmatch(written) else None


def _written(number: int, format: str) -> str:
    return written_as(number, format, "en") if number >= 0 else str(number)


def number_in_style(number: int, style: str) -> str:
    return _written(number, _FORMATS.get(style, ""))


def _marker(number: int, format: str) -> str:
    return f"{_written(number, format)}. " if format else _BULLET


class Numbering:
    def __init__(self, tag: str, attributes: Mapping[str, str], list_style: str) -> None:
        self._format = _format(attributes, list_style, "decimal" if tag == "ol" else "")
        start = _number(attributes.get("start"))
        self._next, self._step = (
            1 if start is None else start,
            -1 if "reversed" in attributes else 1,
        )
        # A list that counts down to 1 can only be numbered at its end.
        self._items: list[PagePart | None] | None = [] if self._step < 0 and start is None else None

    def next_marker(self, attributes: Mapping[str, str], list_style: str) -> str:
        if self._items is not None:
            self._items.append(None)
            return _BULLET
        own = _number(attributes.get("value"))
        number = self._next if own is None else own
        self._next = number + self._step
        return _marker(number, _format(attributes, list_style, self._format))

    def note(self, part: PagePart) -> None:
        if self._items and self._items[-1] is None and part.text.startswith(_BULLET):
            self._items[-1] = part

    def close(self) -> None:
        for number, part in enumerate(reversed(self._items or []), 1):
            if part:
                part.text = _marker(number, self._format) + part.text.removeprefix(_BULLET)
