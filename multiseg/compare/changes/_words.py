"""Mark the words that differ between two linked passages."""

import re
from collections.abc import Iterator

from multiseg.compare.changes._alerts import Alerts
from multiseg.compare.changes._links import Link
from multiseg.compare.changes._tokens import HYPHEN
from multiseg.compare.changes._version import Version
from multiseg.results import Edit

# Tokens of the old version, and those of the new that stand in their place.
Swap = tuple[range, range]
# So many tokens on each side of a number show whether it is part of a date.
_DATE_CONTEXT = 3
_LONGEST_BRIDGE = 3
# A word may be broken anywhere, but a break between two digits makes another number.
_BREAKS = re.compile(rf"(?<![\d {HYPHEN}])[ {HYPHEN}]++|[ {HYPHEN}]++(?!\d)")


def _size(swap: Swap) -> int:
    return max(map(len, swap))


class WordLevel:
    """Finds the edits in links. `is_one_format` says that both versions were saved alike."""

    def __init__(self, old: Version, new: Version, language: str, is_one_format: bool) -> None:
        self._versions, self._alerts = (old, new), Alerts(language)
        self._is_one_format = is_one_format
        self._markers = [
            {token for span in v.clauses.markers for token in range(*v.tokens.at(list(span)))}
            for v in self._versions
        ]

    def differs(self, link: Link) -> bool:
        return not all(map(self._is_layout, self._swaps(link)))

    def edits(self, link: Link) -> tuple[Edit, ...]:
        swaps: list[Swap] = []
        for swap in self._swaps(link):
            if not self._is_layout(swap):
                while swaps and self._is_bridged(swaps[-1], swap):
                    old, new = swaps.pop()
                    swap = range(old.start, swap[0].stop), range(new.start, swap[1].stop)
                swaps.append(swap)
        return tuple(self._edit(swap, link) for swap in swaps)

    def _swaps(self, link: Link) -> Iterator[Swap]:
        from rapidfuzz.distance import LCSseq

        old, new = self._versions
        a, b = old.codes_of(link.old), new.codes_of(link.new)
        if a == b:
            return
        i, j = first_i, first_j = old.bounds[link.old.start], new.bounds[link.new.start]
        for block in LCSseq.editops(a, b).as_matching_blocks():
            swap = range(i, first_i + block.a), range(j, first_j + block.b)
            if _size(swap):
                yield swap
            i, j = swap[0].stop + block.size, swap[1].stop + block.size

    def _keys(self, swap: Swap) -> list[list[str]]:
        return [v.tokens.keys[r.start : r.stop] for v, r in zip(self._versions, swap, strict=True)]

    def _is_numbering(self, swap: Swap) -> bool:
        return all(markers.issuperset(r) for markers, r in zip(self._markers, swap, strict=True))

    def _is_layout(self, swap: Swap) -> bool:
        """Whether it is only a word broken at a line's end, or a list that a format numbers."""
        if not self._is_one_format and not all(swap) and self._is_numbering(swap):
            return True
        old, new = (_BREAKS.sub("", " ".join(keys)) for keys in self._keys(swap))
        if old != new:
            return False
        return not self._is_one_format or any(
            "\n" in version.tokens.gap_before(token)
            for version, tokens in zip(self._versions, swap, strict=True)
            for token in tokens[1:]
        )

    def _is_bridged(self, first: Swap, second: Swap) -> bool:
        """Whether only stray words such as "of the" part two edits, which then read best as one."""
        between = self._versions[0].terms[first[0].stop : second[0].start]
        return (
            len(between) <= _LONGEST_BRIDGE
            and len(between) < min(_size(first), _size(second)) + (len(between) == 1)
            and max(_size(first), _size(second)) > 1
            and max(between, default=-1) < 0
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
        around = slice(max(swap[1].start - _DATE_CONTEXT, 0), swap[1].stop + _DATE_CONTEXT)
        # A clause that is only numbered anew is worth no alert.
        old_keys, new_keys = (
            [version.tokens.keys[token] for token in tokens if token not in markers]
            for version, tokens, markers in zip(self._versions, swap, self._markers, strict=True)
        )
        alerts = self._alerts.of(old_keys, new_keys, self._versions[1].tokens.keys[around])
        return Edit(old, new, old_start, new_start, alerts)
