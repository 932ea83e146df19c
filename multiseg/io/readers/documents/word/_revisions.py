"""Bring a part's markup into the one form that is read: no tracked changes, one kind of field."""

from typing import Any

from lxml import etree

from multiseg.io.readers.documents.word._markup import M, W, child, make

_GONE = (W + "del", W + "moveFrom")
_COME = (W + "ins", W + "moveTo")
_RANGES = ("moveFrom", "moveTo", *(f"customXml{k}" for k in ("Ins", "Del", "MoveFrom", "MoveTo")))
_RECORDS = tuple(
    W + name
    for name in (
        *(f"{owner}Change" for owner in ("rPr", "pPr", "sectPr", "tblPr", "tblPrEx", "trPr")),
        *("tcPrChange", "tblGridChange", "numberingChange", "cellIns", "cellDel", "cellMerge"),
        *(f"{kind}Range{end}" for kind in _RANGES for end in ("Start", "End")),
    )
)


def _remove(element: Any) -> None:
    if element is not None and (parent := element.getparent()) is not None:
        parent.remove(element)


def _following(paragraph: Any) -> Any:
    return next(paragraph.itersiblings(W + "p", W + "tbl", W + "sdt"), None)


def _run_on(paragraphs: list[Any]) -> None:
    """With its mark deleted, a paragraph runs on into the next."""
    unmarked = set(paragraphs)
    for first in paragraphs:
        if first.getparent() is None:
            continue
        last = first
        content: list[Any] = []
        while last in unmarked and (after := _following(last)) is not None and after.tag == W + "p":
            content += (element for element in last if element.tag != W + "pPr")
            _remove(last)
            last = after
        at = int(child(last, W + "pPr") is not None)
        last[at:at] = content
        if last in unmarked and next(last.iter(W + "r", M + "r"), None) is None:
            before = last.getprevious()
            # A cell must still end in a paragraph.
            if _following(last) is not None or (before is not None and before.tag == W + "p"):
                _remove(last)


def accept_revisions(root: Any) -> bool:
    """Accept every tracked change, and say whether there was one."""
    found = list(root.iter(*_GONE, *_COME, *_RECORDS))
    unmarked = []
    for element in found:
        parent = element.getparent()
        if parent is None or element.tag in _COME:
            continue
        owner = parent.getparent()
        parent.remove(element)
        if owner is None or element.tag not in (*_GONE, W + "cellDel"):
            continue
        if parent.tag in (W + "trPr", W + "tcPr"):
            _remove(owner)
        elif parent.tag == M + "ctrlPr":
            _remove(owner.getparent())
        elif owner.tag == W + "pPr" and owner.getparent() is not None:
            unmarked.append(owner.getparent())
    if found:
        etree.strip_tags(root, *_COME)
        for table in list(root.iter(W + "tbl")):
            if next(table.iter(W + "tr"), None) is None:
                _remove(table)
        _run_on(unmarked)
    return bool(found)


def expand_simple_fields(root: Any) -> None:
    """Write each field as runs that begin, part and end it. Only that form can be tracked."""
    fields = list(root.iter(W + "fldSimple"))
    for field in fields:
        code = make("instrText")
        code.text = field.get(W + "instr", "")
        code.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
        begin, separate, end = (
            make("r", make("fldChar", fldCharType=kind)) for kind in ("begin", "separate", "end")
        )
        field[:0] = begin, make("r", code), separate
        field.append(end)
    if fields:
        etree.strip_tags(root, W + "fldSimple")
