"""How plain text keeps the meaning that a page gives by its look. Every reader writes it alike."""

import re

TICKS = {False: "☐", True: "☒"}

_RAISED = dict(zip("0123456789+-−=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ", strict=True))
_LOWERED = dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True))
# Raising these changes only their look: the endings of ordinals, and marks that stand high anyway.
_SAME_WHEN_RAISED = frozenset(
    [*("st", "nd", "rd", "th", "e", "er", "re", "ère", "ème", "nde"), *"®™©°ºª*†‡", "**"]
)
_ONE_TERM = re.compile(r"\d+(?:[.,]\d+)?|[^\W\d]|\([^()]*\)|")


def _around_words(text: str, written: str) -> str:
    """`written` in the place of the text's words, between the blanks that lay around them."""
    words = text.strip()
    return text.replace(words, written, 1) if words else text


def _shifted(text: str, forms: dict[str, str], sign: str) -> str:
    words = text.strip()
    has_forms = forms.keys() >= set(words)
    return _around_words(
        text, "".join(map(forms.__getitem__, words)) if has_forms else f"{sign}({words})"
    )


def raised(text: str) -> str:
    """As in 10⁵, or x^(a+b) where Unicode lacks a form."""
    words = text.strip()
    is_citation = words.startswith("[") and words.endswith("]")
    return text if is_citation or words in _SAME_WHEN_RAISED else _shifted(text, _RAISED, "^")


def lowered(text: str) -> str:
    """As in H₂O, or C_(max)."""
    return _shifted(text, _LOWERED, "_")


def grouped(text: str) -> str:
    """In brackets, unless it is one number or letter."""
    return text if _ONE_TERM.fullmatch(text) else f"({text})"


def fraction(above: str, below: str) -> str:
    return f"{grouped(above)}/{grouped(below)}"


def root(degree: str, text: str) -> str:
    return f"{raised(degree)}√{grouped(text)}"


def struck(text: str) -> str:
    """As in Markdown: ~~words~~."""
    return _around_words(text, f"~~{text.strip()}~~")
