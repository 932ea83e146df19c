"""Mark the words that differ between two linked passages."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from multiseg.compare.changes._formats import Formats
from multiseg.compare.changes._links import Link, Links
from multiseg.compare.changes._tokens import HYPHEN, MINUS
from multiseg.compare.changes._version import Version
from multiseg.lang import language_of
from multiseg.results import Edit

# Tokens of the old version, and those of the new that stand in their place.
Swap = tuple[range, range]
# More unchanged words than this between two edits are worth showing as unchanged.
_LONGEST_BRIDGE = 3
# A PDF may break a word anywhere, but a blank between two digits makes another number.
_PDF_BREAKS = re.compile(rf"(?<=[^\W\d]) {HYPHEN} (?=[^\W\d])|(?<!\d) | (?!\d)")
_LINE_BREAK = re.compile(r"(?<=[^\W\d])[-‐\xad][ \t\r]*+\n\s*+(?=[^\W\d])")
_RAISED_MARK, _NOTE_MARK = re.compile("[⁰¹²³⁴-⁹ⁱ]++"), re.compile(r"\[\d{1,3}\]")
_LONG_DASHES = frozenset("–—―")


def _size(swap: Swap) -> int:
    return max(map(len, swap))


class WordLevel:
    """Finds the edits in links."""

    def __init__(self, old: Version, new: Version, language: str, formats: Formats) -> None:
        self._versions, self._formats = (old, new), formats
        self._stop_words = language_of(language).stop_words
        self._equal_runs: dict[Link, list[tuple[int, int, int]]] = {}
        self._real_swaps: dict[Link, list[Swap]] = {}

    def differs(self, link: Link) -> bool:
        old, new = (
            v.whole_wordings[run.start : run.stop]
            for v, run in zip(self._versions, link, strict=True)
        )
        return (old != new and bool(self._swaps(link))) or any(self._shifted(link))

    def edits(self, link: Link) -> tuple[Edit, ...]:
        swaps: list[Swap] = []
        for swap in self._swaps(link):
            while swaps and self._is_bridged(swaps[-1], swap):
                old, new = swaps.pop()
                swap = range(old.start, swap[0].stop), range(new.start, swap[1].stop)
            swaps.append(swap)
        edits = [self._edit(swap, link) for swap in swaps]
        for swap in self._shifted(link):
            if not any(swap[0].start in old for old, _ in swaps):
                edit = self._edit(swap, link)
                before, now = self._column(0, swap), self._column(1, swap)
                note = f"{edit.new}: " + (
                    "in another row" if before == now else f"{before} → {now}"
                )
                edits.append(edit._replace(alerts=("column",), notes=(note,)))
        return tuple(sorted(edits, key=lambda e: (e.old_start, e.new_start, len(e.old))))

    def counterpart(self, links: Links, offset: int) -> int | None:
        """The offset of what became of the old version's token there, unless it is gone."""
        old, new = self._versions
        token = int(old.tokens.starts.searchsorted(offset))
        if token == len(old.tokens) or not (
            link := links.of[0][bisect_right(old.bounds, token) - 1]
        ):
            return None
        after = new.bounds[link.new.start]
        for i, j, size in self._equal(link):
            if token < i:
                return int(new.tokens.starts[after]) if after < j else None
            if token < i + size:
                return int(new.tokens.starts[j + token - i])
            after = j + size
        return None

    def _equal(self, link: Link) -> list[tuple[int, int, int]]:
        """The first tokens and the length of each run that is kept, and an empty one at the end."""
        if link not in self._equal_runs:
            from rapidfuzz.distance import LCSseq

            old, new = self._versions
            a, b = old.codes_of(link.old), new.codes_of(link.new)
            i, j = old.bounds[link.old.start], new.bounds[link.new.start]
            self._equal_runs[link] = (
                [(i, j, len(a))]
                if a == b
                else [(i + x, j + y, n) for x, y, n in LCSseq.editops(a, b).as_matching_blocks()]
            )
        return self._equal_runs[link]

    def _swaps(self, link: Link) -> list[Swap]:
        """What lies between the runs that are kept, unless it is only layout."""
        if (swaps := self._real_swaps.get(link)) is None:
            swaps = self._real_swaps[link] = []
            i, j = (
                self._versions[0].bounds[link.old.start],
                self._versions[1].bounds[link.new.start],
            )
            for next_i, next_j, size in self._equal(link):
                swap = range(i, next_i), range(j, next_j)
                if any(swap) and not self._is_layout(swap):
                    swaps.append(swap)
                i, j = next_i + size, next_j + size
        return swaps

    def _column(self, side: int, swap: Swap) -> str:
        tokens, token = self._versions[side].tokens, swap[side].start
        row, column = tokens.row_of(token), tokens.cells[token, 1]
        is_named = row and not row.is_first and column < len(row.columns) and row.columns[column]
        return is_named or f"column {column + 1}"

    def _is_in_another_column(self, i: int, j: int) -> bool:
        old, new = (version.tokens for version in self._versions)
        before, now = old.row_of(i), new.row_of(j)
        if before is None or now is None:
            return False
        if len(before.cells) == len(now.cells):
            return True
        # With another number of columns, only their names tell. A PDF's may be misread.
        names = (
            r.columns[c : c + 1] for r, c in ((before, old.cells[i, 1]), (now, new.cells[j, 1]))
        )
        return not self._formats.has_pdf and len(set(names)) > 1

    def _is_in_another_row(self, i: int, j: int) -> bool:
        """Whether a row starts between the same two words in only one version."""
        old, new = (version.tokens for version in self._versions)
        # A PDF's row may be torn by the end of a page.
        if self._formats.has_pdf or old.keys[i - 1] != new.keys[j - 1]:
            return False
        return bool(min(*old.cells[[i - 1, i], 0], *new.cells[[j - 1, j], 0]) >= 0)

    def _shifted(self, link: Link) -> Iterator[Swap]:
        """The unchanged words that stand in another column or row, a cell at a time."""
        if not any(self._versions[0].has_cells[link.old.start : link.old.stop]):
            return
        old, new = (version.tokens.cells for version in self._versions)
        opens = [version.tokens.opens_later_row for version in self._versions]
        for i, j, size in self._equal(link):
            by_column = old[i : i + size, 1] != new[j : j + size, 1]
            by_row = opens[0][i : i + size] != opens[1][j : j + size]
            runs: list[range] = []
            for k in (by_column | by_row).nonzero()[0].tolist():
                if runs and runs[-1].stop == k and new[j + k, 1] == new[j + k - 1, 1]:
                    runs[-1] = range(runs[-1].start, k + 1)
                elif (by_column[k] and self._is_in_another_column(i + k, j + k)) or (
                    by_row[k] and self._is_in_another_row(i + k, j + k)
                ):
                    runs.append(range(k, k + 1))
            for run in runs:
                yield range(i + run.start, i + run.stop), range(j + run.start, j + run.stop)

    def _keys(self, swap: Swap) -> list[list[str]]:
        return [v.tokens.keys[r.start : r.stop] for v, r in zip(self._versions, swap, strict=True)]

    def _is_numbering(self, swap: Swap) -> bool:
        return all(
            version.is_numbering[tokens.start : tokens.stop].all()
            for version, tokens in zip(self._versions, swap, strict=True)
        )

    def _written(self, side: int, tokens: range) -> str:
        own = self._versions[side].tokens
        return own.shown.text[own.starts[tokens[0]] : own.stops[tokens[-1]]]

    def _is_layout(self, swap: Swap) -> bool:
        """Whether it is only a broken word, a dash's shape, or a number that a page draws."""
        keys = self._keys(swap)
        if len(keys[0]) == len(keys[1]) == 1 and keys[0][0].replace(".", "").isdecimal():
            return False  # as each of thousands of new clause numbers is
        if "".join(keys[0] + keys[1]).isspace():
            # The blanks of code count, but not beside the same words as prose.
            return not all(
                tokens or version.tokens.is_in_code(tokens.start - 1)
                for version, tokens in zip(self._versions, swap, strict=True)
            )
        if not all(swap):
            is_drawn = self._formats[bool(swap[0])] == "html" and not self._formats.are_one
            return is_drawn and self._is_numbering(swap)
        if self._formats.has_pdf and not self._formats.are_one and self._is_only_printed(keys):
            return True
        if keys[0][0][0] != keys[1][0][0] and keys[0][0][0].isalnum():
            return False
        written = [self._written(side, tokens) for side, tokens in enumerate(swap)]
        if {*written} & {"--", "---"}:
            return bool({*written} & _LONG_DASHES)
        if self._formats.has_pdf:
            # Its reader cannot always tell whether a blank stood before a dash.
            old, new = (_PDF_BREAKS.sub("", " ".join(own)).replace(MINUS, HYPHEN) for own in keys)
            return old == new
        return len({_LINE_BREAK.sub("", text) for text in written}) == 1 and "\n" in "".join(
            written
        )

    def _is_only_printed(self, keys: list[list[str]]) -> bool:
        """Whether a PDF only shows its source in capitals, or a note's mark raised."""
        printed, source = (
            "".join(own) for own in (keys if self._formats.old == "pdf" else keys[::-1])
        )
        if printed == source.upper() != source:
            return True
        return "[" in source and _RAISED_MARK.sub("[]", printed) == _NOTE_MARK.sub("[]", source)

    def _is_bridged(self, first: Swap, second: Swap) -> bool:
        """Whether only stray words such as "of the" part two edits, which then read best as one."""
        tokens = self._versions[0].tokens
        between = tokens.keys[first[0].stop : second[0].start]
        return (
            len(between) <= _LONGEST_BRIDGE
            and len(between) < min(_size(first), _size(second)) + (len(between) == 1)
            and max(_size(first), _size(second)) > 1
            and all(not key[0].isalnum() or key.lower() in self._stop_words for key in between)
            and not self._is_numbering(first)
            and tokens.row_of(first[0].stop) is None
        )

    def _words(self, side: int, tokens: range, sentences: range) -> tuple[str, int]:
        version = self._versions[side]
        starts, stops = version.tokens.starts, version.tokens.stops
        if tokens:
            start = int(starts[tokens.start])
            return version.tokens.document.text[start : stops[tokens[-1]]], start
        is_last = tokens.start == version.bounds[sentences.stop]
        return "", int(stops[tokens.start - 1] if is_last else starts[tokens.start])

    def _edit(self, swap: Swap, link: Link) -> Edit:
        (old, old_start), (new, new_start) = map(self._words, (0, 1), swap, link)
        return Edit(old, new, old_start, new_start)
