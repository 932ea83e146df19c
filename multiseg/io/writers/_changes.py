"""Write what changed between two versions, as text, Markdown, JSON or a workbook."""

import json
import re
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import accumulate, zip_longest
from typing import Any, Literal

from multiseg.common import VERSION, one_line
from multiseg.io.writers._workbook import Cell, Sheet, Tone, workbook_bytes
from multiseg.results import (
    Change,
    ChangeList,
    Mark,
    alerts_of,
    counted,
    excerpt,
    inline_marks,
    row_marks,
    side_marks,
    tally,
)

CHANGES_VERSION = 1
_WRAPPER = textwrap.TextWrapper(100, "    ", "    ", break_on_hyphens=False)
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
# Characters shown of a moved passage, whose words are the same in both versions.
_MOVED_CHARS = 180
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>&~|#$]")
# As `git diff --word-diff` marks words.
_AS_TEXT = {"": "{}", "old": "[-{}-]", "new": "{{+{}+}}"}
_AS_MARKDOWN = {"": "{}", "old": "<del>{}</del>", "new": "<ins>{}</ins>"}
_TONES: dict[str, Tone] = {"added": "good", "removed": "bad"}

Escape = Callable[[str], str]


def _escaped(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", text)


def _line(marks: Sequence[Mark], escape: Escape, forms: Mapping[str, str]) -> str:
    return one_line("".join(forms[mark.side].format(escape(mark.text)) for mark in marks))


def _paragraphs(change: Change, escape: Escape, forms: Mapping[str, str]) -> list[str]:
    marks = inline_marks(change)
    if change.kind == "changed":
        return [_line(marks, escape, forms)]
    text = "".join(mark.text for mark in marks)
    if change.kind == "moved":
        return [escape(excerpt(text, _MOVED_CHARS))]
    return [escape(line) for line in map(one_line, _BLANK_LINE.split(text)) if line]


def _table(change: Change, escape: Escape, forms: Mapping[str, str]) -> list[str]:
    """The changed rows under their columns' names, lined up."""
    forms = forms if change.kind == "changed" else dict.fromkeys(forms, "{}")
    rows = [[_line(cell, escape, forms) for cell in row] for row in row_marks(change)]
    names = [escape(one_line(name)) for name in change.columns]
    columns = list(zip_longest(*[names, *rows][rows[:1] == [names] :], fillvalue=""))
    lined_up = [[cell.ljust(max(map(len, column))) for cell in column] for column in columns]
    return [f"| {' | '.join(row)} |" for row in zip(*lined_up, strict=True)]


def _with_alerts(label: str, changes: Sequence[Change]) -> str:
    return label + (f" ({', '.join(alerts)})" if (alerts := alerts_of(changes)) else "")


def _section_lines(listing: ChangeList) -> list[str]:
    sections = listing.sections.items()
    lines = [_with_alerts(f"{name}: {tally(own)}", own) for name, own in sections]
    return lines if len(lines) > 1 else []


def _fold_line(line: str, changes: Sequence[Change]) -> str:
    return _with_alerts(f"{one_line(line)} [{counted(len(changes), 'passage')}]", changes)


def _placed(listing: ChangeList, changes: Sequence[Change]) -> Iterator[tuple[str, Change]]:
    """Each change, with its place if that is not the last one's."""
    last = ""
    for change in changes:
        place = listing.place(change)
        yield (place or "(no heading)") if place != last else "", change
        last = place


def _text_lines(listing: ChangeList, changes: Sequence[Change]) -> Iterator[str]:
    for index, (place, change) in enumerate(_placed(listing, changes)):
        yield from ["", place] if place else [""] * (index == 0)
        yield f"  {_with_alerts(listing.label(change), [change])}:"
        before, after = (textwrap.wrap(one_line(text), 94) for text in listing.around(change))
        yield from (f"    > {line}" for line in before)
        if change.columns:
            yield from (f"    {row}" for row in _table(change, str, _AS_TEXT))
        else:
            for paragraph in _paragraphs(change, str, _AS_TEXT):
                yield from _WRAPPER.wrap(paragraph)
        yield from (f"    > {line}" for line in after)
        # An added or removed passage is all on show, so its alert has nothing to point at.
        yield from (f"    ! {one_line(note)}" for _, note in change.notes if change.words)


def changes_text(listing: ChangeList) -> str:
    """For a terminal."""
    names = [one_line(str(document.name)) for document in (listing.old, listing.new)]
    lines = [f"--- {names[0]}", f"+++ {names[1]}", listing.summary()]
    lines += [f"  {line}" for line in _section_lines(listing)]
    lines += _text_lines(listing, listing.listed)
    is_open = listing.unfold or listing.alerts
    if listing.folds and not is_open:
        lines += ["", "Folded, and listed by --unfold"]
    for line, changes in listing.folds.items():
        if is_open:
            lines += ["", f"Folded: {_fold_line(line, changes)}", *_text_lines(listing, changes)]
        else:
            lines.append(f"  {_fold_line(line, changes)}")
    return "\n".join(lines) + "\n"


def _markdown_blocks(listing: ChangeList, changes: Sequence[Change]) -> Iterator[str]:
    """Each of the user's texts is put after a mark of ours, so that none can open a block."""
    for place, change in _placed(listing, changes):
        yield from [f"## {_escaped(place)}"] if place else []
        before, after = (_escaped(one_line(text)) for text in listing.around(change))
        label = _with_alerts(listing.label(change), [change])
        label = f"**{_escaped(label[0].upper() + label[1:])}:**"
        yield from [f"> … {before}"] if before else []
        if change.columns:
            names, *rows = _table(change, _escaped, _AS_MARKDOWN)
            rule = "|---" * len(re.findall(r"(?<!\\)\|", names)[1:]) + "|"
            yield from (label, "\n".join([names, rule, *rows]))
        else:
            yield f"{label} {'<br>'.join(_paragraphs(change, _escaped, _AS_MARKDOWN))}"
        yield from [f"> … {after}"] if after else []
        if change.words and change.notes:
            yield "\n".join(f"- {kind}: {_escaped(one_line(note))}" for kind, note in change.notes)


def changes_markdown(listing: ChangeList) -> str:
    """For a review or an email."""
    names = [_escaped(one_line(str(document.name))) for document in (listing.old, listing.new)]
    blocks = [f"# Changes from {names[0]} to {names[1]}", listing.summary()]
    if sections := _section_lines(listing):
        blocks.append("\n".join(f"- In {_escaped(line)}" for line in sections))
    blocks += _markdown_blocks(listing, listing.listed)
    blocks += ["## Folded"] * bool(listing.folds)
    for line, changes in listing.folds.items():
        tag = "<details open>" if listing.unfold or listing.alerts else "<details>"
        blocks += [
            f"{tag}<summary>",
            f"Folded: {_escaped(_fold_line(line, changes))}",
            "</summary>",
        ]
        blocks += [*_markdown_blocks(listing, changes), "</details>"]
    return "\n\n".join(blocks) + "\n"


def _record(listing: ChangeList, change: Change) -> dict[str, Any]:
    words = [edit._asdict() for edit in change.words]
    record = asdict(change) | {"words": words, "alerts": change.alerts}
    return record | ({"context": listing.around(change)} if listing.context else {})


def changes_json(listing: ChangeList) -> str:
    names = {"old": listing.old.name, "new": listing.new.name}
    head = json.dumps(names | {"accepted_revisions": listing.revised})[1:-1]
    body = ",\n".join(json.dumps(_record(listing, c), ensure_ascii=False) for c in listing.chosen)
    # Halves of surrogate pairs cannot be encoded, and JSON's own escapes stand for them.
    body = body.encode("utf-8", "backslashreplace").decode()
    versions = f'"format": {CHANGES_VERSION}, "version": "{VERSION}"'
    return f'{{{versions}, "changes": [\n{body}\n], {head}}}\n'


def _wording(change: Change, side: Literal["old", "new"]) -> Cell:
    """A passage with its changed words in bold. A row has a line for each column."""
    marks = side_marks(change, side)
    if change.columns and marks:
        marks = [
            mark
            for row in row_marks(change)
            for name, cell in zip_longest(change.columns, row)
            if (own := [m for m in cell or () if m.side in ("", side)])
            for mark in (Mark(f"\0{name or ''}: "), *own)
        ]
    texts = [re.sub(r"\s+", " ", mark.text).replace("\0", "\n") for mark in marks]
    texts[:1] = [text.lstrip() for text in texts[:1]]
    ends = list(accumulate(map(len, texts), initial=0))
    bold = [
        (ends[k], ends[k + 1])
        for k, mark in enumerate(marks)
        if change.words and (mark.side or mark.has_alert)
    ]
    return Cell("".join(texts), marks=bold)


def changes_workbook(listing: ChangeList) -> bytes:
    """A row for each change, with the folded ones last, and a sheet that counts them by section."""
    rows: Iterator[list[Any]] = (
        [
            number,
            listing.place(change),
            Cell(listing.label(change), _TONES.get(change.kind, "")),
            _wording(change, "old"),
            _wording(change, "new"),
            Cell(", ".join(change.alerts), "doubt" if change.alerts else ""),
            "\n".join(note for _, note in change.notes),
            change.fold,
            *map(one_line, listing.around(change) if listing.context else ()),
        ]
        for number, change in enumerate(sum(listing.folds.values(), listing.listed), 1)
    )
    header = ["No.", "Place", "Change", "Old", "New", "Alerts", "What to check", "Folded under"]
    header += ["Text before", "Text after"] if listing.context else []
    counts: list[list[str]] = [["All", listing.summary(), ""]]
    for name, own in (listing.sections | listing.folds).items():
        counts.append([name, tally(own), ", ".join(alerts_of(own))])
    counts += [["Old version", str(listing.old.name)], ["New version", str(listing.new.name)]]
    return workbook_bytes([
        Sheet("Changes", header, rows, (6, 26, 14, 56, 56, 13, 32, 28, 50, 50)),
        Sheet("Summary", ["Section", "Changes", "Alerts"], counts, (50, 50, 30)),
    ])  # fmt: skip
