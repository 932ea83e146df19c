"""Alerts for plain words: one act or event for another, and words that widen or narrow a duty.

Word vectors put "profit" as near to "revenue" as "doctor" is to "physician", so they cannot tell
a contrast from a rewording. A language's groups of terms do, and the vectors only hold an alert
back where a word is in none.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from multiseg.compare.changes._tokens import STRUCK
from multiseg.lang import language_of
from multiseg.lexicon import normalized, word_pieces
from multiseg.results import Edit
from multiseg.text import terms_of_words

# No listed phrase has more tokens.
_LONGEST_PHRASE = 5
# Two words that open with so many of the same letters are forms of one, as "decide", "decision".
_SAME_ROOT = 5
# What two opposites share beside their affixes, as "port" in "import" and "export".
_SHORTEST_STEM = 4
# An unlisted word with this cosine to a term may be its synonym. Two actors are near in any case,
# as "driver" and "passenger" are. Both were chosen on the tuning lists.
_NEAR, _SAME_ACTOR = 0.2, 0.7
# A word that stands within so many tokens of an edit in the other version has only moved, or is
# half of a pair such as "null and void".
_SAME_PHRASE = 3
_WORD = re.compile(r"\w")
_NEGATING_PREFIXES = ("un", "non", "in", "im", "il", "ir", "dis", "des", "on", "nie", "не")


class Word(NamedTuple):
    """A word or a listed phrase. `senses` are its stem and the groups that hold it."""

    text: str
    senses: frozenset[object]
    is_term: bool
    is_small: bool
    is_filler: bool

    @property
    def is_listed(self) -> bool:
        return len(self.senses) > 1

    @property
    def is_telling(self) -> bool:
        return not (self.is_small or self.is_filler)


class _Said:
    """Some words, in which another is looked up by its senses and by its letters."""

    def __init__(self, words: Sequence[Word]) -> None:
        self._senses = {sense for word in words for sense in word.senses}
        self._roots = {word.text[:_SAME_ROOT] for word in words}
        self._plain_roots = {word.text[:_SAME_ROOT] for word in words if not word.is_term}
        self._spellings = [{w.text for w in words if w.is_listed == own} for own in (False, True)]

    def holds(self, word: Word) -> bool:
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extractOne

        if not self._senses.isdisjoint(word.senses):
            return True
        # Two terms are judged by their groups alone, or "transfer" would be "transport".
        roots = self._plain_roots if word.is_term else self._roots
        misspelt = self._spellings[not word.is_listed]
        return len(word.text) >= _SAME_ROOT and (
            word.text[:_SAME_ROOT] in roots
            or extractOne(word.text, misspelt, scorer=OSA.distance, score_cutoff=1) is not None
        )

    def lacking(self, words: Sequence[Word], opposite: Sequence[Word]) -> list[Word]:
        """A small word stands everywhere, so only the `opposite` side of its edit can say it."""
        own = _Said(opposite)
        return [word for word in words if not (own if word.is_small else self).holds(word)]


class Unsaid(NamedTuple):
    """An edit's words in each version, less those that the other version says there too."""

    old: list[Word]
    new: list[Word]

    @property
    def is_empty(self) -> bool:
        return not any(word.is_telling for word in self.old + self.new)


def _likeness(old: Sequence[Word], new: Sequence[Word]) -> float:
    a, b = (normalized(word_pieces().word_vectors([w.text for w in own])) for own in (old, new))
    return float((a @ b.T).max())


def _tokens(phrase: str) -> list[str]:
    is_unspaced = "\u3040" <= phrase[0] <= "\u9fff"
    return list(phrase) if is_unspaced else phrase.lower().replace("-", " - ").split()


class Wording:
    """A language's groups of words, ready to be looked up."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._lists = lists = language_of(language)
        self._small = lists.stop_words | lists.particles
        self._fillers = {tuple(_tokens(phrase)) for phrase in lists.fillers}
        # Only a language with a list of synonyms can tell that an unlisted word is none.
        self._knows_synonyms = bool(lists.synonyms)
        self._terms: set[object] = {*lists.terms, *lists.parties.values()}
        self._terms.update(lists.opposites.values() if self._knows_synonyms else ())
        self._senses: dict[tuple[str, ...], set[object]] = defaultdict(set)
        grouped = [(phrase, group) for group in lists.terms + lists.synonyms for phrase in group]
        for phrase, sense in (*grouped, *lists.opposites.items(), *lists.parties.items()):
            self._senses[self._stems(_tokens(phrase))].add(sense)

    def _stems(self, words: Sequence[str]) -> tuple[str, ...]:
        """Small words are kept apart from stems, or "us" would be that of "use"."""
        letters = [word if word[0].isalpha() else "" for word in words]
        stems = terms_of_words(letters, self._language, stop_words=False)
        return tuple(
            f"{s}-" if s and w not in self._small else w for w, s in zip(words, stems, strict=True)
        )

    def _is_small(self, word: str) -> bool:
        is_letter = len(word) == 1 and word < "\u0e00"
        return is_letter or word in self._small or "\u3041" <= word[0] <= "\u3096"  # hiragana

    def _words(self, keys: Sequence[str]) -> Iterator[tuple[range, Word]]:
        """The longest listed phrases and the other words, each with its tokens."""
        keys = [key.removesuffix(STRUCK).lower().removesuffix("'s") or key for key in keys]
        stems, at = self._stems(keys), 0
        while at < len(keys):
            stop = min(at + _LONGEST_PHRASE, len(keys))
            while stop > at + 1 and not (
                stems[at:stop] in self._senses or tuple(keys[at:stop]) in self._fillers
            ):
                stop -= 1
            own, senses = tuple(keys[at:stop]), self._senses.get(stems[at:stop], set())
            if own[0][0].isalpha():
                yield range(at, stop), Word(
                    " ".join(own), frozenset({stems[at:stop], *senses}),
                    not self._terms.isdisjoint(senses),
                    len(own) == 1 and self._is_small(own[0]), own in self._fillers,
                )  # fmt: skip
            at = stop

    def unsaid(
        self,
        keys: Sequence[Sequence[str]],
        edits: Sequence[Sequence[range]],
        known: Sequence[set[int]],
    ) -> list[Unsaid]:
        """From each version's tokens, those of each edit, and those that are `known` already."""
        changed: tuple[list[list[Word]], ...] = [], []
        near: tuple[list[Word], ...] = [], []
        for side in (0, 1):
            for edit in edits[side]:
                first = max(edit.start - _SAME_PHRASE, 0)
                words = list(self._words(keys[side][first : edit.stop + _SAME_PHRASE]))
                wanted = {k - first for k in edit if k not in known[side]}
                changed[side].append([word for held, word in words if wanted.intersection(held)])
                near[side].extend(word for _, word in words)

        said = [_Said(words) for words in near]
        found = [
            Unsaid(said[1].lacking(old, new), said[0].lacking(new, old))
            for old, new in zip(*changed, strict=True)
        ]
        # In a sentence that was turned round, words that went here and came there are no scope.
        gone, come = (
            [word for words in side for word in words if word.is_telling] for side in changed
        )
        is_turned = len(found) > 1 and any(map(_Said(come).holds, gone))
        if is_turned and all(any(w.is_telling for own in found for w in own[s]) for s in (0, 1)):
            return [own if all(own) else Unsaid([], []) for own in found]
        return found

    def alert(self, edit: Edit, unsaid: Unsaid) -> str:
        """Whether an edit puts one "term" for another, or only adds or drops words: its "scope"."""
        if not (_WORD.search(edit.old) and _WORD.search(edit.new)):
            return "" if unsaid.is_empty else "scope"
        # A small word counts only where it alone takes another's place: "paid to", "paid by".
        is_lone = " " not in edit.old + edit.new and all(w.is_term for w in chain(*unsaid))
        sides = [
            [w for w in own if is_lone or not (w.is_small or (w.is_filler and not w.is_term))]
            for own in unsaid
        ]
        n_terms = sum(any(word.is_term for word in own) for own in sides)
        if n_terms == 1 and all(sides) and self._knows_synonyms:
            return "term" if _likeness(*sides) < _NEAR else ""
        return "term" if n_terms == 2 else ""

    def is_other_actor(self, unsaid: Unsaid, before: Sequence[str], after: Sequence[str]) -> bool:
        """Whether the one noun that opens a sentence, and that must, may or does, is another."""
        nouns = unsaid.old + unsaid.new
        opens = len(before) <= 1 and all(self._is_small(key.lower()) for key in before)
        if not (self._knows_synonyms and opens and len(unsaid.old) == len(unsaid.new) == 1):
            return False
        # Two listed words are judged by their groups.
        if any(noun.is_small for noun in nouns) or all(noun.is_listed for noun in nouns):
            return False
        verbs = [word for held, word in self._words(after) if not held.start]
        acts = any(v.text in self._lists.modals or (v.is_term and not v.is_small) for v in verbs)
        return acts and _likeness(*unsaid) < _SAME_ACTOR

    def are_alike(self, phrase: str, words: str) -> bool:
        """Whether some words are, as a whole, a listed synonym of a phrase."""
        a, b = (self._senses.get(self._stems(_tokens(own)), set()) for own in (phrase, words))
        return not a.isdisjoint(b)

    def _opposite_forms(self, word: str) -> Iterator[str]:
        for affixes in self._lists.opposite_affixes:
            for affix in affixes:
                is_prefix, letters = affix.endswith("-"), affix.strip("-")
                stem = word.removeprefix(letters) if is_prefix else word.removesuffix(letters)
                if len(word) > len(stem) >= _SHORTEST_STEM:
                    others = (other.strip("-") for other in affixes - {affix})
                    yield from (other + stem if is_prefix else stem + other for other in others)

    def are_opposite(self, old: Sequence[str], new: Sequence[str]) -> bool:
        """As "overpaid" and "underpaid" are, or "pre-tax" and "post-tax"."""
        a, b = ({key.lower() for key in keys} for keys in (old, new))
        if len(a) == len(b) == 1 and {f"{word}-" for word in a ^ b} in self._lists.opposite_affixes:
            return True
        return any(form in b - a for word in a - b for form in self._opposite_forms(word))


wording_of = cache(Wording)


def is_negated(old: Sequence[str], new: Sequence[str]) -> bool:
    """Whether a word gained or lost a prefix such as "un"."""
    a, b = ({key.lower() for key in keys if len(key) > 3} for keys in (old, new))
    return any(
        word.removeprefix(prefix) in only_there
        for only_here, only_there in ((a - b, b - a), (b - a, a - b))
        for word in only_here
        if word.startswith(_NEGATING_PREFIXES)
        for prefix in _NEGATING_PREFIXES
    )
