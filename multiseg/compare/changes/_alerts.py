"""Point out the edits that are small on the page and large in meaning."""

import re
from collections.abc import Sequence

from multiseg.compare.changes._tokens import HYPHEN, MINUS
from multiseg.lang import language_of

_NEGATING_PREFIXES = ("un", "non", "in", "im", "il", "ir", "dis", "nie", "не")
_SIGNS_OF_NUMBERS = frozenset(f"{MINUS}%‰$€£¥")
_DATE_IN_FIGURES = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d")


class Alerts:
    """The kinds of word that matter most, in one language."""

    def __init__(self, language: str) -> None:
        words = language_of(language)
        self._negations = words.negations
        self._numbers = {*words.numbers, *words.scales, *words.ordinals, *_SIGNS_OF_NUMBERS}
        self._calendar = {*words.months, *words.weekdays, "年", "月"}

    def numbers(self, keys: Sequence[str]) -> list[str]:
        return [key.lower() for key in keys if key[0].isnumeric() or key.lower() in self._numbers]

    def dates(self, keys: Sequence[str]) -> list[str]:
        return [key for key in keys if key in self._calendar]

    def n_negations(self, keys: Sequence[str]) -> int:
        words = [key.lower() for key in keys]
        return sum(word in self._negations or word.endswith("n't") for word in words)

    def _is_negated(self, old: Sequence[str], new: Sequence[str]) -> bool:
        if self.n_negations(old) != self.n_negations(new):
            return True
        a, b = ({key.lower() for key in keys if len(key) > 3} for keys in (old, new))
        return any(
            word.removeprefix(prefix) in only_there
            for only_here, only_there in ((a - b, b - a), (b - a, a - b))
            for word in only_here
            if word.startswith(_NEGATING_PREFIXES)
            for prefix in _NEGATING_PREFIXES
        )

    def of(self, old: Sequence[str], new: Sequence[str], around: Sequence[str]) -> tuple[str, ...]:
        """What differs between an edit's two sides. `around` is its new side in context."""
        found = []
        if self.dates(old) != self.dates(new):
            found.append("date")
        elif self.numbers(old) != self.numbers(new):
            spelt = "".join(key if key in (HYPHEN, "/") else f" {key} " for key in around)
            in_figures = _DATE_IN_FIGURES.search(re.sub(r" ?([-/]) ?", r"\1", spelt))
            found.append("date" if in_figures or self.dates(around) else "number")
        return (*found, "negation") if self._is_negated(old, new) else tuple(found)
