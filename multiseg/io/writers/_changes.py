"""Write what changed between two versions, as text, Markdown or JSON."""

import json
import re
import textwrap
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict

from multiseg.common import one_line
from multiseg.text import CHANGE_KINDS, Change, Document, Passage, counted, excerpt

CHANGES_VERSION = 1
_WIDTH = 100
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


def _place(passage: Passage) -> str:
    pages = dict.fromkeys(passage.pages[:1] + passage.pages[-1:])
    parts = [" > ".join(passage.headings), "-".join(map(str, pages))]
    return one_line(", ".join(filter(None, [parts[0], parts[1] and f"p. {parts[1]}"])))


def _placed(changes: Sequence[Change]) -> Iterator[tuple[str | None, str, Change]]:
    """Each change with its label, and with its place if that is not the last one's."""
    last = ""
    for change in changes:
        passage = change.new or change.old
        place = _place(passage) if passage else ""
        label = change.kind if change.kind == "moved" or not change.moved else "moved and changed"
        if change.moved and change.old and (origin := _place(change.old)) not in ("", place):
            label += f" from {origin}"
        label += f" ({', '.join(change.alerts)})" * bool(change.alerts)
        yield (place or "(no heading)") if place != last else None, label, change
        last = place


def _redline(change: Change, plain: Callable[[str], str], gone: str, come: str) -> str:
    """The passage on one line, with each edit's words put into the two templates."""
    if change.kind == "moved" and change.new:
        return plain(excerpt(change.new.text, _MOVED_CHARS))
    parts = []
    for text, edit in change.runs("new" if change.new else "old"):
        if edit is None:
            parts.append(plain(text))
            continue
        parts += [gone.format(plain(edit.old))] * bool(edit.old)
        parts += [come.format(plain(edit.new))] * bool(edit.new)
        # Words that were only taken out stand right before the next word.
        if not edit.new and change.old:
            after = edit.old_start + len(edit.old) - change.old.start_char
            parts += [" "] * change.old.text[after : after + 1].isspace()
            before = edit.old_start - change.old.start_char
            if change.old.text[before - 1 : before].isspace():
                parts.insert(-1 - (parts[-1] == " "), " ")
    return one_line("".join(parts))


def changes_text(old: Document, new: Document, changes: Sequence[Change]) -> str:
    """For a terminal, with words marked as ``git diff --word-diff`` marks them."""
    lines = [f"--- {one_line(str(old.name))}", f"+++ {one_line(str(new.name))}", _summary(changes)]
    for place, label, change in _placed(changes):
        lines += ["", place] if place else [""] * (len(lines) == 3)
        text = _redline(change, str, "[-{}-]", "{{+{}+}}")
        wrapped = textwrap.wrap(text, _WIDTH - 4, break_on_hyphens=False)
        lines += [f"  {label}:", *(f"    {line}" for line in wrapped)]
    return "\n".join(lines) + "\n"


def _escaped(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", text)


def changes_markdown(old: Document, new: Document, changes: Sequence[Change]) -> str:
    """For a review or an email. Each change is one paragraph, so no text can open a block."""
    names = [_escaped(one_line(str(document.name))) for document in (old, new)]
    blocks = [f"# Changes from {names[0]} to {names[1]}", _summary(changes)]
    for place, label, change in _placed(changes):
        blocks += [f"## {_escaped(place)}"] if place else []
        text = _redline(change, _escaped, "<del>{}</del>", "<ins>{}</ins>")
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
    return f'{{"format": {CHANGES_VERSION}, "changes": [\n{body}\n], {head}}}\n'
