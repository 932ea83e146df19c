"""Keep users' text from acting as anything but text."""

import re

# Control codes, the marks that reorder the rest of a line, and halves of surrogate pairs.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


def printable(text: str) -> str:
    """The text with a replacement character for each code that a terminal would obey."""
    return _UNPRINTABLE.sub("\ufffd", text)


def one_line(text: str) -> str:
    """Printable text with single spaces for its blanks and line ends."""
    return " ".join(printable(text).split())
