"""Track the changes within paragraphs."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import groupby
from typing import Any, Protocol

from multiseg.io.readers.documents.word import Look, Paragraph, Piece, Story, W, make
from multiseg.io.writers.redline._formats import FormerFormats
from multiseg.io.writers.redline._marks import Marks
from multiseg.io.writers.redline._moves import Moves
from multiseg.io.writers.redline._properties import format_of, properties_of, with_text
from multiseg.io.writers.redline._runs import Line, copied_runs, end_run, mark_inserted
from multiseg.io.writers.redline._swaps import Swap, kept_pairs, swaps
from multiseg.io.writers.redline._tokens import Tokenizer
from multiseg.text import MARKER


class Stories(Protocol):
    """What a paragraph needs for its notes, text boxes and pictures."""

    old: Tokenizer
    new: Tokenizer
    marks: Marks
    moves: Moves
    formats: FormerFormats
    is_loose: bool

    def compare(self, old: Story, new: Story) -> None: ...
    def insert(self, story: Story) -> None: ...
    def copy(self, piece: Piece, source_part: str, part: str) -> Any: ...
    def adopt(self, element: Any, source_part: str, part: str) -> Any: ...


def _with_typed_label(old: Paragraph, new: Paragraph) -> Paragraph:
    """Where the new version's number is typed, the old one's is compared with it as text."""
    if old.label in (None, "", "-") or new.label or not MARKER.match(new.text.lstrip()):
        return old
    run = make("r", make("rPr"), with_text(make("t"), f"{old.label} "))
    return replace(
        old, label=None, pieces=[Piece("text", run[1].text, run[1], Look()), *old.pieces]
    )


def _stretches(changed: Sequence[range], n_tokens: int) -> list[tuple[range, bool]]:
    """All of a paragraph's tokens in stretches, each with whether it is unchanged."""
    found: list[tuple[range, bool]] = []
    position = 0
    for span in [*filter(None, changed), range(n_tokens, n_tokens)]:
        found += (range(position, span.start), True), (span, False)
        position = span.stop
    return [stretch for stretch in found if stretch[0]] or [(range(0), False)]


class Paragraphs:
    def __init__(self, stories: Stories) -> None:
        self._stories, self._marks = stories, stories.marks
        starts = stories.new.file.body.element.iter(W + "bookmarkStart")
        self._bookmarks = {start.get(W + "name") for start in starts}

    def _deletion(self, line: Line, span: range, part: str, link_here: str = "") -> Any:
        source = line.paragraphs[0].part
        runs = list(
            copied_runs(line, span, link_here, lambda p: self._stories.copy(p, source, part))
        )
        for properties in (found for run in runs for found in run.findall(W + "rPr")):
            self._stories.adopt(properties, source, part)
        return self._marks.around("del", runs)

    def _insertion(self, line: Line, span: range) -> list[Any]:
        slices = line.slices(span)
        for story in (story for part in slices for story in part.piece.stories):
            self._stories.insert(story)
        return mark_inserted(slices, self._marks)

    def deleted(self, old: Paragraph, part: str, changed: Sequence[range] | None = None) -> Any:
        """A copy of an old paragraph. If it moved, `changed` holds the tokens that did not."""
        line = Line(self._stories.old.of(old), [old])
        paragraph = make("p", self._stories.formats.of(old, None, part))
        self._marks.paragraph(paragraph, "del")
        for span, is_kept in _stretches(changed or (), len(line.tokens)):
            if len(wrapper := self._deletion(line, span, part)):
                paragraph.append(wrapper)
                self._stories.moves.note(
                    old,
                    line.tokens[span.start : span.stop],
                    [wrapper],
                    is_kept and changed is not None,
                )
        # Cross-references to a deleted clause must find it while it is still shown.
        can_be_named = len(paragraph) > 1 and old.element.getparent().tag != W + "txbxContent"
        for start in old.element.iterchildren(W + "bookmarkStart") if can_be_named else ():
            if (name := start.get(W + "name", "")) not in self._bookmarks:
                self._bookmarks.add(name)
                self._marks.bookmark(name, paragraph[1], paragraph[-1])
        return paragraph

    def insert(self, new: Paragraph, changed: Sequence[range] | None = None) -> None:
        line = Line(self._stories.new.of(new), [new])
        for span, is_kept in reversed(_stretches(changed or (), len(line.tokens))):
            if wrappers := self._insertion(line, span):
                self._stories.moves.note(
                    new,
                    line.tokens[span.start : span.stop],
                    wrappers,
                    is_kept and changed is not None,
                )
        # Sections are the new version's, and rejecting one's end would take its headers away.
        if new.element.find(f"{W}pPr/{W}sectPr") is None:
            self._marks.paragraph(new.element, "ins")

    def compare(self, olds: Sequence[Paragraph], news: Sequence[Paragraph]) -> None:
        """One side has several paragraphs if one was split, or some were joined."""
        part = news[0].part
        if self._stories.is_loose:
            olds = [_with_typed_label(olds[0], news[0]), *olds[1:]]
        formers = [self._stories.formats.of(old, news[0], part) for old in olds]
        for new in news:
            self._marks.reformat(new.element, formers[-1])
        for new in news[:-1]:
            self._marks.paragraph(new.element, "ins")
        if len(olds) == len(news) == 1 and _is_plainly_same(olds[0], news[0]):
            return
        old, new_tokens = self._stories.old.joined(olds), self._stories.new.joined(news)
        found = swaps(old, new_tokens)
        for i, j in kept_pairs(found, len(old)):
            stories = (token.slices[0].piece.stories for token in (old[i], new_tokens[j]))
            for pair in zip(*stories, strict=False):
                self._stories.compare(*pair)
        lines = Line(old, olds), Line(new_tokens, news)
        breaks = [mark for swap in reversed(found) for mark in self._swap(*lines, swap)[::-1]]
        for first, former in zip(reversed(breaks), formers, strict=False):
            self._break_at(first, former)

    def _swap(self, old: Line, new: Line, swap: Swap) -> list[Any]:
        """Track one change. It gives an empty paragraph for each place where an old one ended."""
        part = new.paragraphs[0].part
        inserted = self._insertion(new, swap[1])
        self._stories.moves.note(None, new.tokens[swap[1].start : swap[1].stop], inserted)
        if not swap[0]:
            return []
        before, link_here = self._place(old, new, swap, inserted)
        model = _neighbour_look(new, swap[1]) if self._stories.is_loose else None
        elements: list[Any] = []
        for has_text, group in groupby(swap[0], lambda at: bool(old.tokens[at].slices)):
            places = list(group)
            if has_text:
                span = range(places[0], places[-1] + 1)
                elements.append(self._deletion(old, span, part, link_here))
                self._stories.moves.note(None, old.tokens[span.start : span.stop], elements[-1:])
                _restyle(elements[-1], model)
            else:
                elements += (make("p") for _ in places)
        for element in reversed(elements):
            before.addnext(element)
        return [element for element in elements if element.tag == W + "p"]

    def _place(self, old: Line, new: Line, swap: Swap, inserted: list[Any]) -> tuple[Any, str]:
        """The element that deleted words come after, and the link that holds that place."""
        at = swap[1].start
        gone = next((part.piece for n in swap[0] for part in old.tokens[n].slices), None)
        token = new.tokens[at] if at < len(new.tokens) else None
        if inserted and token and token.slices:
            piece, edge = token.slices[0].piece, inserted[0]
            fields = set(piece.fields) - new.whole_fields(swap[1])
            while edge.getparent().tag == W + "hyperlink" and not edge.getparent().index(edge):
                if gone and gone.link == piece.link:
                    break
                edge = edge.getparent()
            if (before := edge.getprevious()) is None:
                edge.addprevious(before := make("r"))
        elif at and new.tokens[at - 1].slices:
            last = new.last_of_fields(at - 1, gone.fields if gone else ())
            piece, before = last.piece, end_run(last)
            fields = set(piece.fields) if piece.kind != "field" else set()
            held_in = {e.tag for e in gone.element.iterancestors()} if gone else set()
            while before.getparent().tag not in (W + "p", *held_in) and before.getnext() is None:
                before = before.getparent()
        else:
            return properties_of(
                (token.paragraph if token else new.paragraphs[-1]).element, "pPr"
            ), ""
        is_linked = before.getparent().tag == W + "hyperlink" or any(
            f.name == "HYPERLINK" for f in fields
        )
        return before, piece.link if is_linked else ""

    def _break_at(self, first: Any, former: Any) -> None:
        """Make a paragraph, whose end is deleted, of all that comes before an empty one."""
        paragraph = first.getparent()
        content = [e for e in first.itersiblings(preceding=True) if e.tag != W + "pPr"]
        paragraph.addprevious(first)
        first.extend([format_of(paragraph), *reversed(content)])
        self._marks.paragraph(first, "del")
        self._marks.reformat(first, former)


def _is_plainly_same(old: Paragraph, new: Paragraph) -> bool:
    """Most paragraphs are, and need no tokens."""
    a, b = ([(p.kind, p.text, p.look, p.link) for p in side.pieces] for side in (old, new))
    return a == b and all(piece.text or piece.kind == "field" for piece in new.pieces)


def _neighbour_look(line: Line, span: range) -> Any:
    at = max(span.start - (not span), 0)
    near = line.tokens[at : at + 1]
    pieces = [part.piece for token in near for part in token.slices]
    plain = (
        p
        for p in pieces
        if p.kind == "text" and not (p.look.shift or p.look.is_struck or p.look.symbol_font)
    )
    return next((piece.element.getparent().find(W + "rPr") for piece in plain), None)


def _restyle(wrapper: Any, model: Any) -> None:
    """Words from a file with no fonts take those of the words that replace them."""
    for properties in wrapper.findall(f"{W}r/{W}rPr") if model is not None else ():
        if not len(properties):
            properties.getparent().replace(properties, deepcopy(model))
