"""How an element looks, where that changes its meaning: hidden, struck out, raised or filled in."""

import re
from collections.abc import Callable, Mapping

from multiseg.io.readers.documents._notation import TICKS, lowered, raised, struck

Notation = Callable[[str], str]

_NOTATIONS: dict[str, Notation] = {
    "sup": raised, "sub": lowered, "del": struck, "s": struck, "strike": struck,
    "q": "“{}”".format, "msqrt": "√({})".format,
}  # fmt: skip
_DECLARED = {
    raised: re.compile(r"vertical-align\s*+:\s*+super", re.IGNORECASE),
    lowered: re.compile(r"vertical-align\s*+:\s*+sub", re.IGNORECASE),
    struck: re.compile(r"text-decoration(?:-line)?\s*+:[^;]{0,80}?line-through", re.IGNORECASE),
}
_HIDES = re.compile(r"display\s*+:\s*+none|visibility\s*+:\s*+hidden", re.IGNORECASE)
_SHOWS = re.compile(r"display\s*+:\s*+(?!none)|visibility\s*+:\s*+visible", re.IGNORECASE)
# A click unfolds these, so a reader can see them.
_PANEL = re.compile(r"accordion|collaps|answer|faq|tab[-_]?(?:pan|content)|more", re.IGNORECASE)
# Drawings that spell out an icon's name, or repeat a formula that is also given as MathML.
_DECORATION = re.compile(r"icon|material-symbols|katex-html|mjx", re.IGNORECASE)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_RULE_PIECE = re.compile(r"([^{}]*+)([{}]|\Z)")
_SIMPLE_SELECTOR = re.compile(r"\w*+[.#][\w-]++")
_NAME = re.compile(r"[.#][\w-]++")
_NO_VALUE = ("hidden", "password", "submit", "button", "reset", "image", "file")


class Looks:
    """Knows a page's own style sheets, as far as their rules name one class or one id."""

    def __init__(self) -> None:
        self._rules: dict[str, str] = {}
        # What some rule or some button shows, and so is hidden only for the moment.
        self._unfolded: set[str] = set()

    def add_sheet(self, sheet: str) -> None:
        selectors: list[str] = []
        for text, brace in _RULE_PIECE.findall(_COMMENT.sub("", sheet)):
            if brace == "{":
                selectors.append(text.rpartition(";")[2])
            elif brace and selectors:
                own = selectors.pop()
                if _SHOWS.search(text):
                    self._unfolded.update(_NAME.findall(own))
                # A rule inside another holds only for some screens.
                for selector in [] if selectors else map(str.strip, own.split(",")):
                    if _SIMPLE_SELECTOR.fullmatch(selector):
                        self._rules[selector] = self._rules.get(selector, "")[-500:] + f";{text}"

    def note_control(self, attributes: Mapping[str, str]) -> None:
        self._unfolded.update(f"#{name}" for name in attributes.get("aria-controls", "").split())

    def _names(self, attributes: Mapping[str, str]) -> list[str]:
        return [f"#{attributes.get('id')}", *(f".{c}" for c in attributes.get("class", "").split())]

    def _style(self, tag: str, attributes: Mapping[str, str]) -> str:
        names = self._names(attributes) if self._rules else ()
        rules = (self._rules.get(key, "") for name in names for key in (name, tag + name))
        return ";".join([*rules, attributes.get("style", "")])

    def is_hidden(self, tag: str, attributes: Mapping[str, str]) -> bool:
        classes, style = attributes.get("class", ""), self._style(tag, attributes)
        if attributes.get("aria-hidden") == "true" and _DECORATION.search(classes):
            return True
        if attributes.get("hidden", "until-found") == "until-found" and not _HIDES.search(style):
            return False
        own_id, *own_classes = self._names(attributes)
        is_by_sheet = "hidden" not in attributes and not _HIDES.search(attributes.get("style", ""))
        return not (
            # A script shows a whole page once it has loaded.
            tag in ("html", "body", "main")
            or attributes.get("role") in ("tabpanel", "region")
            or own_id in self._unfolded
            or _PANEL.search(classes)
            or (is_by_sheet and (_SHOWS.search(style) or self._unfolded.intersection(own_classes)))
        )

    def notation(self, tag: str, attributes: Mapping[str, str]) -> Notation | None:
        """What writes an element's look into its text."""
        if tag in _NOTATIONS or not attributes:
            return _NOTATIONS.get(tag)
        style = self._style(tag, attributes)
        return next((write for write, rule in _DECLARED.items() if rule.search(style)), None)


def field_text(attributes: Mapping[str, str]) -> str:
    """What an <input> shows."""
    kind = attributes.get("type", "text").lower()
    if kind in ("checkbox", "radio"):
        return TICKS["checked" in attributes]
    return "" if kind in _NO_VALUE else attributes.get("value", "")


def _grouped(text: str) -> str:
    return text if text.isalnum() else f"({text})"


# MathML's elements whose children have roles, on one line.
FORMULAS: dict[str, Callable[[list[str]], str]] = {
    "mfrac": lambda parts: "/".join(map(_grouped, parts)),
    "msup": lambda parts: parts[0] + raised("".join(parts[1:])),
    "msub": lambda parts: parts[0] + lowered("".join(parts[1:])),
    "msubsup": lambda parts: parts[0] + lowered("".join(parts[1:2])) + raised("".join(parts[2:])),
    "mroot": lambda parts: f"{raised(''.join(parts[1:]))}√({parts[0]})",
}
FORMULAS |= {"munder": FORMULAS["msub"], "munderover": FORMULAS["msubsup"]}
