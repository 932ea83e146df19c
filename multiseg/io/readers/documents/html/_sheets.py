"""Apply a page's own style sheets to its elements as the parser meets them.

Libraries of selectors need a tree, and search it once for each rule. Here a selector is a chain
of steps, and an element only tries the steps that name its tag, its id or one of its classes.
"""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import compress, count, islice
from typing import NamedTuple

from multiseg.io.readers.documents.html._places import PLACE, Places
from multiseg.io.readers.documents.html._variables import Variables

Declarations = dict[str, str]
# Rules' declarations, weakest first, each for a pseudo-element, or "" for the element itself.
Styles = tuple[tuple[str, str], ...]

# The properties that bear on what text says. Rules with none of the first kind are passed over.
_TELLING = (
    "display|visibility|opacity|clip(?:-path)?|content|vertical-align|list-style(?:-type)?"
    "|text-decoration(?:-line)?|counter-(?:reset|increment|set)"
)
_SUPPORTING = (
    "font-size|font-family|color|background(?:-color)?|position|left|top|(?:max-)?height"
    "|overflow|padding[\\w-]*+|transition[\\w-]*+|animation[\\w-]*+|transform|bottom|text-indent"
    "|margin-(?:left|right)"
)
_IS_TELLING = re.compile(
    rf"(?<![\w-])(?:(?:{_TELLING})\s*+:|font-family\s*+:\W*+"
    r"(?:symbol|w[ie]\w+dings)|(?:left|top|text-indent)\s*+:\s*+-\d{4}|transition|animation"
    r"|position\s*+:\s*+relative)",
    re.IGNORECASE,
)
# Nearly every rule sets a size or a colour, so those are followed only in a page that hides by one.
_MAY_HIDE = {
    r"font-size": r"0(?![.\d])",
    r"(?:max-)?height": r"0(?![.\d])",
    r"color": r"white|#fff(?:fff)?\b|transparent",
}
_DECLARATION = re.compile(
    rf"""(?<![^\s;])({_TELLING}|{_SUPPORTING})\s*+:((?:[^;"']++|"[^"]*+"|'[^']*+')*+)""", re.I
)
_IMPORTANT = re.compile(r"!\s*+important\Z", re.IGNORECASE)
_SHEET = re.compile(
    r"<(?:!--.*?(?:-->|\Z)|(script|noscript|template|textarea)\b.*?(?:</\1|\Z)"
    r"|style\b([^<>]*+)>(.*?)(?:</style|\Z))",
    re.IGNORECASE | re.DOTALL,
)
_MEDIA = re.compile(r"""media\s*+=\s*+["']?([^"']*+)""", re.IGNORECASE)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_RULE_PIECE = re.compile(r"([^{}]*+)([{}]|\Z)")
_ALWAYS = re.compile(r"@(?:media\s*+(?:only )?(?:all|screen|)\s*+\Z|layer|supports (?!not))")
_NEVER = re.compile(r"@(?:media\s++(?:only )?print\s*+\Z|[\w-]*keyframes|page|font-face)")

_NAME = r"(?:[\w-]|\\.)++"
_SELECTOR = re.compile(r"(?:[^,(\[]++|\([^()]*+\)?|\[[^\]]*+\]?)++")
_COMPOUND = re.compile(r"([\s>+~]*+)((?:[^\s>+~(\[\\]++|\\.|\([^()]*+\)?|\[[^\]]*+\]?)++)")
_TEST = re.compile(
    rf"""(?P<not>:not\()?(?:(?P<name>[.#]?{_NAME}|\*|:root)"""
    rf"|{PLACE}"
    r"""|\[(?P<key>[\w-]++)(?:(?P<how>[~^$*]?=)["']?(?P<value>[^\]"']*+)["']?)?\])(?(not)\))"""
)
_PSEUDO_ELEMENT = re.compile(r"::?(before|after|marker)\Z")
_WITH_CLASS = ".*"
_ROOTS = frozenset({":root", "html", "body"})
_OWN_NAME = re.compile(rf"[.#]{_NAME}")
_COMPARISONS: dict[str | None, Callable[[str, str], bool]] = {
    None: lambda *_: True, "=": operator.eq, "^=": str.startswith, "$=": str.endswith,
    "*=": operator.contains, "~=": lambda words, word: word in words.split(),
}  # fmt: skip
_SHOWS = {
    "display": lambda value: value != "none",
    "visibility": lambda value: value == "visible",
    "opacity": lambda value: bool(value.strip("0.%")),
    "clip": lambda value: value == "auto",
    **dict.fromkeys(("font-size", "height", "max-height", "color"), bool),
}
# With more steps than this for one name, a sheet would cost more than the page's text.
_MOST_STEPS = 200
# Nested rules multiply their selectors, in number and in length.
_MOST_NESTED, _LONGEST_NESTED = 50, 200


@lru_cache(maxsize=1024)
def _declared(style: str) -> tuple[Declarations, Declarations]:
    """The ordinary declarations, and the important ones."""
    found: tuple[Declarations, Declarations] = {}, {}
    for name, written in _DECLARATION.findall(style):
        value, is_important = _IMPORTANT.subn("", written.strip())
        name = name.lower().removesuffix("-type").removesuffix("-line").removesuffix("-color")
        found[is_important][name] = value.strip() if name == "content" else value.strip().lower()
    return found


@dataclass(slots=True, eq=False)
class _Step:
    """What one element of a selector must be. The last step holds the rule's declarations."""

    before: "_Step | None"
    joint: str  # as it is written between the two: "", ">", "+" or "~"
    names: set[str] = field(default_factory=set)
    other_tests: list[re.Match[str]] = field(default_factory=list)
    n_open: int = 0  # how many open elements it matches
    style: str = ""
    pseudo_element: str = ""
    rank: tuple[int, int] = (0, 0)


@dataclass(slots=True)
class _Level:
    """The steps that an open element matches, and those that its children so far have."""

    own: list[_Step]
    number: int = 0  # among the page's elements
    n_children: int = 0
    last_child: Sequence[_Step] = ()
    any_child: frozenset[_Step] = frozenset()

    def allows(self, step: _Step) -> bool:
        """Whether its next child stands to the elements before it as a step asks."""
        if step.before is None or not step.joint:
            return step.before is None or step.before.n_open > 0
        steps = {">": self.own, "+": self.last_child, "~": self.any_child}[step.joint]
        return step.before in steps


def _name(written: str) -> str:
    name = written.replace("\\", "").replace(":root", "html")
    return name if name.startswith((".", "#")) else name.lower()


def _steps(selector: str) -> list[_Step]:
    """Nothing for one that asks for a state, such as :hover, or holds a list, as :has() does."""
    steps: list[_Step] = []
    for joint, compound in _COMPOUND.findall(selector):
        if joint.strip() not in ("", ">", "+", "~") or _TEST.sub("", compound):
            return []
        steps.append(step := _Step(steps[-1] if steps else None, joint.strip()))
        for test in _TEST.finditer(compound):
            if test["name"] and not test["not"]:
                step.names.add(_name(test["name"]))
            else:
                step.other_tests.append(test)
    return steps


def _specificity(step: _Step) -> int:
    weights = {"#": 10_000, ".": 100, "*": 0}
    return sum(weights.get(name[:1], 1) for name in step.names) + 100 * len(step.other_tests)


class _Rule(NamedTuple):
    selectors: list[str]
    style: str = ""
    always_holds: bool = True  # on every screen
    never_holds: bool = False

    def nested(self, opening: str) -> "_Rule":
        """The rule that opens inside this one, with a condition or with selectors."""
        if opening.startswith("@"):
            always_holds = self.always_holds and bool(_ALWAYS.match(opening))
            never_holds = self.never_holds or bool(_NEVER.match(opening))
            return _Rule(self.selectors, "", always_holds, never_holds)
        own = [selector.strip() for selector in _SELECTOR.findall(opening)]
        if self.selectors:
            whole = (
                inner.replace("&", outer, 1) if "&" in inner else f"{outer} {inner}"
                for outer in self.selectors
                for inner in own
            )
            own = [
                selector
                for selector in islice(whole, _MOST_NESTED)
                if len(selector) < _LONGEST_NESTED
            ]
        return _Rule(own, "", self.always_holds, self.never_holds or not own)


def _rules(page: str) -> Iterator[_Rule]:
    for _, attributes, sheet in _SHEET.findall(page):
        media = _MEDIA.search(attributes)
        around = [_Rule([]).nested(f"@media {media[1].lower() if media else ''}")]
        for text, brace in _RULE_PIECE.findall(_COMMENT.sub("", sheet)):
            # A rule's own declarations may stand before a rule that is nested in it.
            style, _, opening = text.rpartition(";") if brace == "{" else (text, "", "")
            if style and not around[-1].never_holds:
                yield _Rule(around[-1].selectors, style, around[-1].always_holds)
            if brace == "{":
                around.append(around[-1].nested(opening.strip()))
            elif len(around) > 1:
                around.pop()


def _telling(styles: Sequence[str], is_on_white: bool) -> Iterator[bool]:
    """Whether each of a page's rules bears on what its text says."""
    whole = " ".join(styles).lower()
    hiding = [
        name
        for name, value in _MAY_HIDE.items()
        if (is_on_white or name != "color") and re.search(rf"{name}\s*+:\s*+(?:{value})", whole)
    ]
    also_telling = re.compile(rf"(?<![\w-])(?:{'|'.join(hiding) or '(?!)'})\s*+:", re.IGNORECASE)
    return (bool(_IS_TELLING.search(s) or (hiding and also_telling.search(s))) for s in styles)


class Sheets:
    """Give it each element's start and end, in order."""

    def __init__(self, page: str, is_on_white: bool) -> None:
        self._steps: dict[str, list[_Step]] = defaultdict(list)
        # By class or id, the rules that would show an element, each with the property it sets.
        self._showing: dict[str, list[tuple[str, _Step | None]]] = defaultdict(list)
        self._levels = [_Level([])]
        self._names: set[str] = set()
        self._places, self._n_elements = Places(page), 0
        rules = list(_rules(page))
        at_root = (r.style for r in rules if r.always_holds and not _ROOTS.isdisjoint(r.selectors))
        self.variables = Variables(page, at_root)
        styles = [self.variables.filled(rule.style) for rule in rules]
        for order in compress(count(), _telling(styles, is_on_white)):
            for selector in rules[order].selectors:
                self._add(selector, styles[order], order, rules[order].always_holds)

    def _add(self, selector: str, style: str, order: int, always_holds: bool) -> None:
        selector, pseudo_element, *_ = *_PSEUDO_ELEMENT.split(selector), ""
        steps = _steps(selector) if always_holds else []
        for step in steps:
            # An id or a class is rarer than a tag, and sorts before it.
            own = self._steps[min(step.names - {"*"}, default="*")]
            own += [step] * (len(own) < _MOST_STEPS)
        if last := steps[-1] if steps else None:
            last.style, last.pseudo_element = style, pseudo_element
            last.rank = sum(map(_specificity, steps)), order
        declared = operator.or_(*_declared(style))
        shown = [key for key, shows in _SHOWS.items() if key in declared and shows(declared[key])]
        for _, compound in _COMPOUND.findall(selector)[-1:] if shown and not pseudo_element else ():
            names, tags = _OWN_NAME.findall(compound), re.findall(r"\A\w+", compound)
            # A script may give a class to what its bare tag hides, as with "section.active".
            names += [tag + _WITH_CLASS * bool(names) for tag in tags]
            # A rule that is not followed, and names nothing, could be for any element.
            for name in map(_name, names or ([] if last else ["*"])):
                if len(self._showing[name]) < _MOST_STEPS:
                    self._showing[name] += [(key, last) for key in shown]

    def _passes(self, test: re.Match[str], attributes: Mapping[str, str]) -> bool:
        if test["name"]:
            holds = _name(test["name"]) in self._names
        elif test["key"]:
            own = attributes.get(test["key"].lower())
            holds = own is not None and _COMPARISONS[test["how"]](own, test["value"])
        else:
            holds = self._places.holds(test, self._levels[-1].number, self._levels[-1].n_children)
        return holds != bool(test["not"])

    def _matching(self, tag: str, attributes: Mapping[str, str]) -> list[_Step]:
        names = self._names = {tag, "*"}
        if attributes:
            names.update(["." + name for name in attributes.get("class", "").split()])
            names.add("#" + attributes.get("id", ""))
        parent = self._levels[-1]
        parent.n_children += 1
        parent.last_child = matched = [
            step
            for name in names
            for step in self._steps.get(name, ())
            if step.names <= names
            and parent.allows(step)
            and all(self._passes(test, attributes) for test in step.other_tests)
        ]
        if not parent.any_child.issuperset(matched):
            parent.any_child = parent.any_child.union(matched)
        return matched

    def enter(self, tag: str, attributes: Mapping[str, str]) -> Styles:
        if not self._steps:
            return ()
        self._n_elements += 1
        self._levels.append(_Level(matched := self._matching(tag, attributes), self._n_elements))
        if not matched:
            return ()
        for step in matched:
            step.n_open += 1
        matched.sort(key=operator.attrgetter("rank"))
        return tuple([(step.pseudo_element, step.style) for step in matched if step.style])

    def leave(self) -> None:
        for step in self._levels.pop().own if self._steps else ():
            step.n_open -= 1

    def may_show(self, properties: Set[str]) -> bool:
        """Whether a rule that does not hold now could show the element that was entered last."""
        own = self._levels[-1].own
        styled = (step.names for step in own if step.style and len(step.names) == 1)
        return any(
            key in properties and step not in own
            for name in self._names | {name + _WITH_CLASS for (name,) in styled}
            for key, step in self._showing.get(name, ())
        )


def cascaded(styles: Styles, pseudo_element: str = "") -> Declarations:
    own = [_declared(style) for kind, style in styles if kind == pseudo_element]
    return {key: value for rank in (0, 1) for pair in own for key, value in pair[rank].items()}
