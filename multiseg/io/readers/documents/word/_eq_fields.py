"""The EQ field on one line. It is Word's old way to set formulas, and readings over words."""

import re

from multiseg.io.readers.documents._notation import fraction, lowered, raised, root

# Brackets that hold no others, with the switch and the options whose arguments they are.
_INNERMOST = re.compile(
    r"(?:\\([abdfilorsx])((?: ?\\[a-z]{2}(?:\\.| ?-?\d++)?){0,9}+) ?)?\(([^()]*+)\)", re.IGNORECASE
)
_SETTING = re.compile(r'\\\* ?(?:"[^"]*+"|\w++) ?')
_BRACKET = re.compile(r"\\([lrb])c\\(.)")
_ESCAPE = re.compile(r"\\([(),;])")
# Signs that are text stand as other characters, until all switches are read.
_HIDE, _SHOW = str.maketrans("(),;", "\1\2\3\4"), str.maketrans("\1\2\3\4", "(),;")
_READING = "\5"
_CLOSING = {"[": "]", "{": "}", "<": ">", "\1": "\2"}
_DEEPEST = 20


def _written(found: re.Match[str]) -> str:
    if not found[1]:
        return found[0].translate(_HIDE)
    switch, options = found[1].lower(), found[2].lower()
    # Where the comma is the decimal sign, a semicolon parts the arguments.
    parts = [p.strip().translate(_SHOW) for p in found[3].split(";" if ";" in found[3] else ",")]
    match switch:
        case "f":
            text = fraction(parts[0], "".join(parts[1:]))
        case "r":
            text = root("".join(parts[:-1]), parts[-1])
        case "s":
            shift = lowered if "do" in options else raised
            text = _READING + shift(parts[0]) + lowered("".join(parts[1:]))
        case "o":
            text = "".join([part for part in parts if not part.startswith(_READING)] or parts)
        case "i":
            sign = "∑" if "su" in options else "∏" if "pr" in options else "∫"
            low, high, term = [*parts, "", ""][:3]
            text = f"{sign}{lowered(low)}{raised(high)} {term}"
        case "b":
            given = dict(_BRACKET.findall(options))
            left = given.get("l", given.get("b", "" if given else "\1"))
            right = given.get("r", "" if "l" in given else _CLOSING.get(left, left))
            text = left + ", ".join(parts) + right
        case _:
            text = ", ".join(parts)
    return text.translate(_HIDE)


def formula_text(code: str) -> str:
    """`code` is what follows the field's name."""
    text = _SETTING.sub("", code).replace("c\\(", "c\\\1").replace("c\\)", "c\\\2")
    text = _ESCAPE.sub(lambda found: found[1].translate(_HIDE), text)
    for _ in range(_DEEPEST):
        text, n_read = _INNERMOST.subn(_written, text)
        if not n_read:
            break
    return text.translate(_SHOW).replace(_READING, "").strip()
