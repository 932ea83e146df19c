"""Whether two values can be compared, and whether they then say the same."""

import math

from multiseg.text import Date, Value

# Periods in different units are compared by these, and so only roughly.
_SECONDS = {"second": 1.0, "working day": 86400 * 7 / 5, "month": 86400 * 365.25 / 12}
# The most by which a figure may miss another and be taken for it: a rounded or converted one, and
# one after a word such as "about".
_ROUNDED, _HEDGED = 0.05, 0.25
_HALF_A_DAY = 720
# A year, a month and a day, in years; and how far apart sources put one event at most, as a rule.
_YEARS_IN, _FEW_YEARS = (1, 1 / 12, 1 / 365), 2
# What stands for every hedge that is no bound: "about" and "nearly", but not "at least".
ROUGHLY = "~"


def are_comparable(a: Value, b: Value) -> bool:
    if isinstance(a.value, Date) and isinstance(b.value, Date):
        return any(x and y for x, y in zip(a.value, b.value, strict=True))
    return a.measure == b.measure or a.kind == b.kind == "period"


def magnitude(value: Value) -> float:
    """The size in a unit that all comparable values share. A date's is its year."""
    size = value.size
    if isinstance(size, Date):
        return size.year or 0
    return size * _SECONDS[value.measure[1]] if value.kind == "period" else size


def nearness(a: Value, b: Value) -> float:
    """From 0 to 1. Two accounts of one thing are seldom far apart."""
    if isinstance(a.value, Date) and isinstance(b.value, Date):
        parts = zip(a.value[:3], b.value[:3], _YEARS_IN, strict=True)
        return math.exp(-abs(sum((x - y) * size for x, y, size in parts if x and y)) / _FEW_YEARS)
    low, high = sorted(abs(magnitude(value)) for value in (a, b))
    return low / high if high else 1.0


def share_a_part(a: Value, b: Value) -> bool:
    """Whether two dates agree in any part that both write, as after a slip of the pen."""
    if isinstance(a.value, Date) and isinstance(b.value, Date):
        return any(x and x == y for x, y in zip(a.value, b.value, strict=True))
    return False


def _step(value: Value) -> float:
    """What the last digit that is not 0 stands for, as a share of the whole."""
    digits = f"{value.value:.12e}".lstrip("-").split("e")[0].replace(".", "").rstrip("0")
    return 1 / int(digits) if digits else 0


def _is_decade(value: Value) -> bool:
    """As "1980s" and "1980er" are."""
    return value.text[3:4] == "0" and value.text[:4].isdigit() and value.text[4:].isalpha()


def _dates_agree(a: Date, b: Date) -> bool:
    return all(x == y for x, y in zip(a, b, strict=True) if x and y)


def agree(a: Value, b: Value, hedges: tuple[str, str] = ("", "")) -> bool:
    """Whether two comparable values may be one. `hedges` are any words that make them rough."""
    if isinstance(a.value, Date) and isinstance(b.value, Date):
        if _is_decade(a) != _is_decade(b):
            return magnitude(a) // 10 == magnitude(b) // 10
        # "3/4/2020" may have either order, but two that are written alike have the same.
        is_unsure = ("/" in a.text) != ("/" in b.text) and a.value.day and b.value.day
        swapped = a.value._replace(month=a.value.day, day=a.value.month)
        return _dates_agree(a.value, b.value) or bool(is_unsure and _dates_agree(swapped, b.value))
    x, y = magnitude(a), magnitude(b)
    if a.kind == "time" and a.text[-1].isdigit() != b.text[-1].isdigit():
        return x % _HALF_A_DAY == y % _HALF_A_DAY
    if a.measure != b.measure and a.value == b.value:
        return False  # 30 days, and 30 working days
    for own, size, hedge, other in ((a, x, hedges[0], b), (b, y, hedges[1], a)):
        if hedge and hedges[0] != hedges[1]:
            slack = min(_step(own), _HEDGED)
        elif hedge == ROUGHLY:
            slack = min(_step(own) / 2, _HEDGED)
        elif a.unit != b.unit or _is_scaled(own) > _is_scaled(other):
            slack = min(_step(own) / 2, _ROUNDED)
        else:
            slack = 0
        if abs(x - y) < slack * abs(size):
            return True
    return math.isclose(x, y) or (a.kind == "amount" and _is_a_cent_short(min(x, y), max(x, y)))


def _is_a_cent_short(low: float, high: float) -> bool:
    """Reports give a price of 19.99 as 20."""
    return high >= 10 and high % 1 == 0 and math.isclose(high - low, 0.01, rel_tol=1e-3)


def _is_scaled(value: Value) -> bool:
    """Whether it is written as "1.2 million" is, with fewer digits than it has."""
    return magnitude(value) >= 1e6 and sum(map(str.isdigit, value.text)) < 7
