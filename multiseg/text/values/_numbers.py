"""Read a number, in figures or in words."""

import re
import unicodedata
from typing import NamedTuple

from multiseg.text.values._tokens import Tokens, Vocabulary, is_unspaced

FRACTIONS = frozenset("¼½¾⅓⅔⅛")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_POWER = re.compile(r"(?: ?[×x·] ?10)?(⁻?[⁰¹²³⁴-⁹]{1,2})")
_GROUPED = re.compile(r"[^\D0]\d{0,2}(?:[.,]\d{2,3})*[.,]\d{3}")
_MARKS = str.maketrans("٫٬", ".,", " \xa0\u2009\u202f'’")
# A float holds no more digits, and a longer run of them is a code.
_MOST_CHARS = 21
# No number takes more words; the limit keeps a text of nothing but number words linear.
_MOST_WORDS = 24


class Number(NamedTuple):
    value: float
    stop: int
    # An article, or a character that is also part of other words, is a number only before a unit.
    needs_unit: bool = False


def figure_value(figure: str, decimal_mark: str) -> float | None:
    """What some digits and their marks come to; None for such as "1.2.3"."""
    figure = figure.translate(_MARKS)
    marks = [char for char in figure if char in ".,"]
    if len(figure) > _MOST_CHARS:
        return None
    if not marks:
        return float(figure)
    is_one_mark = len(set(marks)) == 1
    if is_one_mark and _GROUPED.fullmatch(figure) and (marks[1:] or marks[0] != decimal_mark):
        return float(figure.replace(marks[0], ""))
    whole, _, part = figure.rpartition(marks[-1])
    if marks[1:] and (marks[-1] in whole or not _GROUPED.fullmatch(whole)):
        return None
    return float(f"{whole.replace(marks[0], '')}.{part}")


def _in_figures(tokens: Tokens, at: int, words: Vocabulary) -> Number | None:
    if tokens[at] in FRACTIONS:
        return Number(unicodedata.numeric(tokens[at]), at + 1)
    value = figure_value(tokens[at], words.language.decimal_mark)
    if value is None:
        return None
    if tokens[at + 1] in FRACTIONS:
        return Number(value + unicodedata.numeric(tokens[at + 1]), at + 2)
    if (
        tokens[at + 1] in ("/", "⁄")
        and tokens[at + 2] in tuple("23458")
        and value < int(tokens[at + 2])
    ):
        return Number(value / int(tokens[at + 2]), at + 3)
    power = _POWER.match(tokens.text, tokens.spans[at][1])
    # After any other figure, a raised digit is the mark of a footnote.
    if power and (power[0] != power[1] or value == 10):
        stop = at + len(Tokens(power[0]).words) + 1
        factor = value if power[0] != power[1] else 1
        return Number(factor * 10.0 ** int(power[1].translate(_RAISED)), stop)
    return Number(value, at + 1)


class _Sum:
    """The parts of a number so far, largest first."""

    def __init__(self, decimal_mark: str) -> None:
        self.parts: list[float] = []
        # Languages that write "1,5" include all that say "five and twenty" or "sixty-twelve".
        self.is_loose = decimal_mark == ","

    def add(self, value: float, is_linked: bool, is_one_word: bool = False) -> bool:
        last = self.parts[-1] if self.parts else None
        if (
            last is None
            or (value == 0.5 and is_linked)
            or (last >= 20 and last % 10 == 0 and value < 10)
        ):
            fits = True
        elif last < 10 and value % 10 == 0 and 10 <= value < 100:
            fits = is_one_word
        else:
            room = 10 ** len(str(int(value)))
            fits = last > 0 and last % room == 0 and (last > 10 or not is_linked)
            fits |= self.is_loose and last in (60, 80) and value < 20
        if fits:
            self.parts.append(value)
        return fits

    def scale(self, factor: float) -> None:
        smaller = 0.0
        while self.parts and (self.parts[-1] < factor or (not smaller and factor >= 1e4)):
            smaller += self.parts.pop()
        self.parts.append((smaller or 1) * factor)


def _add_compound(total: _Sum, word: str, words: Vocabulary) -> bool:
    if word in words.parts or not words.compound.fullmatch(word):
        return False
    parts = words.part.findall(word)
    if not any(part not in words.language.articles for part in parts):
        return False
    before = total.parts.copy()
    for part in parts:
        if part in words.scales.by_first:
            total.scale(float(words.parts[part]))
        elif not total.add(float(words.parts[part]), False, is_one_word=True):
            total.parts = before
            return False
    return True


def _add_word(total: _Sum, tokens: Tokens, at: int, words: Vocabulary) -> int | None:
    """Take in the next word of a number, with any link before it, and give the token after it."""
    if total.parts and tokens[at] == "-" and tokens.is_joined(at) and tokens.is_joined(at + 1):
        at += 1
    if scale := words.scales.at(
        tokens, words.articles.skip(tokens, at) if total.parts == [0.5] else at
    ):
        total.scale(float(scale[0]))
        return scale[1]
    after = words.number_links.skip(tokens, at) if total.parts else at
    is_linked = after > at
    if is_linked and tokens[at] not in words.language.range_links and tokens[at] != "و":
        return None
    article = words.articles.skip(tokens, after)
    half = words.numbers.at(tokens, article)
    if half and half[0] == "0.5" and (is_linked or not total.parts):
        return half[1] if total.add(0.5, is_linked) else None
    if found := words.numbers.at(tokens, after):
        if found[0] == "0" and total.parts and is_unspaced(tokens[after]):
            return found[1]
        is_reversed = "\u0600" <= tokens[after] < "\u0700"
        return found[1] if total.add(float(found[0]), is_linked, is_reversed) else None
    if article > after and (not total.parts or words.units.at(tokens, article)):
        # "Vingt et un jours" is 21 days, and "twenty a day" is not.
        is_part = not total.parts or (is_linked and total.is_loose)
        return article if is_part and total.add(1, is_linked) else None
    return after + 1 if _add_compound(total, tokens[after], words) else None


def number_at(tokens: Tokens, at: int, words: Vocabulary) -> Number | None:
    """The number that starts at a token, with its scales, as in "1.2 million"."""
    total, stop = _Sum(words.language.decimal_mark), at
    is_in_figures = tokens.is_figure(at) or tokens[at] in FRACTIONS
    while stop < at + _MOST_WORDS:
        follows_scale = stop > at and is_unspaced(tokens[stop - 1]) and tokens.is_figure(stop)
        if (stop == at and is_in_figures) or follows_scale:
            figure = _in_figures(tokens, stop, words)
            if figure is None or not total.add(figure.value, False):
                break
            stop = figure.stop
        elif is_in_figures and not words.scales.at(tokens, stop + (tokens[stop] == "-")):
            break
        elif (after := _add_word(total, tokens, stop, words)) is not None:
            stop = after
        else:
            break
    if stop == at:
        return None
    is_bare = stop == words.articles.skip(tokens, at) or total.parts == [0.5]
    is_bare |= stop == words.scales.skip(tokens, at) and total.parts[0] not in (100, 1000)
    needs_unit = not is_in_figures and (is_bare or bool(is_unspaced(tokens[at])))
    return Number(float(f"{sum(total.parts):.15g}"), stop, needs_unit)
