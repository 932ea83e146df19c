"""Count the LISTNUM and AUTONUM fields. As with a list's items, the file holds no result."""

from multiseg.io.readers.documents._numerals import written_as
from multiseg.io.readers.documents.word._fields import arguments_of
from multiseg.io.readers.documents.word._markup import as_integer
from multiseg.io.readers.documents.word._model import Field, Paragraph
from multiseg.io.readers.documents.word._numbering import Numbering
from multiseg.io.readers.documents.word._styles import N_LEVELS, Format

_FORMATS = {
    "1": "decimal", "a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman",
    "alphabetic": "lowerLetter", "ALPHABETIC": "upperLetter", "roman": "lowerRoman",
    "ROMAN": "upperRoman", "Roman": "upperRoman", "Ordinal": "ordinal", "CardText": "cardinalText",
    "OrdText": "ordinalText",
}  # fmt: skip
# Word's own lists, by the first label of each level. The legal one counts as in 1.1.1.
_NUMBER, _OUTLINE, _LEGAL = "numberdefault", "outlinedefault", "legaldefault"
_FIRST_LABELS = {
    _NUMBER: ("1)", "a)", "i)", "(1)", "(a)", "(i)", "1.", "a.", "i."),
    _OUTLINE: ("I.", "A.", "1.", "a)", "(1)", "(a)", "(i)", "(a)", "(i)"),
}
_AUTOMATIC = {"AUTONUM": "", "AUTONUMLGL": _LEGAL, "AUTONUMOUT": _OUTLINE}


def _label(scheme: str, counts: list[int]) -> str:
    if scheme == _LEGAL:
        return "".join(f"{count}." for count in counts)
    first = _FIRST_LABELS[scheme][len(counts) - 1]
    sign = first.strip("().")
    return first.replace(sign, written_as(counts[-1], _FORMATS[sign], "en"))


class FieldNumbers:
    """Give it every paragraph in order, once its own label is counted."""

    def __init__(self, numbering: Numbering, language: str) -> None:
        self._numbering, self._language = numbering, language
        self._counts: dict[str, list[int]] = {}
        # The list that a field with no name goes on with: one of the file's, or one of Word's.
        self._list_id: str | None = None
        self._scheme = _NUMBER
        self._heading_level = 0

    def fill(self, paragraph: Paragraph) -> None:
        # Fields in a numbered paragraph count one level under it.
        depth = 0
        if paragraph.label not in (None, "-"):
            self._list_id, depth = paragraph.format.list_id, paragraph.depth + 1
        for field, piece in paragraph.bare_fields:
            if field.name == "LISTNUM":
                piece.text, own = self._listed(field, depth)
                # One that opens its paragraph is that paragraph's number.
                if piece is next((p for p in paragraph.pieces if p.text.strip()), None):
                    depth = own + 1
            elif field.name in _AUTOMATIC:
                piece.text = self._automatic(field, paragraph.format.heading_level)

    def _count(self, key: str, depth: int, start: int | None = None) -> list[int]:
        before = self._counts.get(key, [])
        number = before[depth] + 1 if depth < len(before) else 1
        self._counts[key] = [*(before + [1] * depth)[:depth], number if start is None else start]
        return self._counts[key]

    def _listed(self, field: Field, depth: int) -> tuple[str, int]:
        arguments = arguments_of(field)
        depth = min(max(as_integer(arguments.get("\\l"), depth + 1), 1), N_LEVELS) - 1
        start = as_integer(arguments["\\s"], 1) if "\\s" in arguments else None
        if name := arguments.get("", "").lower():
            self._list_id = self._numbering.list_named(name)
            self._scheme = name if name in (_OUTLINE, _LEGAL) else _NUMBER
        format = Format(list_id=self._list_id, list_level=depth)
        label = self._numbering.next_label(format, start=start)
        return label or _label(self._scheme, self._count(self._scheme, depth, start)), depth

    def _automatic(self, field: Field, heading_level: int) -> str:
        """A heading counts at its own level, and other text under the last such heading."""
        self._heading_level = heading_level or self._heading_level
        counts = self._count("", min(self._heading_level - bool(heading_level), N_LEVELS - 1))
        arguments = arguments_of(field)
        if scheme := _AUTOMATIC[field.name]:
            label = _label(scheme, counts)
        else:
            format = _FORMATS.get(arguments.get("\\*", ""), "decimal")
            label = written_as(counts[-1], format, self._language) + "."
        if label.endswith("."):
            return label[:-1] + ("" if "\\e" in field.code else arguments.get("\\s", "."))
        return label
