"""What the elements that hold no text of their own show: fields, icons and pictures."""

import re
import zlib
from collections.abc import Mapping, Sequence

from multiseg.io.readers.documents._notation import TICKS
from multiseg.io.readers.documents._parts import packed_identity

_NO_VALUE = ("hidden", "password", "image", "file")
# As icon fonts name them: "fa-check", "bi-x-lg" or "icon-tick".
_ICON = re.compile(
    r"(?<!\S)(?:fa|bi|mdi|ri|ti|ph|lucide|\w*icons?)[-_]++(?:circle-|square-)?"
    r"(?:(?P<yes>check|checkmark|tick|ok|yes)|times|xmark|x|cross|close|no)(?![a-z])"
)
# Each element that shows something from elsewhere, and the attributes that say what.
PICTURES = {
    "img": ("src", "data-src"), "iframe": ("src", "srcdoc"), "embed": ("src",),
    "object": ("data",), "video": ("src", "poster"),
}  # fmt: skip
SHAPES = frozenset({"circle", "ellipse", "line", "path", "polygon", "polyline", "rect", "use"})
_GEOMETRY = (
    "d",
    "points",
    "x",
    "y",
    "width",
    "height",
    "cx",
    "cy",
    "r",
    "x1",
    "y1",
    "x2",
    "y2",
    "href",
)
# A longer address holds the picture itself.
_LONGEST_ADDRESS = 300


def field_text(attributes: Mapping[str, str]) -> str:
    """What an <input> shows."""
    kind = attributes.get("type", "text").lower()
    if kind in ("checkbox", "radio"):
        return TICKS["checked" in attributes]
    return "" if kind in _NO_VALUE else attributes.get("value", "")


def choice_text(options: Sequence[tuple[bool, str]], is_list: bool) -> str:
    """What a <select> shows, given whether each option is chosen. A list shows them all."""
    if is_list:
        return " ".join(f"{TICKS[is_chosen]} {text}" for is_chosen, text in options)
    chosen = [text for is_chosen, text in options if is_chosen]
    return ", ".join(chosen or [text for _, text in options[:1]])


def icon_tick(classes: str) -> str:
    """The tick or the cross that an icon font draws for an element, if it draws one."""
    found = _ICON.search(classes)
    return "" if found is None else "✓" if found["yes"] else "✗"


def description(tag: str, attributes: Mapping[str, str]) -> str:
    """What a picture or an icon is said to show."""
    names = ("alt", "aria-label", "title") if tag in ("img", "svg", "i", "span") else ()
    return next(filter(None, map(attributes.get, names)), "")


def with_shape(checksum: int, tag: str, attributes: Mapping[str, str]) -> int:
    """The checksum of a drawing in the page itself, with one more of its elements."""
    geometry = [tag, *map(attributes.get, _GEOMETRY)]
    return zlib.crc32(ascii(geometry).encode(), checksum)


def picture_identity(tag: str, attributes: Mapping[str, str]) -> str:
    """Nothing for the single pixel by which a site counts its readers."""
    if attributes.get("width") in ("0", "1"):
        return ""
    address = " ".join(filter(None, map(attributes.get, PICTURES[tag]))).strip()
    if len(address) > _LONGEST_ADDRESS:
        return packed_identity(zlib.crc32(address.encode(errors="replace")), len(address))
    return address
