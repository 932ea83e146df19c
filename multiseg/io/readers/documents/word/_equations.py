"""An equation on one line, as in (a+b)/2, x² or √(n+1)."""

from typing import Any

from multiseg.io.readers.documents._notation import fraction, grouped, lowered, raised, root, struck
from multiseg.io.readers.documents._symbols import symbol
from multiseg.io.readers.documents.word._markup import OFF, M, W, child, is_on

# What would take in a figure beside it: 2 1/2 and never 21/2, and √2 3 and never √23.
_OPEN_ENDED = M + "f", M + "rad"


def runs_into(before: str, after: str) -> bool:
    return (before[-1:].isalnum() or before[-1:] == ")") and (
        after[:1].isalnum() or after[:1] == "("
    )


def _setting(element: Any, name: str, default: str) -> str:
    found = child(child(element, element.tag + "Pr"), M + name)
    return default if found is None else found.get(M + "val", "")


def _joined(element: Any) -> str:
    text = ""
    previous = None
    for inner in element:
        if written := equation_text(inner):
            if (previous in _OPEN_ENDED or inner.tag == M + "f") and runs_into(text, written):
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
    if element.tag == W + "sym":
        return symbol(element.get(W + "char", ""), element.get(W + "font", ""))
    match str(element.tag).removeprefix(M):
        case "r" if (look := child(element, W + "rPr")) is not None:
            text = "" if is_on(look, "vanish") else _joined(element)
            return struck(text) if is_on(look, "strike") or is_on(look, "dstrike") else text
        case "borderBox":
            lines = (_setting(element, f"strike{way}", "0") for way in ("H", "V", "BLTR", "TLBR"))
            return part("e") if all(line in OFF for line in lines) else struck(part("e"))
        case "groupChr" if (sign := _setting(element, "chr", "⏟")) not in "⏞⏟":
            return sign + (lowered if _setting(element, "pos", "bot") == "top" else raised)(
                part("e")
            )
        case "f" if _setting(element, "type", "bar") == "noBar":
            return f"{part('num')}¦{part('den')}"
        case "f":
            return fraction(part("num"), part("den"))
        case "sSup" | "sSub" | "sSubSup":
            base = part("e")
            base = base if base.isalnum() else grouped(base)
            return base + lowered(part("sub")) + raised(part("sup"))
        case "sPre":
            return lowered(part("sub")) + raised(part("sup")) + part("e")
        case "limLow":
            return part("e") + lowered(part("lim"))
        case "limUpp":
            return part("e") + raised(part("lim"))
        case "rad":
            return root(part("deg"), part("e"))
        case "nary":
            limits = lowered(part("sub")) + raised(part("sup"))
            return f"{_setting(element, 'chr', '∫')}{limits} {part('e')}"
        case "d":
            inside = _setting(element, "sepChr", "|").join(parts("e"))
            return _setting(element, "begChr", "(") + inside + _setting(element, "endChr", ")")
        case "func":
            return f"{part('fName')} {grouped(part('e'))}"
        case "acc":
            return grouped(part("e")) + _setting(element, "chr", "\u0302")
        case "bar":
            is_above = _setting(element, "pos", "bot") == "top"
            return grouped(part("e")) + ("\u0305" if is_above else "\u0332")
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
