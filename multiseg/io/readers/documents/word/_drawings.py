"""The words in WordArt, SmartArt and charts, which lie outside Word's own paragraphs."""

from collections.abc import Iterator
from typing import Any

from multiseg.io.readers.documents.word._markup import R, child
from multiseg.io.readers.documents.word._package import Package

_A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_C = "{http://schemas.openxmlformats.org/drawingml/2006/chart}"
_DIAGRAM = "{http://schemas.openxmlformats.org/drawingml/2006/diagram}relIds"
_WORD_ART = "{urn:schemas-microsoft-com:vml}textpath"
LETTERED = frozenset({_A + "p", _C + "chart", _DIAGRAM, _WORD_ART})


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
