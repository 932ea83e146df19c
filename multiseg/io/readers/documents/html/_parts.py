"""The blocks of a web page, with where each stands, and the rows that a table makes of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from multiseg.io.readers.documents._parts import Merge, Part, is_layout, row_text
from multiseg.io.readers.documents.html._roles import Scope
from multiseg.text import AsideKind, Kind

# A span of more columns is a way to say "all of them".
_MOST_COLUMNS = 100


def integer(value: str | None, default: int) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 9 else default


@dataclass(slots=True)
class Furniture:
    """An element that looks like a menu, an advert or the like, and the one around it."""

    outer: "Furniture | None"
    kind: AsideKind
    is_menu: bool
    n_chars: int  # outside links
    own_id: str
    needs_links: bool
    n_links: int
    is_section: bool = False


@dataclass(slots=True)
class PagePart(Part):
    n_linked: int = 0
    scope: Scope = Scope.PAGE
    furniture: Furniture | None = None
    in_section: bool = False

    @property
    def in_menu(self) -> bool:
        return self.furniture is not None and self.furniture.is_menu


@dataclass(slots=True)
class Table:
    cells: list[list[PagePart]] = field(default_factory=list)
    # How many more rows the cell from above covers, by column.
    covered: dict[int, int] = field(default_factory=dict)
    merged: list[Merge] = field(default_factory=list)
    has_data: bool = False  # in the row that is being read
    has_rows: bool = False

    def add_cell(self, tag: str, parts: list[PagePart], attributes: Mapping[str, str]) -> None:
        while self.covered.get(len(self.cells)):
            self.cells.append([])
        width = min(integer(attributes.get("colspan"), 1) or 1, _MOST_COLUMNS)
        columns = range(len(self.cells), min(len(self.cells) + width, _MOST_COLUMNS))
        if (height := integer(attributes.get("rowspan"), 1)) > 1:
            self.covered |= dict.fromkeys(columns, height)
        if width > 1 or height > 1:
            self.merged.append(Merge(len(self.cells), width, height or 1))
        self.cells += [[part for part in parts if not part.aside], *([] for _ in columns[1:])]
        self.has_data |= tag == "td" and bool(parts)

    def end_row(
        self, parts: list[PagePart], new_part: Callable[[Kind, str, int, int], PagePart]
    ) -> list[PagePart]:
        """A row's parts as one, unless the row only lays out the page."""
        body = [part for part in parts if not part.aside]
        # Broken markup may leave text between the cells.
        is_whole = [id(part) for cell in self.cells for part in cell] == list(map(id, body))
        if body and is_whole and not is_layout(self.cells):
            text = row_text(" ".join(part.text for part in cell) for cell in self.cells)
            is_header = not self.has_data and not self.has_rows
            row = new_part("row", text, int(is_header), sum(part.n_linked for part in body))
            row.links = [link for part in body for link in part.links]
            row.inline_code = [code for part in body for code in part.inline_code]
            row.merged = self.merged
            parts = [*(part for part in parts if part.aside), row]
            self.has_rows |= self.has_data
        self.covered = {column: n - 1 for column, n in self.covered.items() if n > 1}
        self.cells, self.merged, self.has_data = [], [], False
        return parts
