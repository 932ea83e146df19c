"""What the elements that hold no text of their own show: fields, icons and pictures."""

import re
import zlib
from collections.abc import Mapping

from multiseg.io.readers.documents._notation import TICKS

_NO_VALUE = ("hidden", "password", "image", "file")
# As icon fonts name them: "fa-check", "bi-x-lg" or "icon-tick".
_ICON = re.compile(
    r"(?<!\S)(?:fa|bi|mdi|ri|ti|ph|lucide|\w*icons?)[-_]++(?:circle-)?(?P<box>square-)?"
    r"(?:(?P<yes>check|checkmark|tick|ok|yes)|times|xmark|x|cross|close|no)(?![a-z])"
)
# Each element that shows something from elsewhere, and the attributes that say what.
PICTURES = {
    "img": ("src", "data-src"), "iframe": ("src", "srcdoc"), "embed": ("src",),
    "object": ("data",), "video": ("src", "poster"),
}  # fmt: skip
# A longer address holds the picture itself.
_LONGEST_ADDRESS = 300


def field_text(attributes: Mapping[str, str]) -> str:
    """What an <input> shows."""
    kind = attributes.get("type", "text").lower()
    if kind in ("checkbox", "radio"):
        return TICKS["checked" in attributes]
    return "" if kind in _NO_VALUE else attributes.get("value", "")


def icon_text(tag: str, attributes: Mapping[str, str]) -> str:
    """What an icon says, where it is all that a cell holds."""
    if found := _ICON.search(attributes.get("class", "")):
        return "✓" if found["yes"] else "✗"
    names = ("alt", "aria-label", "title") if tag in ("img", "svg", "i", "span") else ()
    return next(filter(None, map(attributes.get, names)), "")


def picture_identity(tag: str, attributes: Mapping[str, str]) -> str:
    """Nothing for the single pixel by which a site counts its readers."""
    if attributes.get("width") in ("0", "1"):
        return ""
    address = " ".join(filter(None, map(attributes.get, PICTURES[tag]))).strip()
    if len(address) > _LONGEST_ADDRESS:
        return f"{zlib.crc32(address.encode(errors='replace')):08x}-{len(address)}"
    return address
