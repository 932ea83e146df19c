"""Write what changed between two versions, as text, Markdown or JSON."""

import json
import re
import textwrap
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict

from multiseg.common import VERSION, one_line
from multiseg.results import CHANGE_KINDS, Change, Passage, counted, excerpt
from multiseg.text import Document, depth

CHANGES_VERSION = 1
_WRAPPER = textwrap.TextWrapper(100, "    ", "    ", break_on_hyphens=False)
_HEADING_MARKS = re.compile(r"\A#{1,6} ")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
# Characters shown of a moved passage, whose words are the same in both versions.
_MOVED_CHARS = 180
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>&~|#$]")


def _summary(changes: Sequence[Change]) -> str:
    if not changes:
        return "No changes."
    kinds = Counter(change.kind for change in changes)
    counts = ", ".join(f"{kinds[kind]:,} {kind}" for kind in CHANGE_KINDS if kinds[kind])
    alerts = Counter(a for change in changes for edit in change.words for a in edit.alerts)
    watched = ", ".join(counted(count, alert) for alert, count in sorted(alerts.items()))
    return f"{counted(len(changes), 'passage')}: {counts}." + f" Check {watched}." * bool(alerts)


def _titles(*documents: Document) -> set[str]:
    """A heading that stands over a whole document tells no place in it from another."""
    titles = set()
    for document in documents:
        headings = [block for block in document.blocks if block.kind == "heading"]
        if len(headings) > 1 and all(0 < headings[0].level < depth(h.level) for h in headings[1:]):
            titles.add(headings[0].title)
    return titles


def _place(passage: Passage, titles: set[str]) -> str:
    is_titled = len(passage.headings) > 1 and passage.headings[0] in titles
    pages = dict.fromkeys(passage.pages[:1] + passage.pages[-1:])
    parts = [" > ".join(passage.headings[is_titled:]), "-".join(map(str, pages))]
    return one_line(", ".join(filter(None, [parts[0], parts[1] and f"p. {parts[1]}"])))


def _placed(
    changes: Sequence[Change], titles: set[str]
) -> Iterator[tuple[str | None, str, Change]]:
    """Each change with its label, and with its place if that is not the last one's."""
    last = ""
    for change in changes:
        passage = change.new or change.old
        place = _place(passage, titles) if passage else ""
        label = "moved and " * (change.moved and change.kind != "moved") + change.kind
        label += " section" * change.is_section
        if (
            change.moved
            and change.old
            and (origin := _place(change.old, titles)) not in ("", place)
        ):
            label += f" from {origin}"
        label += f" ({', '.join(change.alerts)})" * bool(change.alerts)
        yield (place or "(no heading)") if place != last else None, label, change
        last = place


def _redline(change: Change, plain: Callable[[str], str], gone: str, come: str) -> list[str]:
    """The passage's paragraphs, with each edit's words put into the two templates."""
    old, new = change.old, change.new
    if old is None or new is None:
        text = "".join(passage.text for passage in (old, new) if passage)
        text = _HEADING_MARKS.sub("", text)
        return [plain(line) for line in map(one_line, _BLANK_LINE.split(text)) if line]
    if change.kind == "moved":
        return [plain(excerpt(new.text, _MOVED_CHARS))]
    line = ""
    for text, edit in change.runs("new"):
        if edit is None:
            line += plain(text)
        elif edit.new:
            line += gone.format(plain(edit.old)) * bool(edit.old) + come.format(plain(edit.new))
        else:
            # Words that were only taken out keep the blanks that they had around them.
            start = edit.old_start - old.start_char
            before, after = old.text[:start][-1:].isspace(), old.text[start + len(edit.old) :][:1]
            has_blank = after.isspace() or (not before and line[-1:].isspace())
            line = line.rstrip() + " " * before + gone.format(plain(edit.old)) + " " * has_blank
    return [one_line(line)]


def changes_text(old: Document, new: Document, changes: Sequence[Change]) -> str:
    """For a terminal, with words marked as ``git diff --word-diff`` marks them."""
    lines = [f"--- {one_line(str(old.name))}", f"+++ {one_line(str(new.name))}", _summary(changes)]
    for place, label, change in _placed(changes, _titles(old, new)):
        lines += ["", place] if place else [""] * (len(lines) == 3)
        lines.append(f"  {label}:")
        for paragraph in _redline(change, str, "[-{}-]", "{{+{}+}}"):
            lines += _WRAPPER.wrap(paragraph)
    return "\n".join(lines) + "\n"


def _escaped(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", text)


def changes_markdown(old: Document, new: Document, changes: Sequence[Change]) -> str:
    """For a review or an email. Each change is one paragraph, so no text can open a block."""
    names = [_escaped(one_line(str(document.name))) for document in (old, new)]
    blocks = [f"# Changes from {names[0]} to {names[1]}", _summary(changes)]
    for place, label, change in _placed(changes, _titles(old, new)):
        blocks += [f"## {_escaped(place)}"] if place else []
        text = "<br>".join(_redline(change, _escaped, "<del>{}</del>", "<ins>{}</ins>"))
        blocks.append(f"**{_escaped(label[0].upper() + label[1:])}:** {text}")
    return "\n\n".join(blocks) + "\n"


def changes_json(old: Document, new: Document, changes: Sequence[Change]) -> str:
    rows = [
        asdict(change) | {"words": [e._asdict() for e in change.words], "alerts": change.alerts}
        for change in changes
    ]
    head = json.dumps({"old": old.name, "new": new.name})[1:-1]
    body = ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    # Halves of surrogate pairs cannot be encoded, and JSON's own escapes stand for them.
    body = body.encode("utf-8", "backslashreplace").decode()
    versions = f'"format": {CHANGES_VERSION}, "version": "{VERSION}"'
    return f'{{{versions}, "changes": [\n{body}\n], {head}}}\n'
