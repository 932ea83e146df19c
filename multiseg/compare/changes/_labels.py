"""Compare what a file holds beside its words: speakers, times, levels, merges, pictures, fields."""

import json
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, zip_longest

import numpy as np

from multiseg.compare.changes._formats import Formats
from multiseg.compare.changes._places import Counterpart, Outlines, beside, replaced
from multiseg.compare.changes._tokens import Tokens
from multiseg.results import Change, Part, Passage, clock, excerpt
from multiseg.text import Document, Picture

_NAME_CHARS = 40
_TIMES = "The times of cues"

# A label for the text from each offset on.
Labels = Mapping[int, str]


def _speakers(tokens: Tokens) -> Labels:
    """A name that the text spells out is compared there."""
    document = tokens.document
    names = document.speakers or [""] * len(document)
    turns = zip(document.spans[:, 0].tolist(), names, document.units, strict=True)
    found: dict[int, str] = {}
    for name, own in groupby(turns, lambda turn: turn[1]):
        starts, _, units = zip(*own, strict=True)
        if not name or name not in units[0][: len(name) + _NAME_CHARS].partition(":")[0]:
            found |= dict.fromkeys(starts, name or "nobody named")
    return found


def _times(tokens: Tokens) -> Labels:
    document = tokens.document
    times = [] if document.times is None else np.rint(document.times * 1000).astype(int).tolist()
    return {
        start: " to ".join(f"{clock(ms // 1000)}.{ms % 1000:03}" for ms in own)
        for start, own in zip(document.spans[:, 0].tolist(), times, strict=False)
    }


def _levels(tokens: Tokens) -> Labels:
    """An item with a number needs none, since its number tells."""
    bullets = set(tokens.shown.bullets)
    items = (b for b in tokens.document.blocks if b.kind == "item" and b.start in bullets)
    return {item.start: f"level {item.level}" for item in items}


def _extents(tokens: Tokens) -> Labels:
    """How far each cell reaches. A column with no name is only a line in Word's grid."""
    merged, found = {cell.offset: cell for cell in tokens.document.merged_cells}, {}
    for row in tokens.shown.rows:
        for column, (start, stop) in enumerate(row.cells):
            if tokens.document.text[start:stop].strip():
                _, n_columns, n_rows = merged.get(start, (start, 1, 1))
                n_named = sum(map(bool, row.columns[column + 1 : column + n_columns]))
                found[start] = f"{1 + n_named} wide, {n_rows} high"
    return found


def _differing(
    pair: Sequence[Tokens], labels: Sequence[Labels], counterpart: Counterpart
) -> Iterator[tuple[int, int]]:
    """The offsets of the pieces that open with the same word, and have another label."""
    old, new = (
        {int(tokens.starts[k]): at for at, k in zip(own, tokens.at([*own]), strict=True) if k < n}
        for tokens, own, n in zip(pair, labels, map(len, pair), strict=True)
    )
    for word, before in old.items():
        offset = counterpart(word)
        if offset in new and labels[0][before] != labels[1][new[offset]]:
            yield before, new[offset]


def label_changes(
    pair: Sequence[Tokens], formats: Formats, counterpart: Counterpart, outlines: Outlines
) -> Iterator[Change]:
    old, new = (tokens.document for tokens in pair)
    kinds: list[tuple[Part, str, list[Labels]]] = []
    if (old.speakers and new.speakers) or (old.format == new.format and old.times is not None):
        kinds.append(("speaker", "Speaker of", list(map(_speakers, pair))))
    if old.times is not None and new.times is not None:
        kinds.append(("time", "Time of", list(map(_times, pair))))
    # In a PDF and in plain text, an indent is all that shows a level.
    if not {"pdf", "text"} & {*formats}:
        kinds.append(("level", "Item", list(map(_levels, pair))))
    if {*formats} <= {"docx", "html"} and (old.merged_cells or new.merged_cells):
        kinds.append(("cell", "Cell", list(map(_extents, pair))))
    for part, name, labels in kinds:
        if len({*labels[0].values(), *labels[1].values()}) < 2:
            continue
        last = None
        for before, now in _differing(pair, labels, counterpart):
            # One turn of several units is one change.
            unit = bisect_left(new.spans[:, 0], now)
            goes_on = part == "speaker" and (labels[0][before], labels[1][now], unit) == last
            last = labels[0][before], labels[1][now], unit + 1
            if not goes_on:
                words = new.units[min(unit, len(new) - 1)]
                if part == "cell":
                    words = new.text[now : new.text.find(" |", now)]
                title = f"{name} “{excerpt(words, _NAME_CHARS)}”"
                sides = (
                    beside(outlines(s), at, title, labels[s][at])
                    for s, at in enumerate((before, now))
                )
                change = replaced(next(sides), next(sides), part, now, "name" * (part == "speaker"))
                yield replace(change, fold=_TIMES) if part == "time" else change


def picture_changes(
    old: Document, new: Document, counterpart: Counterpart, outlines: Outlines
) -> Iterator[Change]:
    """Each format names its pictures in its own way, so they are compared only within one."""

    def passage(side: int, picture: Picture | None) -> Passage | None:
        if picture is None:
            return None
        return beside(outlines(side), max(picture.offset - 1, 0), "Picture", picture.identity)

    if old.format != new.format or old.pictures == new.pictures:
        return
    from rapidfuzz.distance import Levenshtein

    names = ([picture.identity for picture in own.pictures] for own in (old, new))
    for tag, *bounds in Levenshtein.opcodes(*names).as_list():
        gone, come = old.pictures[slice(*bounds[:2])], new.pictures[slice(*bounds[2:])]
        for before, now in zip_longest(gone, come) if tag != "equal" else ():
            anchor = now.offset if now else counterpart(before.offset) or 0
            yield replaced(passage(0, before), passage(1, now), "picture", anchor)


def field_changes(old: Document, new: Document) -> Iterator[Change]:
    """The other fields of a row of JSON or CSV."""

    def passage(document: Document, name: str) -> Passage | None:
        if name not in document.metadata:
            return None
        value = document.metadata[name]
        text = (
            value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
        )
        return Passage(0, len(text), text, (f"Field “{name}”",)) if text else None

    if old.format == new.format or (old.metadata and new.metadata):
        for name in {**old.metadata, **new.metadata}:
            if (before := passage(old, name)) != (now := passage(new, name)):
                yield replaced(before, now, "field", 0)
