"""Point out the edits that are small on the page and large in meaning, and say what changed."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain, zip_longest

from multiseg.common import one_line
from multiseg.compare.changes._mentions import Mention, mentions
from multiseg.compare.changes._shown import Span
from multiseg.compare.changes._tokens import MINUS, STRUCK, Tokens
from multiseg.compare.changes._version import Version
from multiseg.compare.changes._wording import Unsaid, is_negated, wording_of
from multiseg.lang import language_of
from multiseg.results import Edit, excerpt

# A negation that moves further than this, in characters, denies something else.
_SAME_CLAUSE = 16
# A longer run of capitalised words is a title, and no name.
_LONGEST_NAME = 5
# No value or phrase reaches further from an edit than so many tokens. A name, which may be
# replaced hundreds of times, is part of none longer than a date.
_REACH, _NAME_REACH = 10, 3
_NOTE_CHARS = 60
_GROUPED = re.compile(r"\d++(?:[.,]\d++)++")
# These matter only where one takes another's place.
_PAIRED = ("party", "opposite")
# An alert that comes from an edit's form is dropped where one of these says it better.
_SAID_BY = {
    "name": {"party", "negation", "opposite", "date", "number", "unit"},
    "number": {"number", "date"},
    "unit": {"unit", "number"},
    "opposite": {"opposite", "party", "bound"},
}


@dataclass
class _Spot:
    """Edits that one phrase spans, and the mentions that each version has there."""

    edit: int
    stop: int = 0
    sides: tuple[list[Mention], list[Mention]] = field(default_factory=lambda: ([], []))


def _span(edit: Edit, side: int) -> Span:
    start, words = (edit.new_start, edit.new) if side else (edit.old_start, edit.old)
    return start, start + len(words)


def _note(old: str, new: str) -> str:
    old, new = (excerpt(words, _NOTE_CHARS) for words in (old, new))
    return f"{old} → {new}" if old and new else f"“{old or new}” {'removed' if old else 'added'}"


def _without_shared(old: list[Mention], new: list[Mention]) -> None:
    for mention in list(old):
        if twin := next((other for other in new if other[2:4] == mention[2:4]), None):
            old.remove(mention)
            new.remove(twin)


def _series(mention: Mention) -> object:
    """Two mentions of one series mean something else if they change places."""
    if mention.kind == "opposite":
        return str(mention.meaning).split()[0]
    return mention.value.measure if mention.value else mention.kind


class Alerts:
    def __init__(self, old: Version, new: Version, language: str) -> None:
        self._pair, self._language = (old.tokens, new.tokens), language
        self._versions, self._lists = (old, new), language_of(language)
        self._wording = wording_of(language)

    def duty(self, side: int, start: int, stop: int) -> str:
        """The first words that bind or allow in a passage that only one version has."""
        tokens = self._pair[side]
        for mention in mentions(tokens.shown.text, start, stop, self._language):
            is_weak = tokens.shown.text[mention.start : mention.stop] in self._lists.weak_modals
            if mention.meaning in ("must", "must not", "may") and not is_weak:
                first, modal, after, last = tokens.at([start, mention.start, mention.stop, stop])
                first = modal - (modal > first and tokens.keys[modal - 1][0].isalnum())
                last = min(after + 2, last) - 1
                return one_line(tokens.shown.text[tokens.starts[first] : tokens.stops[last]])
        return ""

    def marked(self, edits: Sequence[Edit], spans: Sequence[Span]) -> list[Edit]:
        """Some edits with their alerts. `spans` are their passage in each version."""
        found = [self._near(side, edits, span) if edits else [] for side, span in enumerate(spans)]
        spots = self._spots(edits, found)
        self._forget_moved(spots, found, edits)
        said: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        unsaid = cache(lambda: self._unsaid(edits, found, spans))
        for spot in (spot for spot in spots if any(spot.sides)):
            edit = edits[spot.edit]
            for alert, note in self._differences(*spot.sides, edit, unsaid()[spot.edit]):
                said[spot.edit][alert].append(note)
        # Two parties that change places may show as one taken out here and put in there.
        parties = [[mention for mention in own if mention.kind == "party"] for own in found]
        if len(parties[0]) == len(parties[1]) and not any("party" in own for own in said.values()):
            swapped = [(a, b) for a, b in zip(*parties, strict=True) if a.meaning != b.meaning]
            for pair in swapped[:1] if edits else ():
                said[0]["party"].append(self._note_on(*pair))
        marked = []
        # An edit that shares a phrase with the one before has had its say there.
        told = {k for spot in spots if said[spot.edit] for k in range(spot.edit, spot.stop)}
        for index, edit in enumerate(edits):
            own = said[index]
            for alert, note in self._by_form(edit, found):
                if not own.keys() & _SAID_BY.get(alert, {alert}):
                    own[alert].append(note)
            if not own and index not in told and (alert := self._by_words(edit, unsaid()[index])):
                own[alert].append(_note(edit.old, edit.new))
            notes = tuple("; ".join(dict.fromkeys(notes)) for notes in own.values())
            marked.append(edit._replace(alerts=tuple(own), notes=notes))
        return marked

    def _near(self, side: int, edits: Sequence[Edit], passage: Span) -> list[Mention]:
        tokens = self._pair[side]
        first, last = tokens.at([_span(edits[0], side)[0], _span(edits[-1], side)[1]]).tolist()
        are_names = all(edit.old.istitle() and edit.new.istitle() for edit in edits)
        reach = _NAME_REACH if are_names else _REACH
        start = max(passage[0], int(tokens.starts[max(first - reach, 0)]))
        stop = min(passage[1], int(tokens.stops[min(last + reach, len(tokens)) - 1]))
        return mentions(tokens.shown.text, start, stop, self._language)

    def _spots(self, edits: Sequence[Edit], found: Sequence[list[Mention]]) -> list[_Spot]:
        """A mention beside an edit counts too: "more than" changes when "no" comes before it."""
        spots: list[_Spot] = []
        for index, edit in enumerate(edits):
            near = []
            for side, own in enumerate(found):
                text, (start, stop) = self._pair[side].shown.text, _span(edit, side)
                while start and text[start - 1].isspace():
                    start -= 1
                while text[stop : stop + 1].isspace():
                    stop += 1
                near.append([m for m in own if m.start <= stop and start <= m.stop])
            if not (
                spots and any(set(a) & set(b) for a, b in zip(near, spots[-1].sides, strict=True))
            ):
                spots.append(_Spot(index))
            spots[-1].stop = index + 1
            for own, held in zip(near, spots[-1].sides, strict=True):
                held += [mention for mention in own if mention not in held]
        for spot in spots:
            _without_shared(*spot.sides)
        return spots

    def _forget_moved(
        self, spots: Sequence[_Spot], found: Sequence[list[Mention]], edits: Sequence[Edit]
    ) -> None:
        """A phrase that only moved within its passage is no change of meaning."""
        orders: list[dict[object, list[object]]] = [defaultdict(list), defaultdict(list)]
        for order, own in zip(orders, found, strict=True):
            for mention in own:
                order[_series(mention)].append(mention.meaning)
        denying = [
            edits[s.edit] for s in spots if any(m.kind == "negation" for m in chain(*s.sides))
        ]
        is_far = denying and denying[-1].new_start - _span(denying[0], 1)[1] > _SAME_CLAUSE
        for own in (side for spot in spots for side in spot.sides):
            own[:] = [
                mention
                for mention in own
                if orders[0][_series(mention)] != orders[1][_series(mention)]
                or (mention.kind == "negation" and is_far)
            ]

    def _differences(
        self, old: list[Mention], new: list[Mention], edit: Edit, unsaid: Unsaid
    ) -> Iterator[tuple[str, str]]:
        def group(mention: Mention) -> object:
            if mention.kind == "opposite":
                return _series(mention)
            return "number" if mention.kind == "date" else mention.kind

        for name in dict.fromkeys(map(group, old + new)):
            for a, b in zip_longest(*([m for m in own if group(m) == name] for own in (old, new))):
                kind = (b or a).kind
                if not (a and b) and (
                    kind in _PAIRED or self._is_respelt(a or b, int(not a), edit, unsaid)
                ):
                    continue
                if a and b and a.value and b.value and kind == a.kind == "number":
                    is_unit = a.value.value == b.value.value and a.value.unit and b.value.unit
                    # A sum in another currency is another sum.
                    kind = "unit" if is_unit and not b.value.unit.isupper() else kind
                # "written → oral" says more than that "written" was removed.
                is_swap = not (a and b) and len(edit.old.split()) == len(edit.new.split()) == 1
                yield kind, _note(edit.old, edit.new) if is_swap else self._note_on(a, b)

    def _is_respelt(self, mention: Mention, side: int, edit: Edit, unsaid: Unsaid) -> bool:
        """Whether it lacks a partner only because other words say the same."""
        if not (edit.old and edit.new) or mention.kind == "negation":
            return False
        phrase = self._pair[side].shown.text[mention.start : mention.stop]
        return (
            mention.meaning == "if"  # "where", or a verb put first
            or (mention.meaning == "must" and unsaid.is_empty)  # "pays" for "shall pay"
            or self._wording.are_alike(phrase, edit.old if side else edit.new)
        )

    def _unsaid(
        self, edits: Sequence[Edit], found: Sequence[list[Mention]], spans: Sequence[Span]
    ) -> list[Unsaid]:
        keys, ranges, known = [], [], []
        for side, tokens in enumerate(self._pair):
            first, last = tokens.at(spans[side]).tolist()

            def held(span: Span, tokens: Tokens = tokens, first: int = first) -> range:
                return range(*(tokens.at(span) - first).tolist())

            keys.append(tokens.keys[first:last])
            ranges.append([held(_span(edit, side)) for edit in edits])
            # What the other mentions say has been compared already.
            known.append({k for m in found[side] if m.kind not in _PAIRED for k in held(m[:2])})
        return self._wording.unsaid(keys, ranges, known)

    def _by_words(self, edit: Edit, unsaid: Unsaid) -> str:
        """The alert for an edit that no phrase or form speaks for."""
        version = self._versions[1]
        start, stop = version.tokens.at(_span(edit, 1)).tolist()
        keys, sentence = version.tokens.keys, bisect_right(version.bounds, start) - 1
        if stop == start + 1 and self._wording.is_other_actor(
            unsaid, keys[version.first_words[sentence] : start], keys[stop : stop + _REACH]
        ):
            return "party"
        alert = self._wording.alert(edit, unsaid)
        is_in_name = (edit.old or edit.new).istitle() and start and keys[start - 1].istitle()
        return "name" if alert == "scope" and is_in_name else alert

    def _note_on(self, *mentions: Mention | None) -> str:
        sides = zip(self._pair, mentions, strict=True)
        return _note(*(own.document.text[m.start : m.stop] if m else "" for own, m in sides))

    def _by_form(self, edit: Edit, found: Sequence[list[Mention]]) -> Iterator[tuple[str, str]]:
        """The alerts that need no list of words."""
        ranges = [range(*t.at(_span(edit, side)).tolist()) for side, t in enumerate(self._pair)]
        old, new = (
            [version.tokens.keys[k] for k in tokens if not version.is_counted[k]]
            for version, tokens in zip(self._versions, ranges, strict=True)
        )
        note = _note(edit.old, edit.new)
        if sum(key.endswith(STRUCK) for key in old) != sum(key.endswith(STRUCK) for key in new):
            words = excerpt((edit.new or edit.old).strip("~"), _NOTE_CHARS)
            yield "struck", f"“{words}” is {'now' if '~~' in edit.new else 'no longer'} struck out"
            return
        figures = list(map(self._stray_figures, (0, 1), ranges, found))
        if figures[0] != figures[1]:
            yield "number", _note(*map(" ".join, figures))
        elif len(old) == len(new) == 1 and all(map(_GROUPED.fullmatch, old + new)):
            yield "number", note  # "1,000" and "1.000" are the same only to some readers
        if is_negated(old, new):
            yield "negation", note
        elif self._wording.are_opposite(old, new):
            yield "opposite", note
        if len(old) == len(new) == 1 and (counted := self._counted(edit, found)):
            yield "unit", _note(f"{counted} {edit.old}", f"{counted} {edit.new}")
        elif kind := self._kind_of_name(old, new, ranges[1].start):
            yield kind, note

    def _stray_figures(self, side: int, tokens: range, found: list[Mention]) -> list[str]:
        """Figures and signs that are part of no value, such as a version's number."""
        own, is_counted = self._pair[side], self._versions[side].is_counted
        return [
            key
            for k in tokens
            if ((key := own.keys[k]) in (MINUS, "%") or any(map(str.isnumeric, key)))
            and not is_counted[k]
            and not any(m.start <= own.starts[k] < m.stop for m in found)
        ]

    def _counted(self, edit: Edit, found: Sequence[list[Mention]]) -> str:
        """The figure or the "per" before an edit of what it counts, as from users to devices."""
        if edit.old.lower()[:4] == edit.new.lower()[:4]:
            return ""
        for mention in found[1]:
            if mention.value and mention.value.counts and mention.stop + 1 == edit.new_start:
                return mention.value.text
        tokens = self._pair[1]
        before = tokens.keys[max(tokens.at([edit.new_start])[0] - 1, 0)]
        return before if before in self._lists.per else ""

    @cached_property
    def _actors(self) -> set[str]:
        """The words that stand before a modal verb somewhere."""
        is_modal = self._lists.modals.__contains__
        return {v.tokens.keys[k - 1] for v in self._versions for k in v.find(is_modal) if k}

    def _kind_of_name(self, old: list[str], new: list[str], token: int) -> str:
        """Whether one name took another's place, and whether those are parties."""
        old, new = (
            [key.removesuffix("'s") for key in keys if key[0].isalpha()] for keys in (old, new)
        )
        if not (old and new) or max(len(old), len(new)) > _LONGEST_NAME:
            return ""
        a, b = old[-1], new[-1]
        roles = [self._lists.parties.get(name.lower()) for name in (a, b)]
        if not (a[0].isupper() and b[0].isupper()) or a.lower() == b.lower() or all(roles):
            return ""
        if self._wording.are_alike(" ".join(old), " ".join(new)):
            return ""
        tokens = self._pair[1]
        around = tokens.keys[max(token - 3, 0) : token + len(new) + 3]
        if self._lists.capitalises_nouns or not any(map(str.islower, around)):
            return ""
        is_first = not token or self._versions[1].is_numbering[token - 1]
        opens_sentence = len(new) == 1 and (is_first or not tokens.keys[token - 1][-1].isalnum())
        is_common = not self._lists.stop_words.isdisjoint([a.lower(), b.lower()])
        if {a, b} & self._actors and not (opens_sentence and is_common):
            return "party"
        return "" if opens_sentence else "name"
