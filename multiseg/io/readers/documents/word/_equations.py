"""An equation on one line, as in (a+b)/2, x² or √(n+1)."""

import re
from typing import Any

from multiseg.io.readers.documents._notation import lowered, raised
from multiseg.io.readers.documents.word._markup import OFF, M, W, child

_SIMPLE = re.compile(r"\d+(?:[.,]\d+)?|[^\W\d]|\([^()]*\)|")


def _grouped(text: str) -> str:
    return text if _SIMPLE.fullmatch(text) else f"({text})"


def _setting(element: Any, name: str, default: str) -> str:
    found = child(child(element, element.tag + "Pr"), M + name)
    return default if found is None else found.get(M + "val", "")


def _joined(element: Any) -> str:
    text = ""
    previous = None
    for inner in element:
        if written := equation_text(inner):
            # A fraction is set apart from its neighbours: 2 1/2, and never 21/2.
            if M + "f" in (previous, inner.tag) and text[-1:].isalnum() and written[0].isalnum():
                text += " "
            text, previous = text + written, inner.tag
    return text


def equation_text(element: Any) -> str:
    def part(name: str) -> str:
        found = child(element, M + name)
        return "" if found is None else _joined(found)

    def parts(name: str) -> list[str]:
        return [equation_text(found) for found in element.iterchildren(M + name)]

    if element.tag in (M + "t", W + "t"):
        return element.text or ""
    match str(element.tag).removeprefix(M):
        case "f" if _setting(element, "type", "bar") == "noBar":
            return f"{part('num')}¦{part('den')}"
        case "f":
            return f"{_grouped(part('num'))}/{_grouped(part('den'))}"
        case "sSup" | "sSub" | "sSubSup":
            base = part("e")
            base = base if base.isalnum() else _grouped(base)
            return base + lowered(part("sub")) + raised(part("sup"))
        case "sPre":
            return lowered(part("sub")) + raised(part("sup")) + part("e")
        case "limLow":
            return part("e") + lowered(part("lim"))
        case "limUpp":
            return part("e") + raised(part("lim"))
        case "rad":
            return f"{raised(part('deg'))}√{_grouped(part('e'))}"
        case "nary":
            limits = lowered(part("sub")) + raised(part("sup"))
            return f"{_setting(element, 'chr', '∫')}{limits} {part('e')}"
        case "d":
            inside = _setting(element, "sepChr", "|").join(parts("e"))
            return _setting(element, "begChr", "(") + inside + _setting(element, "endChr", ")")
        case "func":
            return f"{part('fName')} {_grouped(part('e'))}"
        case "acc":
            return _grouped(part("e")) + _setting(element, "chr", "\u0302")
        case "bar":
            is_above = _setting(element, "pos", "bot") == "top"
            return _grouped(part("e")) + ("\u0305" if is_above else "\u0332")
        case "phant" if _setting(element, "show", "1") in OFF:
            return ""
        case "m":
            return f"[{'; '.join(parts('mr'))}]"
        case "mr":
            return ", ".join(parts("e"))
        case "eqArr":
            return "; ".join(parts("e")).replace("&", "")
        case "oMathPara":
            return "\n".join(parts("oMath"))
    return _joined(element)
