"""Keep users' text from acting as anything but text."""

import re

# Control codes other than blanks and line ends, and halves of surrogate pairs.
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff]")
_REORDERING_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """The text, at its length, with a replacement for each code that a terminal would obey."""
    return _CONTROLS.sub("\ufffd", text).replace("\x85", " ")


def one_line(text: str) -> str:
    """Printable text with single spaces for its blanks, which cannot reorder what follows it."""
    return " ".join(_REORDERING_MARKS.sub("", printable(text)).split())
