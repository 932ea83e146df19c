"""Walk through a text, and read each value where it starts."""

import re

from multiseg.lang import PERIOD_BASES, UNITS
from multiseg.text.outline import MARKER
from multiseg.text.values._dates import date_at, time_at, year_at
from multiseg.text.values._numbers import Number, number_at
from multiseg.text.values._tokens import Tokens, is_unspaced, vocabulary_of
from multiseg.text.values._value import Date, Value, ValueKind

_ADDRESS = re.compile(r"(?:https?://|www\.)[^\s<>)\]]+|\[\^?\d{1,3}\]|\+\d[\d ()-]{7,20}\d")
# "Ne ... pas" has room for a pronoun and a verb or two between its halves.
_NEGATION_REACH = 4
# A shorter word that is not listed cannot be two number words in one.
_SHORTEST_COMPOUND = 4


class _Reader:
    """Each `_read...` adds what it finds at a token, and gives the token after that, or 0."""

    def __init__(self, text: str, language: str) -> None:
        self.tokens, self.words = Tokens(text), vocabulary_of(language)
        self.found: list[Value] = []
        # The tokens of the last value.
        self.first = self.stop = -_NEGATION_REACH - 1

    def read(self) -> list[Value]:
        tokens, words, resume = self.tokens, self.words, 0
        addresses = [found.span() for found in _ADDRESS.finditer(tokens.text)][::-1]
        for at, word in enumerate(tokens.words):
            if at < resume or not (
                word in words.openers
                or word[-1:].isnumeric()
                or (len(word) >= _SHORTEST_COMPOUND and words.compound.fullmatch(word))
            ):
                continue
            while addresses and addresses[-1][1] <= tokens.spans[at][0]:
                addresses.pop()
            if not addresses or addresses[-1][0] > tokens.spans[at][0]:
                resume = (
                    self._skip_name(at)
                    or self._read_negation(at)
                    or self._read_date(at)
                    or self._read_quantity(at)
                )
        return self.found

    def _add(
        self, kind: ValueKind, first: int, stop: int, value: float | Date, unit: str = ""
    ) -> int:
        tokens = self.tokens
        counted = tokens[stop + (tokens[stop] == "-" and tokens.is_joined(stop))]
        is_word = counted.isalpha() and counted not in self.words.language.stop_words
        counts = (
            counted
            if is_word and kind in ("number", "ordinal") and not tokens.opens_line(stop)
            else ""
        )
        start, end = tokens.spans[first][0], tokens.spans[stop - 1][1]
        self.found.append(Value(kind, start, end, tokens.text[start:end], value, unit, counts))
        self.first, self.stop = first, stop
        return stop

    def _code_end(self, at: int) -> int:
        """The token after a run such as "4.2(a)" or "12-B"."""
        at += 1
        while self.tokens.is_joined(at) and not is_unspaced(self.tokens[at]):
            at += 1
        return at

    def _skip_name(self, at: int) -> int:
        """Pass over a figure that names a thing: "clause 4.2", "A320", or a list's own "3."."""
        tokens, words = self.tokens, self.words
        after = words.references.skip(tokens, at)
        if after > at and is_unspaced(tokens[at]):
            number = number_at(tokens, after, words)
            return number.stop if number else 0
        if after > at and tokens.is_figure(after) and not tokens.opens_line(after):
            # "In part 30 days" and "the release 3 May 2020" still hold values.
            unit = words.units.at(tokens, after + 1)
            if (unit and len(tokens[after + 1]) > 1) or tokens[after + 1] == "%":
                return 0
            date = date_at(tokens, after, words)
            if date and date[1] > after + 1:
                return 0
            stop = self._code_end(after)
            while tokens.is_figure(link := words.range_links.skip(tokens, stop)) and (
                (link > stop or tokens[stop - 1] == ",")
                and not words.units.at(tokens, link + 1)
                and ("." in tokens[link]) == ("." in tokens[after])
                and len(tokens[link]) <= len(tokens[after]) + 1
            ):
                stop = self._code_end(link)
            return stop
        if not tokens.is_figure(at):
            return 0
        letters = at - 1 - (tokens[at - 1] in ("-", "_") and tokens.is_joined(at - 1))
        if tokens.is_joined(at) and tokens[letters].isalpha() and not is_unspaced(tokens[letters]):
            is_prefix = letters < at - 1 and tokens.written(letters, letters + 1).islower()
            if letters >= self.stop and not is_prefix and tokens[letters] != "و":
                return self._code_end(at)
        opening = at
        while opening > at - 8 and not tokens.opens_line(opening) and tokens[opening - 1] in "#*_(":
            opening -= 1
        start = tokens.spans[at - (tokens[at - 1] == "(")][0]
        if tokens.opens_line(opening) and MARKER.match(tokens.text, start):
            # "1.2 million people" and "3. Mai" open with a value, and "1.2 Rent" does not.
            goes_on = tokens[at + 1].isalpha() and tokens.written(at + 1, at + 2).islower()
            is_measure = words.scales.at(tokens, at + 1) or words.units.at(tokens, at + 1)
            if not (goes_on or is_measure or date_at(tokens, at, words)):
                return at + 1
        return 0

    def _read_negation(self, at: int) -> int:
        tokens, words = self.tokens, self.words
        if (stop := words.false_negations.skip(tokens, at)) > at:
            return stop
        if tokens[at] == "t" and tokens[at - 1] == "'" and tokens[at - 2].endswith("n"):
            return self._add("negation", at - 2, at + 1, 1.0)
        if (stop := words.negations.skip(tokens, at)) == at:
            return 0
        if (
            words.language.doubles_negations
            and at - self.stop <= _NEGATION_REACH
            and self.found[-1].kind == "negation"
            and all(word.isalpha() or word == "'" for word in tokens.words[self.stop : at])
        ):
            self.found.pop()
            at = self.first
        return self._add("negation", at, stop, 1.0)

    def _read_date(self, at: int) -> int:
        if date := date_at(self.tokens, at, self.words):
            return self._add("date", at, date[1], date[0])
        if time := time_at(self.tokens, at, self.words):
            return self._add("time", at, time[1], time[0])
        return 0

    def _repeated(self, number: Number, unit: str = "") -> int:
        """The token after a number and its repetition in brackets, as in "thirty (30)"."""
        tokens, words = self.tokens, self.words
        if tokens[number.stop] != "(":
            return number.stop
        again = number_at(tokens, words.currencies.skip(tokens, number.stop + 1), words)
        if not again or again.value != number.value:
            return number.stop
        stop = words.units.skip(tokens, again.stop) if unit else again.stop
        return stop + 1 if tokens[stop] == ")" else number.stop

    def _unit_at(self, at: int, first: int) -> tuple[str, int] | None:
        tokens, words = self.tokens, self.words
        if tokens[at] == "-" and tokens.is_joined(at):
            at += 1
        elif words.articles.at(tokens, at) and tokens[at - 1] == "half":
            at = words.articles.skip(tokens, at)
        elif (
            tokens[at - 1] in words.scales.by_first and tokens[at] not in words.language.range_links
        ):
            at = words.number_links.skip(tokens, at)  # "2 millions d'euros"
        unit = words.units.at(tokens, at)
        if not unit or unit[0] in ("am", "pm"):
            return None
        # A sign of one letter is no unit after a word, or before an apostrophe, as in "3 l'an".
        is_letter = len(tokens[at]) == 1 and tokens[at].isascii() and tokens[at].isalpha()
        if is_letter and (not tokens.is_figure(first) or tokens[unit[1]] == "'"):
            return None
        return unit

    def _read_quantity(self, at: int) -> int:
        tokens, words = self.tokens, self.words
        unit, first = words.currencies.at(tokens, at) or ("", at)
        if (sign := words.units.at(tokens, at)) and sign[0] == "%":
            unit, first = sign  # "%30" in Turkish, and "百分之三十"
        number = number_at(tokens, first, words)
        if number is None or (unit and number.needs_unit and unit != "%"):
            ordinal = words.ordinals.at(tokens, at)
            return self._add("ordinal", at, ordinal[1], float(ordinal[0])) if ordinal else 0
        value, stop = number.value, self._repeated(number)
        scale = words.money_scales.at(tokens, stop) if tokens.is_joined(stop) else None
        if scale and (unit or words.units.at(tokens, scale[1]) or tokens[stop] == "k"):
            value, stop = value * float(scale[0]), scale[1]
        if (
            tokens[stop] in (".", ",")
            and tokens[stop + 1] in ("-", "–")
            and tokens.is_joined(stop + 1)
        ):
            stop += 2  # "CHF 50.-"
        if not unit and (after := self._unit_at(stop, first)):
            unit, stop = after
            stop = self._repeated(Number(value, stop), unit)
        elif (
            unit
            and (after := words.units.at(tokens, stop))
            and after[0] == unit
            and not tokens.is_figure(after[1])
        ):
            stop = after[1]  # "$5 million dollars"
        # After another value, "a month" is a rate, and "a second" is seldom a period.
        is_rate = self.stop == at and words.articles.at(tokens, at)
        if number.needs_unit and (not unit or is_rate or unit in ("second", "°")):
            return 0
        if tokens[at - 1] in ("-", "−") and tokens.is_joined(at) and not tokens.is_figure(at - 2):
            is_sign = not tokens.is_joined(at - 1) or tokens[at - 2] in ("(", "|")
            if is_sign and at - 1 > self.stop:
                at, value = at - 1, -value
        year = year_at(tokens, at) if number.stop == at + 1 else None
        if unit and not (year and unit == "year"):
            self._share_unit(at, number, unit)
            return self._add(_kind_of(unit), at, stop, value, unit)
        return self._read_bare(at, stop, value, year)

    def _read_bare(self, at: int, stop: int, value: float, year: int | None) -> int:
        """A number with no unit: an ordinal, a year, part of a name, or a count."""
        tokens, language = self.tokens, self.words.language
        ending = stop + (tokens[stop] == "-")
        if tokens.is_figure(at) and tokens.is_joined(ending) and tokens[ending].isalpha():
            if tokens[ending] in language.ordinal_endings:
                return self._add("ordinal", at, ending + 1, value)
            if year and tokens[ending] in ("s", "er"):
                return self._add("date", at, ending + 1, Date(year))
            if ending == stop and not is_unspaced(tokens[stop]) and tokens[stop] != "x":
                return self._code_end(at)
        counts = tokens[stop].isalpha() and tokens[stop] not in language.stop_words
        # A round figure before a noun is a count: "2000 people".
        if year and not (counts and (year % 100 == 0 or year < 1500)):
            return self._add("date", at, stop, Date(year))
        if tokens[at] in ("one", "один", "jeden") and stop == at + 1 and not counts:
            return 0
        follows_name = at > 1 and tokens.written(at - 1, at).istitle() and tokens[at - 2].isalpha()
        if follows_name and "." in tokens[at] and stop == at + 1 and value < 1000:
            return stop  # "in Python 3.11"
        self._share_unit(at, Number(value, stop), "")
        return self._add("number", at, stop, value)

    def _share_unit(self, at: int, number: Number, unit: str) -> None:
        """Give the first figure of "2 to 3 million euros" the scale and the unit of the second."""
        tokens, words = self.tokens, self.words
        if not self.found or at == self.stop or words.range_links.skip(tokens, self.stop) != at:
            return
        low = self.found[-1]
        if low.kind != "number" or isinstance(low.value, Date) or low.value >= number.value:
            return
        scale = words.scales.at(tokens, number.stop - 1)
        factor = float(scale[0]) if scale and low.value * float(scale[0]) < number.value else 1
        kind = _kind_of(unit) if unit else low.kind
        self.found[-1] = low._replace(kind=kind, value=low.value * factor, unit=unit, counts="")


def _kind_of(unit: str) -> ValueKind:
    base = UNITS.get(unit, (unit,))[0]
    if base in ("%", "percentage point", "basis point"):
        return "percentage"
    return "period" if base in PERIOD_BASES else "number" if is_unspaced(unit) else "amount"


def find_values(text: str, language: str = "en") -> list[Value]:
    """The amounts, figures, dates, times, periods, percentages and negations of a text.

    They are in order and do not overlap. A figure that names a clause, a version or a model is
    none of them. In a language without word lists, only figures and signs are read.

    Examples
    --------
    >>> [(v.kind, v.value, v.unit) for v in find_values("Pay $1.2 million in thirty (30) days.")]
    [('amount', 1200000.0, 'USD'), ('period', 30.0, 'day')]
    """
    return _Reader(text, language).read()
