"""What lies outside Word's own paragraphs: pictures, and the words in shapes and charts."""

import re
from collections.abc import Iterator
from typing import Any

from multiseg.io.readers.documents._parts import packed_identity
from multiseg.io.readers.documents.word._markup import OFF, R, child
from multiseg.io.readers.documents.word._package import Package

_A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_C = "{http://schemas.openxmlformats.org/drawingml/2006/chart}"
_DIAGRAM = "{http://schemas.openxmlformats.org/drawingml/2006/diagram}relIds"
_WORD_ART = "{urn:schemas-microsoft-com:vml}textpath"
LETTERED = frozenset({_A + "p", _C + "chart", _DIAGRAM, _WORD_ART})
PICTURES = frozenset({_A + "blip", "{urn:schemas-microsoft-com:vml}imagedata"})
_PLACED = "{http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing}"
# Either of these may lie behind text.
FLOATING = _PLACED + "anchor", "{urn:schemas-microsoft-com:vml}*"
_HIDDEN = re.compile(r"visibility: ?hidden")


def is_hidden_shape(element: Any) -> bool:
    settings = child(element, _PLACED + "docPr")
    is_off = settings is not None and settings.get("hidden", "0") not in OFF
    return is_off or _HIDDEN.search(element.get("style", "")) is not None


def picture_identity(element: Any, package: Package, part: str) -> str:
    """The checksum and size of a picture in the file, or the address of one outside it."""
    key = element.get(R + "embed") or element.get(R + "id") or element.get(R + "link")
    entry = package.entry(target := package.target(part, key))
    return packed_identity(entry.CRC, entry.file_size) if entry else target


def drawing_link(drawing: Any, package: Package, part: str) -> str:
    click = next(drawing.iter(_A + "hlinkClick"), None)
    return "" if click is None else package.target(part, click.get(R + "id"))


def _points(series: Any, *names: str) -> dict[str, str]:
    """The values that a chart remembers from its spreadsheet, by position."""
    found: dict[str, str] = {}
    for holder in series.iterchildren(*(_C + name for name in names)):
        for point in holder.iter(_C + "pt"):
            found.setdefault(point.get("idx"), point.findtext(_C + "v") or "")
    return found


def _series_text(series: Any) -> str:
    title = child(series, _C + "tx")
    name = "" if title is None else " ".join(v.text or "" for v in title.iter(_C + "v"))
    labels = _points(series, "cat", "xVal")
    values = _points(series, "val", "yVal").items()
    listed = "; ".join(f"{labels.get(at, '')} {figure}".strip() for at, figure in values)
    return f"{name}: {listed}" if name else listed


def lettering(element: Any, package: Package, part: str) -> Iterator[str]:
    """The lines of an element whose tag is one of `LETTERED`."""
    if element.tag == _WORD_ART:
        yield element.get("string", "")
        return
    if element.tag != _A + "p":
        element = package.root(package.target(part, element.get(R + "dm") or element.get(R + "id")))
    for found in () if element is None else element.iter(_A + "p", _C + "ser"):
        if found.tag == _C + "ser":
            yield _series_text(found)
        else:
            yield "".join(t.text or " " for t in found.iter(_A + "t", _A + "br"))
