"""Gather the changes that follow from something else, each kind under one line."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from multiseg.common import one_line
from multiseg.compare.changes._listing import Alignment
from multiseg.compare.changes._version import Version
from multiseg.results import Change, Edit, counted

# The same words replaced so often are one decision. With an alert it takes more, since three
# deadlines that each go from 30 to 60 days are still three things to check.
_LEAST_REPLACEMENTS, _LEAST_WITH_ALERT = 3, 10
# A replacement was made throughout if it took this share of the old words' places.
_THROUGHOUT = 0.8
# A line that stands for fewer changes saves nothing.
_LEAST_RENUMBERED, _LEAST_STALE = 2, 3
# In characters. A longer edit is a rewording, and its line could not show it whole.
_LONGEST_REPLACEMENT = 80
# How much a fold needs a look.
_WEIGHTS, _REPLACEMENT_WEIGHT = {"number": 0, "reference": 1, "stale": 3}, 2
CONTENTS = "The table of contents"

Words = tuple[str, ...]
# What an edit follows from: a word for the kind, or the old and new words of a replacement.
Cause = str | tuple[Words, Words]


def _plain_key(key: str) -> str:
    return key.casefold().removesuffix("'s")


def _plain(keys: Sequence[str]) -> Words:
    return tuple(map(_plain_key, keys))


class _Replacements:
    """The edits that make one replacement throughout."""

    def __init__(self, pair: Sequence[Version], edits: Sequence[Edit]) -> None:
        self._old, self._pair = pair[0], [version.tokens for version in pair]
        self.lines: dict[Cause, str] = {}
        self.causes: dict[Edit, Cause] = {}
        self.renamed: set[Cause] = set()
        alike = defaultdict(list)
        for edit in edits:
            words = self._keys(edit)
            if all(words) and max(len(" ".join(own)) for own in words) <= _LONGEST_REPLACEMENT:
                alike[_plain(words[0]), _plain(words[1])].append(edit)
        common = {words: own for words, own in alike.items() if len(own) >= _LEAST_REPLACEMENTS}
        counts = self._counts({words for both in common for words in both}) if common else Counter()
        for (old, new), own in common.items():
            # Two parties that change places are no new name.
            is_new_name = counts[new] < (1 - _THROUGHOUT) * len(own)
            alerts = {alert for edit in own for alert in edit.alerts}
            alerts -= {"party", "name"} if is_new_name else set()
            n_left = counts[old] - len(own)
            if len(own) >= max(_THROUGHOUT * counts[old], _LEAST_WITH_ALERT * bool(alerts)):
                written = Counter(map(self._written, own)).most_common(1)[0][0]
                line = f"{written}, {len(own):,} times"
                self.lines[old, new] = line + f"; {n_left:,} left as before" * (n_left > 0)
                self.causes.update(dict.fromkeys(own, (old, new)))
                self.renamed.update([] if alerts else [(old, new)])

    def _ranges(self, edit: Edit) -> list[range]:
        """Words that were only put in or taken out are known by the name that they stand beside."""
        sides = (edit.old_start, edit.old), (edit.new_start, edit.new)
        old, new = (
            range(*tokens.at([start, start + len(words)]).tolist())
            for tokens, (start, words) in zip(self._pair, sides, strict=True)
        )
        if old and new:
            return [old, new]
        before = old.start > 0 < new.start and self._pair[0].keys[old.start - 1][0].isupper()
        return [range(r.start - before, r.stop + (not before)) for r in (old, new)]

    def _keys(self, edit: Edit) -> list[list[str]]:
        return [
            t.keys[r.start : r.stop] for t, r in zip(self._pair, self._ranges(edit), strict=True)
        ]

    def _written(self, edit: Edit) -> str:
        old, new = (
            t.document.text[t.starts[r.start] : t.stops[min(r.stop, len(t)) - 1]]
            for t, r in zip(self._pair, self._ranges(edit), strict=True)
        )
        return f"“{one_line(old)}” → “{one_line(new)}”"

    def _counts(self, phrases: set[Words]) -> Counter[Words]:
        """How often the old version has each."""
        keys, lengths = self._pair[0].keys, defaultdict(set)
        for phrase in phrases:
            lengths[phrase[0]].add(len(phrase))
        return Counter(
            _plain(keys[token : token + length])
            for token in self._old.find(lambda key: _plain_key(key) in lengths)
            for length in lengths[_plain_key(keys[token])]
        )


def _is_in_contents(change: Change, alignment: Alignment) -> bool:
    return all(
        passage is None or contents.holds(passage.start_char, passage.stop_char)
        for passage, contents in zip((change.old, change.new), alignment.contents, strict=True)
    )


def _repeated_headers(changes: Sequence[Change], alignment: Alignment) -> Iterator[int]:
    """A table's header that came or went once more, or that changed again in the same way."""
    repeats: list[set[int]] = []
    for version in alignment.pair:
        text, rows = version.tokens.document.text, version.tokens.shown.rows
        repeats.append({
            row.start
            for above, row in pairwise(rows)
            if tuple(" ".join(text[a:b].split()) for a, b in row.cells) == above.columns
        })  # fmt: skip
    seen = set()
    for index, change in enumerate(changes):
        sides = [(p, own) for p, own in zip((change.old, change.new), repeats, strict=True) if p]
        if change.columns and all(p.start_char in own and "\n" not in p.text for p, own in sides):
            wording = tuple(one_line(passage.text) for passage, _ in sides)
            if not change.words or wording in seen:
                yield index
        if change.columns and change.words:
            seen.add(tuple(one_line(passage.text) for passage, _ in sides))


def _weight(cause: Cause) -> int:
    """Of a passage's causes, the one that most needs a look names its fold."""
    return _WEIGHTS[cause] if isinstance(cause, str) else _REPLACEMENT_WEIGHT


def _named_folds(causes: Mapping[int, Sequence[Cause]]) -> dict[int, Cause]:
    """A fold for each passage, so that every cause that needs a look has a line or is listed."""
    folds: dict[int, Cause] = {}
    shown: set[Cause] = set()
    for index, own in causes.items():
        unshown = [c for c in own if _weight(c) >= _REPLACEMENT_WEIGHT and c not in shown]
        folds[index] = max(unshown or own, key=_weight)
        shown.add(folds[index])
    for index, own in causes.items():
        if any(_weight(c) >= _REPLACEMENT_WEIGHT and c not in shown for c in own):
            del folds[index]
            shown.update(own)
    return folds


def folded(changes: Sequence[Change], alignment: Alignment) -> list[Change]:
    """The same changes, with a `fold` on each that only follows from others."""
    renumbering = alignment.renumbering
    folds: dict[int, Cause] = dict.fromkeys(_repeated_headers(changes, alignment), "header")
    folds |= {
        k: "contents" for k, change in enumerate(changes) if _is_in_contents(change, alignment)
    }
    edits = [
        e for k, change in enumerate(changes) if folds.get(k) != "contents" for e in change.words
    ]
    causes: dict[Edit, Cause] = {
        edit: "stale" if "reference" in edit.alerts else renumbering.cause(edit) for edit in edits
    }
    replacements = _Replacements(
        alignment.pair,
        [edit for edit in edits if not causes[edit] and edit.old != edit.new],
    )
    causes |= replacements.causes
    counts = Counter(causes.values())
    numbers = [edit for edit in edits if causes[edit] == "number"]
    lines = replacements.lines | {
        "contents": CONTENTS,
        "header": "A table's header, where it is repeated",
        "reference": f"{counted(counts['reference'], 'cross-reference')} updated to match",
    }
    if len(numbers) >= _LEAST_RENUMBERED:
        first, last = (renumbering.labels(numbers[k]) for k in (0, -1))
        lines["number"] = f"{len(numbers):,} clauses renumbered: {first}, …, {last}"
    if counts["stale"] >= _LEAST_STALE:
        lines["stale"] = f"{counts['stale']:,} cross-references did not follow their clauses"

    held = {index: [causes.get(e, "") for e in c.words] for index, c in enumerate(changes)}
    folds |= _named_folds({
        index: own
        for index, own in held.items()
        if index not in folds and own and not changes[index].moved and all(c in lines for c in own)
    })  # fmt: skip

    # A new name is one thing to check, so only the first passage of its fold keeps the alert.
    firsts = {cause: index for index, cause in reversed(folds.items())}
    result = []
    for index, change in enumerate(changes):
        words = tuple(
            edit._replace(alerts=(), notes=())
            if cause in replacements.renamed and firsts.get(cause, index) != index
            else edit
            for edit, cause in zip(change.words, held[index], strict=True)
        )
        fold = lines[folds[index]] if index in folds else ""
        result.append(replace(change, words=words, fold=fold, duty="" if fold else change.duty))
    return result
