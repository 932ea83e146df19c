"""What the walk through a page remembers of each open element."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from multiseg.io.readers.documents.html._lists import Numbering
from multiseg.io.readers.documents.html._looks import Look
from multiseg.io.readers.documents.html._parts import Furniture, Table
from multiseg.io.readers.documents.html._roles import (
    Scope,
)
from multiseg.io.readers.documents.html._text import Stretch
from multiseg.text import Kind


@dataclass(slots=True)
class Context:
    """What holds for the text in an element."""

    kind: Kind = "paragraph"
    level: int = 0
    scope: Scope = Scope.PAGE
    furniture: Furniture | None = None
    in_section: bool = False
    depth: int = 0  # of lists
    numbering: Numbering | None = None  # of the innermost list
    table: Table | None = None
    in_cell: bool = False

    def within(self, scope: Scope) -> "Context":
        """A copy for an inner element. `dataclasses.replace` took a tenth of the reading."""
        lists, cells = (self.depth, self.numbering), (self.table, self.in_cell)
        scope = max(self.scope, scope)
        return Context(
            self.kind, self.level, scope, self.furniture, self.in_section, *lists, *cells
        )


class Ink(NamedTuple):
    """How the text of the innermost element is drawn."""

    is_visible: bool = True
    is_inkless: bool = False
    symbol_font: str = ""

    def under(self, look: Look, is_plain: bool) -> "Ink":
        ink = Ink(
            self.is_visible if look.is_visible is None else look.is_visible,
            bool(look.inkless_by) or (self.is_inkless and is_plain),
            self.symbol_font if look.symbol_font is None else look.symbol_font,
        )
        return USUAL_INK if ink == USUAL_INK else ink


USUAL_INK = Ink()


@dataclass(slots=True)
class Element:
    """An open element, with the context around it and the number of its first part."""

    role: str
    outer: Context
    first: int
    attributes: Mapping[str, str]
    stretch: Stretch | None
    look: Look
    outer_ink: Ink
