"""Track the changes in a story: the body, a cell, a note, a header or a text box."""

from collections.abc import Sequence
from copy import deepcopy
from functools import cache
from itertools import count
from typing import Any

from multiseg.io.readers.documents.word import Paragraph, Piece, Story, Table, W, WordFile, make
from multiseg.io.writers.redline._draft import Draft
from multiseg.io.writers.redline._formats import FormerFormats
from multiseg.io.writers.redline._marks import Marks, boxes_in, mark_of
from multiseg.io.writers.redline._moves import Moves
from multiseg.io.writers.redline._pairing import Pairing, Side, Step
from multiseg.io.writers.redline._paragraphs import Paragraphs
from multiseg.io.writers.redline._swaps import Swap, swaps
from multiseg.io.writers.redline._tables import Tables, can_compare
from multiseg.io.writers.redline._tokens import Tokenizer

Blocks = Sequence[Paragraph | Table]


def _place(paragraph: Paragraph) -> tuple[int, bool]:
    """What a change of format cannot give back in LibreOffice: a list's level, or a drop cap."""
    return paragraph.depth if paragraph.label is not None else 0, paragraph.format.is_drop_cap


def _is_like_next(blocks: Blocks, at: int) -> bool:
    """Whether a paragraph and the next are on one level of one list, or both in none."""
    places = {
        block.label is not None and (block.format.list_id, block.depth)
        for block in blocks[at : at + 2]
        if isinstance(block, Paragraph)
    }
    return len(places) == 1


def _is_flat(block: Paragraph | Table) -> bool:
    """Whether a paragraph can be cut in two at any word."""
    return isinstance(block, Paragraph) and not any(
        piece.fields or piece.element.getparent().getparent() is not block.element
        for piece in block.pieces
    )


def _side(blocks: Blocks, tokenizer: Tokenizer) -> Side:
    def can_join(first: int, second: int) -> bool:
        a, b = blocks[first], blocks[second]
        return (
            isinstance(a, Paragraph)
            and isinstance(b, Paragraph)
            and a.element.getnext() is b.element
            and a.element.find(f"{W}pPr/{W}sectPr") is None
            and _place(a) == _place(b)
        )

    words = cache(lambda at: tokenizer.words(blocks[at]))
    return Side([tokenizer.outline(block) for block in blocks], words, can_join)


def _put_before(block: Any, element: Any) -> None:
    """Outside any content control that starts with the block."""
    while block.getprevious() is None and block.getparent().tag == W + "sdtContent":
        block = block.getparent().getparent()
    block.addprevious(element)


def _put_last(container: Any, element: Any) -> None:
    if len(container) and container[-1].tag == W + "sectPr":
        container[-1].addprevious(element)
    else:
        container.append(element)


class Tracker:
    """Marks up the draft. With `is_loose`, the old version was made from another format."""

    def __init__(self, old: WordFile, draft: Draft, author: str, is_loose: bool) -> None:
        self.draft, self.is_loose = draft, is_loose
        self.old, self.new = Tokenizer(old, is_loose), Tokenizer(draft.file, is_loose)
        self.marks, self.moves = Marks(author), Moves()
        self.formats = FormerFormats(old, draft, is_loose)
        self._paragraphs, self._tables = Paragraphs(self), Tables(self)
        self._note_ids: dict[str, count[int]] = {}

    def adopt(self, element: Any, source_part: str, part: str) -> Any:
        return self.draft.adopt(element, self.old.file, source_part, part)

    def copy(self, piece: Piece, source_part: str, part: str) -> Any:
        """An old picture, note mark or other object, with what it holds marked as deleted."""
        element = deepcopy(piece.element)
        if piece.kind in ("footnote", "endnote"):
            element.set(W + "id", self._deleted_note(piece))
            return element
        for box in list(element.iter(W + "txbxContent")):
            box[:] = [make("p")]
        self.adopt(element, source_part, part)
        for box, story in zip(boxes_in(element), piece.stories, strict=False):
            box[:] = self.deleted(story, part) or [make("p")]
        return element

    def _deleted_note(self, piece: Piece) -> str:
        part = self.draft.part(piece.kind + "s")
        notes = self.draft.roots[part]
        if not len(notes):
            old = self.old.file.package.root(self.old.file.part(piece.kind + "s"))
            notes.extend(deepcopy(n) for n in (() if old is None else old) if n.get(W + "type"))
        if part not in self._note_ids:
            used = [int(key) for note in notes if (key := note.get(W + "id", "")).isdecimal()]
            self._note_ids[part] = count(max(used, default=1) + 1)
        key = str(next(self._note_ids[part]))
        content = [element for story in piece.stories for element in self.deleted(story, part)]
        notes.append(make(piece.kind, *content or [make("p")], id=key))
        return key

    def _is_layout(self, block: Paragraph | Table) -> bool:
        """Whether it is something that the other version's format would not have shown."""
        return (
            self.is_loose
            and isinstance(block, Paragraph)
            and (block.is_contents or not self.new.of(block))
        )

    def _deleted(self, block: Paragraph | Table, part: str, swapped: list[Swap] | None) -> Any:
        if isinstance(block, Table):
            return self._tables.deleted(block, part)
        changed = None if swapped is None else [swap[0] for swap in swapped]
        return self._paragraphs.deleted(block, part, changed)

    def _insert(self, block: Paragraph | Table, swapped: list[Swap] | None) -> None:
        if isinstance(block, Table):
            self._tables.insert(block.rows)
        else:
            self._paragraphs.insert(block, None if swapped is None else [s[1] for s in swapped])

    def deleted(self, story: Story, part: str) -> list[Any]:
        return [self._deleted(block, part, None) for block in story.blocks]

    def insert(self, story: Story) -> None:
        self.draft.edit(story.part)
        for block in story.blocks:
            self._insert(block, None)

    def _moved(self, olds: Blocks, news: Blocks, moves: dict[int, int]) -> dict[Any, list[Swap]]:
        """For both ends of each paragraph that moved, the words that changed on the way."""
        found: dict[Any, list[Swap]] = {}
        for i, j in sorted(moves.items()):
            old, new = olds[i], news[j]
            if isinstance(old, Paragraph) and isinstance(new, Paragraph):
                swapped = swaps(self.old.of(old), self.new.of(new))
                # Cut in stretches, a field could lose its frame, and LibreOffice would hand the
                # paragraph's number on to the next.
                can_be_cut = not any(piece.fields for piece in (*old.pieces, *new.pieces))
                if not swapped or (
                    can_be_cut and _is_like_next(olds, i) and _is_like_next(news, j)
                ):
                    found[old] = found[new] = swapped
                    self.moves.pairs.append((old, new))
        return found

    def _fits(self, old: Paragraph | Table, new: Paragraph | Table) -> bool:
        """Whether one can be edited into the other where it stands. If not, it may still move."""
        if isinstance(old, Table) and isinstance(new, Table):
            return bool(new.rows) and can_compare(old, new)
        if isinstance(old, Paragraph) and isinstance(new, Paragraph):
            return self.is_loose or _place(old) == _place(new)
        return False

    def _steps(self, olds: Blocks, news: Blocks) -> tuple[list[Step], dict[int, int]]:
        # Some paragraph must stay, to hold the story's last mark.
        can_end = bool(olds and news) and (
            self._fits(olds[-1], news[-1]) or {type(olds[-1]), type(news[-1])} == {Paragraph}
        )
        if len(olds) == len(news) == 1 and can_end:
            return [Step([0], [0])], {}
        sides = _side(olds, self.old), _side(news, self.new)
        pairing = Pairing(*sides, lambda i, j: self._fits(olds[i], news[j]), can_move=True)
        steps: list[Step] = []
        for step in pairing.steps:
            if len(step.old) > 1 and not _is_flat(news[step.new[0]]):
                steps += Step(step.old[:1], step.new), *(Step([i]) for i in step.old[1:])
            else:
                steps.append(step)
        if can_end and not any(step.old and step.new for step in steps):
            steps = [
                *(Step([i]) for i in range(len(olds) - 1)),
                *(Step([], [j]) for j in range(len(news) - 1)),
            ]
            return [*steps, Step([len(olds) - 1], [len(news) - 1])], {}
        return steps, pairing.moves

    def compare(self, old: Story, new: Story) -> None:
        self.draft.edit(new.part)
        olds = [b for b in old.blocks if not self.is_loose or self.old.outline(b)]
        news = [block for block in new.blocks if not self._is_layout(block)]
        if not news:
            # An empty cell, say, is where the old words go.
            news = [block for block in new.blocks[-1:] if olds and not self.new.outline(block)]
        steps, moves = self._steps(olds, news)
        moved = self._moved(olds, news, moves)
        paired = [(olds[s.old[0]], news[s.new[0]]) for s in steps if s.old and s.new]
        paired += ((olds[i], news[j]) for i, j in moves.items())
        self.formats.note_pairs(
            (a, b) for a, b in paired if isinstance(a, Paragraph) and isinstance(b, Paragraph)
        )
        waiting = []
        for step in steps:
            before, after = [olds[i] for i in step.old], [news[j] for j in step.new]
            if not after:
                waiting.append(self._deleted(before[0], new.part, moved.get(before[0])))
                continue
            for element in waiting:
                _put_before(after[0].element, element)
            waiting = []
            if not before:
                self._insert(after[0], moved.get(after[0]))
            elif isinstance(before[0], Table) and isinstance(after[0], Table):
                self._tables.compare(before[0], after[0], new.part)
            else:
                self._paragraphs.compare(
                    *([b for b in side if isinstance(b, Paragraph)] for side in (before, after))
                )
        for element in waiting:
            _put_last(new.element, element)
        self._end(new.element)

    def _end(self, container: Any) -> None:
        tail: list[Any] = []
        for element in container.iterchildren(W + "p", W + "tbl", W + "sdt", reversed=True):
            if element.tag != W + "p":
                return
            tail.append(element)
            if mark_of(element) is None:
                if len(tail) > 1 and not any(p.find(f"{W}pPr/{W}sectPr") is not None for p in tail):
                    self.marks.keep_last_mark(tail[::-1])
                return
