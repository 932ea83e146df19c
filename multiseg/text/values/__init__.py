"""The amounts, figures, dates, periods, percentages and negations of a text."""

from multiseg.text.values._find import find_values as find_values
from multiseg.text.values._value import Date as Date, Value as Value, ValueKind as ValueKind
