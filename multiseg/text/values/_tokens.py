"""Cut a text into words, figures and signs, and look up runs of them in a language's lists."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from multiseg.lang import (
    CURRENCY_SIGNS,
    MONEY_SCALES,
    REFERENCE_SIGNS,
    UNIT_SIGNS,
    language_of,
)

_UNSPACED = "\u3007\u3040-\u30ff\u3400-\u9fff"
_LETTER = rf"[^\W\d_{_UNSPACED}¼-¾⅓-⅞⁰¹²³⁴-⁹]"
_SPACED_GROUPS = r"\d{1,3}(?:[ \xa0\u2009\u202f'’]\d{3}(?!\d))++(?:[.,]\d++)?"
_TOKEN = re.compile(
    rf"{_SPACED_GROUPS}|\d++(?:[.,٫٬]\d++)*+|(?<![\w.])\.\d++"
    rf"|{_LETTER}++(?:[\u064b-\u0652]++{_LETTER}*+)*+|\S"
)
_PLAIN = str.maketrans("’‐‑", "'--", "".join(map(chr, range(0x64B, 0x653))))
is_unspaced = re.compile(f"[{_UNSPACED}]").match


class Tokens:
    """A text's tokens. Past either end, a word is empty."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.spans = [found.span() for found in _TOKEN.finditer(text)]
        self.words = [text[start:stop].lower() for start, stop in self.spans]
        if not text.isascii():
            self.words = [word.translate(_PLAIN) for word in self.words]

    def __getitem__(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def written(self, first: int, stop: int) -> str:
        return self.text[self.spans[first][0] : self.spans[stop - 1][1]]

    def is_joined(self, at: int) -> bool:
        """Whether a token follows the one before it with no space."""
        return 0 < at < len(self.spans) and self.spans[at - 1][1] == self.spans[at][0]

    def opens_line(self, at: int) -> bool:
        if not 0 < at < len(self.spans):
            return True
        return "\n" in self.text[self.spans[at - 1][1] : self.spans[at][0]]

    def is_figure(self, at: int) -> bool:
        return self[at][-1:].isdecimal()


class Phrases:
    """Words and runs of words, each with a meaning."""

    def __init__(self, listed: Mapping[str, str] | Iterable[str]) -> None:
        meanings = listed if isinstance(listed, Mapping) else dict.fromkeys(listed, "")
        self.by_first: dict[str, list[tuple[list[str], str]]] = {}
        for phrase, meaning in meanings.items():
            words = Tokens(phrase).words
            self.by_first.setdefault(words[0], []).append((words, meaning))
        for entries in self.by_first.values():
            entries.sort(key=lambda entry: -len(entry[0]))

    def at(self, tokens: Tokens, at: int) -> tuple[str, int] | None:
        """The meaning of the longest phrase that starts at a token, and the token after it."""
        for words, meaning in self.by_first.get(tokens[at], ()):
            if tokens.words[at : at + len(words)] == words:
                return meaning, at + len(words)
        return None

    def skip(self, tokens: Tokens, at: int) -> int:
        found = self.at(tokens, at)
        return found[1] if found else at


class Vocabulary:
    """A language's lists, ready to be looked up."""

    def __init__(self, code: str) -> None:
        self.language = language = language_of(code)
        self.numbers = Phrases(language.numbers)
        self.scales = Phrases(language.scales)
        self.money_scales = Phrases(MONEY_SCALES)
        self.ordinals = Phrases(language.ordinals)
        self.articles = Phrases(language.articles)
        self.number_links = Phrases(language.number_links)
        self.range_links = Phrases({*language.range_links, *"-–—~〜"})
        self.months = Phrases(language.months)
        self.weekdays = Phrases(language.weekdays)
        self.units = Phrases({**CURRENCY_SIGNS, **UNIT_SIGNS, **language.units})
        self.currencies = Phrases(CURRENCY_SIGNS)
        self.references = Phrases(language.references | REFERENCE_SIGNS)
        self.negations = Phrases(language.negations)
        self.false_negations = Phrases(language.false_negations)
        self.months_have_capitals = any(name[0].isupper() for name in language.months)
        self.parts = {word.lower(): "1" for word in language.articles}
        self.parts |= {
            word.lower(): n for word, n in {**language.numbers, **language.scales}.items()
        }
        either = "|".join(map(re.escape, sorted(self.parts, key=len, reverse=True))) or "(?!)"
        links = "|".join(map(re.escape, sorted(language.number_links))) or "(?!)"
        # A number written as one word, as "fünfundzwanzig" is. In Arabic the link opens the word.
        self.compound = re.compile(rf"(?:و|(?:{either})(?:{links})?){{1,8}}(?:{either})")
        self.part = re.compile(rf"({either})(?=$|(?:{links})?(?:{either}))")
        opening = (
            self.numbers, self.scales, self.ordinals, self.articles, self.months, self.weekdays,
            self.currencies, self.references, self.negations, self.false_negations,
        )  # fmt: skip
        self.openers = frozenset({"t", "%"}.union(*(each.by_first for each in opening)))


vocabulary_of = cache(Vocabulary)
