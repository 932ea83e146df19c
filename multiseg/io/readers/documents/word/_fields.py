"""What a field shows when the file holds no result for it, and where it leads."""

import re

from multiseg.io.readers.documents._notation import TICKS
from multiseg.io.readers.documents._symbols import symbol
from multiseg.io.readers.documents.word._eq_fields import formula_text
from multiseg.io.readers.documents.word._markup import W, child, integer, is_on, value
from multiseg.io.readers.documents.word._model import Field

_ARGUMENT = re.compile(r'"([^"]*)"|(\S+)')
_SWITCHES_WITH_VALUE = ("\\l", "\\o", "\\t", "\\f", "\\s", "\\*")


def arguments_of(field: Field) -> dict[str, str]:
    """Each switch's value, with the first plain argument under ""."""
    found: dict[str, str] = {}
    switch = ""
    for quoted, bare in _ARGUMENT.findall(field.code)[1:]:
        if bare.startswith("\\") and len(bare) == 2:
            switch = bare.lower() if bare.lower() in _SWITCHES_WITH_VALUE else ""
        elif bare.startswith("\\") and not switch and bare[:2].lower() in _SWITCHES_WITH_VALUE:
            found.setdefault(bare[:2].lower(), bare[2:])
        else:
            found.setdefault(switch, (quoted or bare).replace("\\\\", "\\"))
            switch = ""
    return found


def link_target(address: str, anchor: str) -> str:
    """Bookmarks that start with "_" are Word's own, and get new names as it pleases."""
    return f"{address}#{anchor}" if anchor and (address or anchor[0] != "_") else address


def target_of(field: Field) -> str:
    if field.name != "HYPERLINK":
        return ""
    arguments = arguments_of(field)
    return link_target(arguments.get("", ""), arguments.get("\\l", ""))


def shown_by(field: Field) -> str:
    form = child(field.begin, W + "ffData")
    if (box := child(form, W + "checkBox")) is not None:
        return TICKS[is_on(box, "default" if value(box, "checked") is None else "checked")]
    if (choices := child(form, W + "ddList")) is not None:
        entries = [entry.get(W + "val", "") for entry in choices.iterchildren(W + "listEntry")]
        chosen = integer(choices, "result", integer(choices, "default", 0))
        return entries[chosen] if chosen < len(entries) else ""
    match field.name:
        case "FORMTEXT":
            return value(child(form, W + "textInput"), "default") or ""
        case "SYMBOL":
            arguments = arguments_of(field)
            code = arguments.get("", "")
            return symbol(code, arguments.get("\\f", ""), 16 if "x" in code.lower() else 10)
        case "MACROBUTTON" | "GOTOBUTTON":
            return "".join(field.code.split(maxsplit=2)[2:]).strip()
        case "EQ":
            return formula_text(field.code.strip()[2:])
    return ""
