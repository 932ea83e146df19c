"""MathML on one line, in the notation that Word's equations get."""

from collections.abc import Callable

from multiseg.io.readers.documents._notation import fraction, lowered, raised, root

# Stands on each side of a fraction, and parts it from a letter or figure: 2 1/2, never 21/2.
BESIDE_FRACTION = "\ufdd0"
# Stands for the element that parts the scripts after a base from those before it.
PRESCRIPTS = "\ufdd2"


def _scripts(parts: list[str]) -> str:
    """Lowered and raised ones take turns."""
    return lowered("".join(parts[::2])) + raised("".join(parts[1::2]))


def _on_both_sides(parts: list[str]) -> str:
    at = parts.index(PRESCRIPTS) if PRESCRIPTS in parts else len(parts)
    return _scripts(parts[at + 1 :]) + parts[0] + _scripts(parts[1:at])


# The elements whose children have roles.
FORMULAS: dict[str, Callable[[list[str]], str]] = {
    "mfrac": lambda parts: (
        BESIDE_FRACTION + fraction(parts[0], "".join(parts[1:])) + BESIDE_FRACTION
    ),
    "mfenced": lambda parts: f"({', '.join(parts)})",
    "msup": lambda parts: parts[0] + raised("".join(parts[1:])),
    "mroot": lambda parts: root("".join(parts[1:]), parts[0]) + BESIDE_FRACTION,
    "mtable": "; ".join,
    "mtr": ", ".join,
    **dict.fromkeys(("msub", "munder", "msubsup", "munderover", "mmultiscripts"), _on_both_sides),
}
