"""Edit markup where the schema fixes the order of children."""

import re
from copy import deepcopy
from typing import Any

from lxml import etree

from multiseg.io.readers.documents.word import W, make

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_BEFORE_NUMBERING = {
    W + name
    for name in ("pStyle", "keepNext", "keepLines", "pageBreakBefore", "framePr", "widowControl")
}
# These belong to a paragraph's mark or its history, and not to its format.
_NOT_FORMAT = (W + "rPr", W + "sectPr", W + "pPrChange")


def as_xml_text(text: str) -> str:
    return _NOT_XML.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def with_text(element: Any, text: str) -> Any:
    element.text = as_xml_text(text)
    element.set(_SPACE, "preserve")
    return element


def link_runs(target: str) -> tuple[list[Any], list[Any]]:
    """The runs before and after a link's words. As a field, a link can be tracked."""
    address, _, anchor = target.replace("\\", "\\\\").replace('"', "%22").partition("#")
    code = " HYPERLINK " + (f'"{address}" ' if address else "") + (anchor and f'\\l "{anchor}" ')
    begin, separate, end = (
        make("r", make("fldChar", fldCharType=step)) for step in ("begin", "separate", "end")
    )
    return [begin, make("r", with_text(make("instrText"), code)), separate], [end]


def properties_of(element: Any, name: str) -> Any:
    """The "pPr", "trPr" or "tcPr" of an element, which is made if need be."""
    found = element.find(W + name)
    if found is None:
        found = make(name)
        element.insert(int(element.find(W + "tblPrEx") is not None), found)
    return found


def mark_properties(paragraph: Any) -> Any:
    properties = properties_of(paragraph, "pPr")
    found = properties.find(W + "rPr")
    if found is None:
        found = make("rPr")
        properties.insert(sum(inner.tag not in _NOT_FORMAT for inner in properties), found)
    return found


def format_of(paragraph: Any, path: str = W + "pPr") -> Any:
    """A copy of a paragraph's properties, without those of its mark and its section."""
    found = paragraph.find(path)
    own = () if found is None else found
    return make("pPr", *(deepcopy(inner) for inner in own if inner.tag not in _NOT_FORMAT))


def set_format(paragraph: Any, format: Any) -> None:
    properties = properties_of(paragraph, "pPr")
    properties[:] = [*deepcopy(format), *(i for i in properties if i.tag in _NOT_FORMAT)]


def set_list(format: Any, list_id: str, level: int) -> None:
    """The id "0" stands for no list."""
    etree.strip_elements(format, W + "numPr")
    listed = make("numPr", make("ilvl", val=level), make("numId", val=list_id))
    format.insert(sum(inner.tag in _BEFORE_NUMBERING for inner in format), listed)


def is_same(first: Any, second: Any) -> bool:
    return [(e.tag, dict(e.attrib)) for e in first.iter()] == [
        (e.tag, dict(e.attrib)) for e in second.iter()
    ]
