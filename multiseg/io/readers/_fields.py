"""Find the text and the name among the fields of a JSON object or a CSV row."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from multiseg.io.readers._record import Record

_TEXT_FIELDS = ("text", "units", "content", "body", "transcript", "sentences", "paragraphs")
_NAME_FIELDS = ("id", "name", "title")
# These may as well name a measure or a count.
_MEASURES = ("units", "sentences", "paragraphs")
# A shorter value with fewer words may be a unit, a flag or a count.
_PROSE_WORDS, _PROSE_CHARS = 3, 12
# A date or an address has fewer words.
_SENTENCE_WORDS = 5


def fold(name: str) -> str:
    return " ".join(name.replace("_", " ").split()).casefold()


def find_field(names: Iterable[str], wanted: Iterable[str]) -> str | None:
    """The first wanted name that is there, whatever its case and the blanks around it."""
    names = list(names)
    folded = {fold(name): name for name in reversed(names)}
    for name in wanted:
        if (found := name if name in names else folded.get(fold(name))) is not None:
            return found
    return None


def find_text_field(names: Iterable[str], text_field: str | None) -> str | None:
    return find_field(names, [text_field] if text_field else _TEXT_FIELDS)


def _unknown_text(cause: str, names: Iterable[str]) -> ValueError:
    shown = ", ".join(repr(name[:30]) for name in list(names)[:12]) or "none"
    return ValueError(
        f"{cause} (found: {shown}); "
        "name the one that holds the text with --text-field or text_field="
    )


def missing_text_field(names: Iterable[str], text_field: str | None) -> ValueError:
    return _unknown_text(f"it has no {text_field or 'text'!r} field or column", names)


def _is_prose(value: Any) -> bool:
    if not isinstance(value, str):
        return isinstance(value, list) and all(isinstance(unit, str) for unit in value)
    is_unspaced = len(value) >= _PROSE_CHARS and not value.isascii()
    return is_unspaced or len(value.split(None, _PROSE_WORDS)) >= _PROSE_WORDS


def _is_outdone(key: str, rows: Sequence[Mapping[str, Any]]) -> bool:
    """Whether a field holds only words and codes, while another is all sentences."""
    if not (rows := [row for row in rows if row.get(key)]) or any(_is_prose(r[key]) for r in rows):
        return False
    return any(
        all(
            isinstance(r.get(name), str) and r[name].count(" ") >= _SENTENCE_WORDS - 1 for r in rows
        )
        for name in rows[0]
        if fold(name) not in _NAME_FIELDS
    )


def choose_text_field(
    rows: Sequence[Mapping[str, Any]], text_field: str | None, is_header_sure: bool = True
) -> str:
    """The field that holds the text of some rows, which all have the first one's fields."""
    names = list(rows[0])
    if (key := find_text_field(names, text_field)) is None:
        raise missing_text_field(names, text_field)

    def holds_prose(name: str) -> bool:
        values = [value for row in rows if (value := row.get(name))]
        return 2 * sum(map(_is_prose, values)) > len(values)

    # One short text says nothing about its field, so a lone row is taken at its word.
    if text_field or (fold(key) == "text" and (len(rows) == 1 or holds_prose(key))):
        return key
    with_prose = [name for name in names if fold(name) not in _NAME_FIELDS and holds_prose(name)]
    known = [name for name in with_prose if fold(name) in _TEXT_FIELDS]
    # The same text may be given whole and as a list of its units.
    lists = [name for name in known if isinstance(rows[0][name], list)]
    if lists or (len(known) == 1 and fold(key) != "text"):
        return find_field(lists or known, _TEXT_FIELDS) or key
    # A car has a "body" and a bottle a "content", and a row of data may have passed for names.
    is_doubtful = not is_header_sure or (fold(key) != "text" and len(rows) > 1)
    is_measure = with_prose and fold(key) in _MEASURES
    if not (known or is_measure or (is_doubtful and _is_outdone(key, rows))):
        return key
    raise _unknown_text("it is not clear which field or column holds the text", names)


def label_in(row: Mapping[str, Any], wanted: Iterable[str]) -> str:
    """A field that names something, as a string; "" where it is missing."""
    key = find_field(row, wanted)
    value = None if key is None else row[key]
    return str(value).strip() if isinstance(value, str | int | float) else ""


def name_of_row(row: Mapping[str, Any], default: str) -> str:
    return label_in(row, _NAME_FIELDS) or default


def record_of_row(row: Mapping[str, Any], default_name: str, text_field: str | None) -> Record:
    key = choose_text_field([row], text_field)
    content = "" if row[key] is None else row[key]
    if not isinstance(content, str) and not (
        isinstance(content, list) and all(isinstance(unit, str) for unit in content)
    ):
        raise ValueError(f"its {key!r} is neither a string nor a list of strings")
    fields = {name: value for name, value in row.items() if name != key}
    speakers = fields.get("speakers")
    if isinstance(content, str) or not isinstance(speakers, list) or len(speakers) != len(content):
        speakers = None
    else:
        speakers = ["" if speaker is None else str(speaker) for speaker in fields.pop("speakers")]
    return Record(name_of_row(fields, default_name), content, fields=fields, speakers=speakers)
