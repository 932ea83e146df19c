"""The format that each paragraph has once every change is rejected: its role and its number."""

from collections import Counter
from collections.abc import Iterable
from copy import deepcopy
from typing import Any

from lxml import etree

from multiseg.io.readers.documents.word import Paragraph, W, WordFile, make, paragraphs_of
from multiseg.io.writers.redline._draft import Draft
from multiseg.io.writers.redline._lists import Lists, Place
from multiseg.io.writers.redline._properties import format_of, set_list


def _role(paragraph: Paragraph) -> tuple[int, ...]:
    format = paragraph.format
    return format.heading_level, format.is_code, format.is_contents, format.is_drop_cap


def _kind(paragraph: Paragraph) -> tuple[Any, ...]:
    label = paragraph.label and (paragraph.label == "-", paragraph.label.rstrip(".").count("."))
    return *_role(paragraph), label, paragraph.element.getparent().tag == W + "tc"


class FormerFormats:
    """Ask for each old paragraph's in order, since lists are counted along."""

    def __init__(self, old: WordFile, draft: Draft, is_loose: bool) -> None:
        self._old, self._draft, self._is_loose = old, draft, is_loose
        self._lists = Lists(draft)
        # A list has any id in each file, so the items that both have say which is which.
        # Another format may also nest them differently.
        self._votes: dict[str | None, Counter[Place]] = {}
        self._chosen: dict[tuple[str | None, int], Place] = {}
        # Old text with no formatting of its own takes the commonest for its kind of paragraph.
        self._models: dict[tuple[Any, ...], Any] = {}
        if is_loose:
            shown = [p for p in paragraphs_of(draft.file.body.blocks) if p.text.strip()]
            counts = Counter((_kind(p), p.format.style) for p in shown)
            for paragraph in sorted(shown, key=lambda p: counts[_kind(p), p.format.style]):
                self._models[_kind(paragraph)] = format_of(paragraph.element)

    def note_pairs(self, pairs: Iterable[tuple[Paragraph, Paragraph]]) -> None:
        for old, new in pairs:
            if old.label is not None and new.label is not None:
                place = str(new.format.list_id), (new.depth - old.depth) * self._is_loose
                self._votes.setdefault(old.format.list_id, Counter())[place] += 1

    def _own(self, old: Paragraph, part: str) -> Any:
        if self._is_loose and _kind(old) in self._models:
            return deepcopy(self._models[_kind(old)])
        if self._is_loose and not any(_role(old)):
            return make("pPr")
        return self._draft.adopt(format_of(old.element), self._old, old.part, part)

    def of(self, old: Paragraph, new: Paragraph | None, part: str) -> Any:
        is_alike = new is not None and (self._is_loose or _role(old) == _role(new))
        format = format_of(new.element) if new and is_alike else self._own(old, part)
        given = self._draft.file.styles.format_of(format)
        own = given.list_id or "0", self._lists.numbering.depth_of(given)
        if old.label is None:
            is_numbered = self._lists.numbering.next_label(given, count=False) is not None
            if is_numbered and self._old.takes_number(old):
                set_list(format, "0", 0)
            elif new is None and not is_numbered and own[0] != "0":
                etree.strip_elements(format, W + "numPr")
            return format
        key = old.format.list_id, old.depth
        votes = self._votes.get(old.format.list_id, Counter()).most_common(2)
        preferred = [
            *([own] if new and (self._is_loose or new.depth == old.depth) else []),
            *([self._chosen[key]] if key in self._chosen else []),
            *((list_id, old.depth + deeper) for (list_id, deeper), _ in votes),
        ]
        # A list that no other old list stands for may be this one, left over in the new file.
        if not votes and not any(own[0] == p[0] for v in self._votes.values() for p in v):
            preferred.append(own)
        place = self._chosen[key] = self._lists.place(old.label, old.depth, preferred)
        if place != own:
            set_list(format, *place)
        return format
