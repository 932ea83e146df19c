"""Link two versions: equal sentences, then similar ones, then passages on the same topic."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import product

from multiseg.compare.changes._candidates import candidates, mass, rarity
from multiseg.compare.changes._links import Link, Links, in_order, one
from multiseg.compare.changes._sections import unmatched_sections
from multiseg.compare.changes._sentences import LONGEST_PIECE
from multiseg.compare.changes._version import Version

# The least similarity of a pair, by how many of its two neighbouring links it shares.
_SENTENCE_NEEDS = (0.6, 0.45, 0.35)
_PASSAGE_NEEDS = (0.4, 0.25, 0.12)
# Two sections under different headings are one if their terms are this similar.
_SECTION_NEED = 0.45
# A rewritten passage is at most about this long, and so many times as long as it was.
_PASSAGE_TOKENS, _MOST_GROWTH = 200, 5
# Sure pairs are linked first, so that they can lend their place to the doubtful ones.
_MARGINS = (0.3, 0.15, 0.0, 0.0)
_N_CANDIDATES = 4
# Between two links, each passage is compared with those this near to either end of the gap.
_REACH = 4
# Fewer tokens than this, or fewer sentences, may recur by chance.
_TELLING_TOKENS, _TELLING_SENTENCES = 4, 3
# The share of a sentence's tokens that a neighbour must take up to count as its other half.
_ABSORBED_SHARE = 0.55


class Matcher:
    """Fills `links`, and knows which of them moved."""

    def __init__(self, old: Version, new: Version) -> None:
        from rapidfuzz.distance import LCSseq

        self._n_common = LCSseq.similarity
        self.old, self.new = self.versions = old, new
        self.links = Links(len(old), len(new))
        self._weights = rarity([v.terms_of(one(s)) for v in self.versions for s in range(len(v))])
        self._bags: tuple[dict[range, tuple[frozenset[int], float]], ...] = ({}, {})
        numbers: dict[tuple[int, ...], int] = {}
        self._wordings = [
            [numbers.setdefault(tuple(v.codes_of(one(s))), len(numbers)) for s in range(len(v))]
            for v in self.versions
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
        return self.links

    def staying(self) -> set[Link]:
        """The links that keep their order. The others are what moved."""
        links = list(self.links)
        # Where a sentence and a heading change places, it is the sentence that moved.
        weights = [
            len(link.old) + 2 * self.old.opens_section[link.old.start] + self._n_tokens(link) / 100
            for link in links
        ]
        return in_order(links, weights)

    def _n_tokens(self, link: Link) -> int:
        return len(self.old.token_range(link.old))

    def _link_equal(self) -> None:
        """Start from the ends and from sentences that each version has once, and spread."""
        old, new = self._wordings
        n_old, n_new = Counter(old), Counter(new)
        position = {wording: j for j, wording in enumerate(new)}
        seeds = [(i, position[w]) for i, w in enumerate(old) if n_old[w] == n_new[w] == 1]
        for i, j in seeds:
            self.links.add(Link(one(i), one(j)))
        # A seed among linked neighbours is the surer, so it is first to claim a repeated sentence.
        staying = self.staying()
        seeds.sort(key=lambda seed: Link(*map(one, seed)) not in staying)
        for (i, j), step in product([(-1, -1), (len(old), len(new)), *seeds], (1, -1)):
            i, j = i + step, j + step
            while self.links.is_free(0, i) and self.links.is_free(1, j) and old[i] == new[j]:
                self.links.add(Link(one(i), one(j)))
                i, j = i + step, j + step
        self._link_repeated()

    def _link_repeated(self) -> None:
        """Link the longest common subsequence of what is left, in each gap."""
        from rapidfuzz.distance import Levenshtein

        new_runs, places = self.links.free_runs(1), [self.links.places(side) for side in (0, 1)]
        run_at = {tuple(places[1][run.start]): run for run in new_runs}
        for old in self.links.free_runs(0):
            new = run_at.get(tuple(places[0][old.start]), range(0))
            a, b = self._wordings[0][old.start : old.stop], self._wordings[1][new.start : new.stop]
            for i, j, size in Levenshtein.editops(a, b).as_matching_blocks():
                if size >= _TELLING_SENTENCES:
                    for k in range(size):
                        self.links.add(Link(one(old[i + k]), one(new[j + k])))

    def _release_strays(self, is_slight: Callable[[list[Link]], bool]) -> None:
        """Undo slight moves: two clauses that swap their numbers have changed, and not moved."""
        staying = self.staying()
        for block in self.links.blocks():
            if block[0] not in staying and is_slight(block):
                for link in block:
                    self.links.remove(link)

    def _overlap(self, link: Link) -> tuple[float, float, float]:
        """The weight of the terms that both sides have, and of those that each has."""
        (old, old_mass), (new, new_mass) = self._bag(0, link.old), self._bag(1, link.new)
        return mass(old & new, self._weights), old_mass, new_mass

    def _bag(self, side: int, sentences: range) -> tuple[frozenset[int], float]:
        if (bag := self._bags[side].get(sentences)) is None:
            terms = self.versions[side].terms_of(sentences)
            bag = self._bags[side][sentences] = terms, mass(terms, self._weights)
        return bag

    def _wording_similarity(self, link: Link) -> float:
        a, b = self.old.codes_of(link.old), self.new.codes_of(link.new)
        in_sequence = self._n_common(a, b) / (len(a) * len(b)) ** 0.5
        shared, old, new = self._overlap(link)
        if not old or not new:
            return in_sequence if old == new else in_sequence / 2
        return (in_sequence + shared / (old * new) ** 0.5) / 2

    def _topic_similarity(self, link: Link) -> float:
        shared, old, new = self._overlap(link)
        return shared and shared / (old * new) ** 0.5

    def _passage_similarity(self, link: Link) -> float:
        sizes = self._n_tokens(link), len(self.new.token_range(link.new))
        return self._topic_similarity(link) if max(sizes) <= _MOST_GROWTH * min(sizes) else 0

    def _own_sections(self) -> list[set[int]]:
        """The sentences of each version's unmatched sections, if none opposite has their topic."""
        old, new = (unmatched_sections(self.versions, self.links, side) for side in (0, 1))
        own = [set(old), set(new)]
        bags = [self.old.terms_of(run) for run in old], [self.new.terms_of(run) for run in new]
        for i, j in candidates(*bags, self._weights, _N_CANDIDATES):
            if self._topic_similarity(Link(old[i], new[j])) >= _SECTION_NEED:
                own[0].discard(old[i])
                own[1].discard(new[j])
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
        self, pieces: list[list[range]], places: list[list[list[int]]]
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
        similarity: Callable[[Link], float],
        needs: tuple[float, ...],
    ) -> None:
        old, new = pieces
        similarity = cache(similarity)
        bags = [list(map(v.terms_of, side)) for v, side in zip(self.versions, pieces, strict=True)]
        found = candidates(bags[0], bags[1], self._weights, _N_CANDIDATES)
        anywhere = [Link(old[i], new[j]) for i, j in found]

        def is_open(link: Link) -> bool:
            return self.links.is_free(0, link.old.start) and self.links.is_free(1, link.new.start)

        for margin in _MARGINS:
            places = [self.links.places(side).tolist() for side in (0, 1)]
            ranked = []
            for link in {*filter(is_open, anywhere), *self._neighbours(pieces, places)}:
                a, b = places[0][link.old.start], places[1][link.new.start]
                excess = similarity(link) - needs[(a[0] == b[0]) + (a[1] == b[1])]
                if excess >= margin:
                    ranked.append((-excess, link.old.start, link.new.start, link))
            for *_, link in sorted(ranked):
                if is_open(link):
                    self.links.add(link)

    def _absorb_halves(self) -> None:
        """Where a sentence was split, or two were joined, link all the parts."""

        def n_common(link: Link) -> int:
            return self._n_common(self.old.codes_of(link.old), self.new.codes_of(link.new))

        for link in list(self.links):
            for side, step in product((0, 1), (1, -1)):
                while self._n_tokens(link) < LONGEST_PIECE:
                    held = link[side]
                    extra = held.stop if step > 0 else held.start - 1
                    if not self.links.is_free(side, extra):
                        break
                    run = range(min(held.start, extra), max(held.stop, extra + 1))
                    wider = Link(link.old, run) if side else Link(run, link.new)
                    size = len(self.versions[side].token_range(one(extra)))
                    if n_common(wider) - n_common(link) < _ABSORBED_SHARE * size:
                        break
                    self.links.add(link := wider)
