"""The names in a Word file's XML, and its ways to write a value."""

from typing import Any

from lxml import etree

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
MC = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
OFF = ("0", "false", "off")


def child(element: Any, tag: str) -> Any:
    """The first child with a full tag, where both exist. It is thrice as fast as `find`."""
    return None if element is None else next(element.iterchildren(tag), None)


def value(element: Any, name: str) -> str | None:
    """The value of a child element, where both exist."""
    found = child(element, W + name)
    return None if found is None else found.get(W + "val", "")


def as_integer(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 9 else default


def integer(element: Any, name: str, default: int) -> int:
    return as_integer(value(element, name), default)


def is_on(element: Any, name: str) -> bool:
    return value(element, name) not in (None, *OFF)


def make(name: str, /, *children: Any, **attributes: object) -> Any:
    """A new element, with its name and attributes in Word's main namespace."""
    element = etree.Element(
        W + name, {W + key: str(given) for key, given in attributes.items()}, {"w": W[1:-1]}
    )
    element.extend(children)
    return element
