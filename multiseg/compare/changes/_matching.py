"""Link two versions: equal sentences, then similar ones, then passages on the same topic."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from multiseg.compare.changes._links import Link, Links, in_order, one
from multiseg.compare.changes._nearness import Nearness
from multiseg.compare.changes._sections import unmatched_sections
from multiseg.compare.changes._sentences import LONGEST_PIECE
from multiseg.compare.changes._version import Version

# The least similarity of a pair, by how many of its two neighbouring links it shares.
_SENTENCE_NEEDS = (0.6, 0.45, 0.35)
_PASSAGE_NEEDS = (0.55, 0.25, 0.12)
# Two sections under different headings are one if their terms are this similar.
_SECTION_NEED = 0.45
# A rewritten passage is at most about this long, and so many times as long as it was.
_PASSAGE_TOKENS, _MOST_GROWTH = 200, 5
# Sure pairs are linked first, so that they can lend their place to the doubtful ones.
_MARGINS = (0.3, 0.15, 0.0, 0.0)
# Between two links, each passage is compared with those this near to either end of the gap.
_REACH = 4
# Fewer tokens than this, or fewer sentences, may recur by chance.
_TELLING_TOKENS, _TELLING_SENTENCES = 4, 3
# The share of a sentence's tokens that a neighbour must take up to count as its other half.
_ABSORBED_SHARE = 0.55
# A label or a sum of up to so many tokens became whatever stands alone in its place.
_LABEL_TOKENS = 5
# So few words with no stop after them are no sentence.
_TORN_TOKENS = 2


class Linker:
    """Fills `links`, and knows which of them moved."""

    def __init__(self, old: Version, new: Version, language: str) -> None:
        from rapidfuzz.distance import LCSseq

        self._n_common = LCSseq.similarity
        self.old, self.new = self.versions = old, new
        self.links = Links(len(old), len(new))
        self._language = language
        numbers: dict[bytes, int] = {}
        self._wordings = [
            [numbers.setdefault(wording, len(numbers)) for wording in version.wordings()]
            for version in self.versions
        ]

    def run(self) -> Links:
        self._link_equal()
        self._release_strays(lambda block: len(block) < _TELLING_SENTENCES)
        sentences = [[one(s) for s in self.links.free(side)] for side in (0, 1)]
        self._link_similar(sentences, self._wording_similarity, _SENTENCE_NEEDS)
        self._release_strays(lambda block: sum(map(self._n_tokens, block)) < _TELLING_TOKENS)
        self._absorb_halves()
        self._link_similar(
            self._paragraphs(self._own_sections()), self._passage_similarity, _PASSAGE_NEEDS
        )
        self._link_gaps()
        return self.links

    def moved(self) -> list[list[Link]]:
        """The runs of links that are out of order, when as much as can be has stayed."""
        blocks = self.links.blocks()
        if len(blocks) < 2:
            return []
        # Where a sentence and a heading change places, it is the sentence that moved.
        own = 1 + 2 * self.old.opens_section + np.diff(self.old.bounds) / 100
        weights = [own[[s for link in block for s in link.old]].sum() for block in blocks]
        staying = in_order([block[0] for block in blocks], weights)
        return [block for block in blocks if block[0] not in staying]

    def _n_tokens(self, link: Link) -> int:
        return len(self.old.token_range(link.old))

    def _link_equal(self) -> None:
        """Start from the ends and from sentences that each version has once, and spread."""
        old, new = self._wordings
        n_old, n_new = Counter(old), Counter(new)
        position = {wording: j for j, wording in enumerate(new)}
        seeds = [(i, position[w]) for i, w in enumerate(old) if n_old[w] == n_new[w] == 1]
        for i, j in seeds:
            self.links.add_pair(i, j)
        # A seed among linked neighbours is the surer, so it is first to claim a repeated sentence.
        moved = {link.old.start for block in self.moved() for link in block}
        edges = {s + step for s in self.links.free(0) for step in (1, -1)}
        seeds = sorted((seed for seed in seeds if seed[0] in edges), key=lambda s: s[0] in moved)
        for (i, j), step in product([(-1, -1), (len(old), len(new)), *seeds], (1, -1)):
            i, j = i + step, j + step
            while self.links.is_free(0, i) and self.links.is_free(1, j) and old[i] == new[j]:
                self.links.add_pair(i, j)
                i, j = i + step, j + step
        self._link_repeated()

    def _link_repeated(self) -> None:
        """Link the longest common subsequence of what is left, in each gap."""
        from rapidfuzz.distance import Levenshtein

        for old, new in self.links.gaps():
            a, b = self._wordings[0][old.start : old.stop], self._wordings[1][new.start : new.stop]
            for i, j, size in Levenshtein.editops(a, b).as_matching_blocks():
                if size >= _TELLING_SENTENCES:
                    for k in range(size):
                        self.links.add_pair(old[i + k], new[j + k])

    def _release_strays(self, is_slight: Callable[[list[Link]], bool]) -> None:
        """Undo slight moves: two clauses that swap their numbers have changed, and not moved."""
        for block in self.moved():
            if is_slight(block):
                for link in block:
                    self.links.remove(link)

    def _wording_similarity(self, link: Link, cosine: float | None) -> float:
        a, b = self.old.codes_of(link.old), self.new.codes_of(link.new)
        in_sequence = self._n_common(a, b) / (len(a) * len(b)) ** 0.5
        return in_sequence if cosine is None else (in_sequence + cosine) / 2

    def _passage_similarity(self, link: Link, cosine: float | None) -> float:
        sizes = self._n_tokens(link), len(self.new.token_range(link.new))
        return (cosine or 0) if max(sizes) <= _MOST_GROWTH * min(sizes) else 0

    def _own_sections(self) -> list[set[int]]:
        """The sentences of each version's unmatched sections, if none opposite has their topic."""
        sections = [unmatched_sections(self.versions, self.links, side) for side in (0, 1)]
        own = list(map(set, sections))
        if all(sections):
            nearness = Nearness(self.versions, sections, self._language)
            links = nearness.candidates()
            for link, cosine in zip(links, nearness.of(links), strict=True):
                if (cosine or 0) >= _SECTION_NEED:
                    own[0].discard(link.old)
                    own[1].discard(link.new)
        return [{sentence for section in side for sentence in section} for side in own]

    def _paragraphs(self, left_out: list[set[int]]) -> list[list[range]]:
        """The unlinked text, by paragraphs, or in shorter pieces where those are long."""
        both = []
        for side, version in enumerate(self.versions):
            pieces = []
            for run in self.links.free_runs(side, version.opens_paragraph):
                if run.start in left_out[side]:
                    continue
                n_pieces = min(len(version.token_range(run)) // _PASSAGE_TOKENS + 1, len(run))
                cuts = [len(run) * k // n_pieces for k in range(n_pieces + 1)]
                pieces += [run[cuts[k] : cuts[k + 1]] for k in range(n_pieces)]
            both.append(pieces)
        return both

    def _neighbours(
        self, pieces: list[list[range]], places: list[dict[int, tuple[int, int]]]
    ) -> Iterator[Link]:
        """Pairs that follow the same link, or come before the same link."""
        for end, step in enumerate((1, -1)):
            gaps: dict[int, tuple[list[range], ...]] = defaultdict(lambda: ([], []))
            for side in (0, 1):
                for piece in pieces[side][::step]:
                    if self.links.is_free(side, piece.start):
                        gaps[places[side][piece.start][end]][side].append(piece)
            for old, new in gaps.values():
                for rank, piece in enumerate(old):
                    for other in new[max(rank - _REACH, 0) : rank + _REACH + 1]:
                        yield Link(piece, other)

    def _link_similar(
        self,
        pieces: list[list[range]],
        similarity: Callable[[Link, float | None], float],
        needs: tuple[float, ...],
    ) -> None:
        if not all(pieces):
            return
        nearness = Nearness(self.versions, pieces, self._language)
        anywhere = nearness.candidates()
        scores: dict[Link, float] = {}

        def is_open(link: Link) -> bool:
            return self.links.is_free(0, link.old.start) and self.links.is_free(1, link.new.start)

        for margin in _MARGINS:
            places = [self.links.places(side) for side in (0, 1)]
            ranked = []
            links = {*filter(is_open, anywhere), *self._neighbours(pieces, places)}
            fresh = list(links - scores.keys())
            scores.update(zip(fresh, map(similarity, fresh, nearness.of(fresh)), strict=True))
            for link in links:
                a, b = places[0][link.old.start], places[1][link.new.start]
                excess = scores[link] - needs[(a[0] == b[0]) + (a[1] == b[1])]
                if excess >= margin:
                    ranked.append((-excess, link.old.start, link.new.start, link))
            for *_, link in sorted(ranked):
                if is_open(link):
                    self.links.add(link)

    def _link_gaps(self) -> None:
        """Link what stands alone between two links: two labels, or the same letters."""
        for link in self.links.gaps():
            size = max(self._n_tokens(link), len(self.new.token_range(link.new)))
            are_labels = len(link.old) == len(link.new) == 1 and size <= _LABEL_TOKENS
            if are_labels or (size <= LONGEST_PIECE and self._have_same_letters(link)):
                self.links.add(link)

    def _have_same_letters(self, link: Link) -> bool:
        old, new = (
            "".join(filter(str.isalpha, version.words_of(run)))
            for version, run in zip(self.versions, link, strict=True)
        )
        return old == new != ""

    def _is_torn_off(self, link: Link, side: int, sentence: int) -> bool:
        """Whether a word or two that a PDF set apart, with no stop, open the link's first edit."""
        version = self.versions[side]
        held = version.token_range(one(sentence))
        old, new = (
            v.codes[v.bounds[run.start]] for v, run in zip(self.versions, link, strict=True)
        )
        return bool(
            len(held) <= _TORN_TOKENS
            and version.tokens.document.page_starts is not None
            and version.tokens.keys[held[-1]].isalpha()
            and not (version.opens_section[sentence] or version.has_cells[sentence])
            and old != new
        )

    def _absorb_halves(self) -> None:
        """Where a sentence was split, or two were joined, link all the parts."""

        def n_common(link: Link) -> int:
            return self._n_common(self.old.codes_of(link.old), self.new.codes_of(link.new))

        beside = {
            self.links.of[side][near]
            for side in (0, 1)
            for sentence in self.links.free(side)
            for near in (sentence - 1, sentence + 1)
            if 0 <= near < len(self.versions[side])
        }
        for link in sorted(filter(None, beside), key=lambda link: link.old.start):
            for side, step in product((0, 1), (1, -1)):
                while self._n_tokens(link) < LONGEST_PIECE:
                    held = link[side]
                    extra = held.stop if step > 0 else held.start - 1
                    if not self.links.is_free(side, extra):
                        break
                    run = range(min(held.start, extra), max(held.stop, extra + 1))
                    wider = Link(link.old, run) if side else Link(run, link.new)
                    size = len(self.versions[side].token_range(one(extra)))
                    is_half = n_common(wider) - n_common(link) >= _ABSORBED_SHARE * size
                    if not (is_half or (step < 0 and self._is_torn_off(link, side, extra))):
                        break
                    self.links.add(link := wider)
