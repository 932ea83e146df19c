"""Read a date or a time of day."""

import re
import unicodedata

from multiseg.text.values._tokens import Tokens, Vocabulary
from multiseg.text.values._value import Date

# Four digits outside these years are far more often a count or a code.
_YEARS = range(1000, 2200)
_YEAR_FIRST = re.compile(r"(\d{4})([-/.])(\d\d?)\2(\d\d?)(?![.,]?\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?![./-]?\d)")
_HAN = "[0-9０-９〇零一二三四五六七八九十]"
_HAN_DATE = re.compile(
    rf"(?:({_HAN}{{4}}) ?年)? ?(?:({_HAN}{{1,2}}) ?月 ?(?:({_HAN}{{1,3}}) ?[日号號])?)?"
)
_CLOCK = re.compile(r"([01]?\d|2[0-4])(?::|h| h )([0-5]\d)(?::[0-5]\d|min|m\b)?(?!\d)")
_HOUR = re.compile(r"([01]?\d|2[0-4])(?:\.([0-5]\d))?")


def _token_after(tokens: Tokens, at: int, offset: int) -> int:
    while at < len(tokens.spans) and tokens.spans[at][0] < offset:
        at += 1
    return at


def _han_number(written: str | None) -> int | None:
    if not written:
        return None
    tens, ten, ones = written.rpartition("十")
    digits = (tens or "1") + (ones or "0") if ten else ones
    return int("".join(str(int(unicodedata.numeric(char))) for char in digits))


def _in_figures(tokens: Tokens, at: int, words: Vocabulary) -> tuple[Date, int] | None:
    start = tokens.spans[at][0]
    if found := _YEAR_FIRST.match(tokens.text, start):
        date = Date(int(found[1]), int(found[3]), int(found[4]))
    elif found := _YEAR_LAST.match(tokens.text, start):
        day, month, year = int(found[1]), int(found[3]), int(found[4])
        has_comma = words.language.decimal_mark == ","
        if len(found[4]) == 2:
            # "1.2.10" is a version, and "01.02.10" a date.
            if found[2] != "/" and not (has_comma and len(found[0]) == 8):
                return None
            year += 2000 if year < 69 else 1900  # as POSIX reads two digits
        # Where either order would do, English with slashes has the month first.
        if month > 12 or (
            day <= 12 and found[2] != "." and words.months_have_capitals and not has_comma
        ):
            day, month = month, day
        date = Date(year, month, day)
    elif (found := _HAN_DATE.match(tokens.text, start)) and found[0].strip():
        date = Date(*map(_han_number, found.groups()))
    else:
        return None
    is_real = date.month in (None, *range(1, 13)) and date.day in (None, *range(1, 32))
    if is_real and (date.year is None or date.year in _YEARS):
        return date, _token_after(tokens, at, found.end())
    return None


def year_at(tokens: Tokens, at: int) -> int | None:
    word = tokens[at]
    return int(word) if len(word) == 4 and word.isdecimal() and int(word) in _YEARS else None


def _day_at(tokens: Tokens, at: int, words: Vocabulary) -> tuple[int, int] | None:
    if ordinal := words.ordinals.at(tokens, at):
        return int(ordinal[0]), ordinal[1]
    if not (len(tokens[at]) <= 2 and tokens[at].isdecimal() and 1 <= int(tokens[at]) <= 31):
        return None
    has_ending = tokens.is_joined(at + 1) and tokens[at + 1] in {
        *words.language.ordinal_endings,
        "°",
    }
    return int(tokens[at]), at + 1 + has_ending


def _month_at(tokens: Tokens, at: int, words: Vocabulary) -> tuple[int, int] | None:
    month = words.months.at(tokens, at)
    if not month or (words.months_have_capitals and not tokens.written(at, at + 1)[0].isupper()):
        return None
    is_cut_short = (
        len(tokens[at]) <= 4 and tokens[month[1]] == "." and tokens.is_figure(month[1] + 1)
    )
    return int(month[0]), month[1] + is_cut_short


def _with_year(date: Date, tokens: Tokens, stop: int, words: Vocabulary) -> tuple[Date, int]:
    after = stop + 1 if tokens[stop] in (",", "-") else stop
    if tokens[after] not in words.language.range_links:
        after = words.number_links.skip(tokens, after)
    year = year_at(tokens, after)
    return (date._replace(year=year), after + 1) if year else (date, stop)


def _in_words(tokens: Tokens, at: int, words: Vocabulary) -> tuple[Date, int] | None:
    if day := _day_at(tokens, at, words):
        after = day[1] + (tokens[day[1]] in (".", "-") and tokens.is_joined(day[1]))
        if tokens[after] not in words.language.range_links:
            after = words.number_links.skip(tokens, after)
        # In English a stop after a figure ends the sentence.
        is_stopped = tokens[day[1]] == "." and words.language.decimal_mark == "."
        if not is_stopped and (month := _month_at(tokens, after, words)):
            return _with_year(Date(None, month[0], day[0]), tokens, month[1], words)
    elif month := _month_at(tokens, at, words):
        day = _day_at(tokens, month[1], words) if tokens.is_figure(month[1]) else None
        if day and words.language.decimal_mark == "." and not words.units.at(tokens, day[1]):
            return _with_year(Date(None, month[0], day[0]), tokens, day[1], words)
        date, stop = _with_year(Date(month=month[0]), tokens, month[1], words)
        # Alone, "May" is a month in "in May", and not in "Theresa May" or "May I".
        before = tokens[at - 1]
        follows_word = before in words.language.stop_words or (
            at > 0 and tokens.written(at - 1, at).islower()
        )
        if date.year or (follows_word and not tokens.written(at, stop).isupper()):
            return date, stop
    return None


def date_at(tokens: Tokens, at: int, words: Vocabulary) -> tuple[Date, int] | None:
    """The date that starts at a token, and the token after it. A bare year is not read."""
    if weekday := words.weekdays.at(tokens, at):
        after = weekday[1] + (tokens[weekday[1]] == ",")
        rest = tokens[after] and (
            _in_figures(tokens, after, words) or _in_words(tokens, after, words)
        )
        # With its day given, a date is the same whether or not the weekday is.
        return rest if rest and rest[0].day else (Date(weekday=int(weekday[0])), weekday[1])
    return _in_figures(tokens, at, words) or _in_words(tokens, at, words)


def time_at(tokens: Tokens, at: int, words: Vocabulary) -> tuple[float, int] | None:
    """The time that starts at a token, in minutes after midnight, and the token after it."""
    clock = _CLOCK.match(tokens.text, tokens.spans[at][0])
    found = clock or _HOUR.fullmatch(tokens[at])
    if not found:
        return None
    stop = _token_after(tokens, at, clock.end()) if clock else at + 1
    hour, minute = int(found[1]), int(found[2] or 0)
    half, after = words.units.at(tokens, stop) or ("", stop)
    if half == "pm":
        return float((hour % 12 + 12) * 60 + minute), after
    if half == "am":
        is_midnight = hour == 12 and tokens[stop] in ("a", "am")
        return float((0 if is_midnight else hour) * 60 + minute), after
    return (float(hour * 60 + minute), stop) if clock else None
