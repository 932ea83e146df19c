"""Find the text and the name among the fields of a JSON object or a CSV row."""

from collections.abc import Iterable, Mapping
from typing import Any

from multiseg.io.readers._record import Record

_TEXT_FIELDS = ("text", "units", "content", "body", "transcript", "sentences", "paragraphs")
_NAME_FIELDS = ("id", "name", "title")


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


def missing_text_field(names: Iterable[str], text_field: str | None) -> ValueError:
    shown = ", ".join(repr(name[:30]) for name in list(names)[:12]) or "none"
    return ValueError(
        f"it has no {text_field or 'text'!r} field or column (found: {shown}); "
        "name the one that holds the text with --text-field or text_field="
    )


def label_in(row: Mapping[str, Any], wanted: Iterable[str]) -> str:
    """A field that names something, as a string; "" where it is missing."""
    key = find_field(row, wanted)
    value = None if key is None else row[key]
    return str(value).strip() if isinstance(value, str | int | float) else ""


def name_of_row(row: Mapping[str, Any], default: str) -> str:
    return label_in(row, _NAME_FIELDS) or default


def record_of_row(row: Mapping[str, Any], default_name: str, text_field: str | None) -> Record:
    key = find_text_field(row, text_field)
    if key is None:
        raise missing_text_field(row, text_field)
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
