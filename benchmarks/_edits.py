"""Edit a text by a seeded script, so that the right list of changes is known."""

import random
import re
from typing import NamedTuple

KINDS = ("inserted", "deleted", "moved", "number")
_NUMBER = re.compile(r"(?<![\w.,])\d+(?![\w]|[.,]\d)")
# A sentence that only swaps with its neighbour could as well be said to have stayed.
_LEAST_MOVE = 4


class Made(NamedTuple):
    """One edit, with the offsets in each version of the sentence or number that it concerns."""

    kind: str
    old: tuple[int, int] | None
    new: tuple[int, int] | None


def _joined(rows):
    """Sentences in paragraphs, and the offsets of each by its key."""
    text, spans = "", {}
    for key, sentence, opens in rows:
        text += "" if not text else "\n\n" if opens else " "
        spans[key] = len(text), len(text) + len(sentence)
        text += sentence
    return text + "\n", spans


def edited(sentences, paragraph_starts, strangers, seed, n_each=2):
    """The old text, the new text and the edits. `strangers` are sentences to insert."""
    rng, openings = random.Random(seed), set(paragraph_starts)
    old = [(i, sentence, i in openings) for i, sentence in enumerate(sentences)]
    untouched = rng.sample(range(len(old)), len(old))
    numbered = [i for i in untouched if _NUMBER.search(sentences[i])][:n_each]
    untouched = [i for i in untouched if i not in numbered]
    deleted, moved = untouched[:n_each], untouched[n_each : 2 * n_each]
    rows = [(float(i), *row) for i, row in enumerate(old) if i not in {*deleted, *moved, *numbered}]
    figures = {}
    for i in numbered:
        found = _NUMBER.search(sentences[i])
        other = str(int(found[0]) + rng.randint(1, 9))
        figures[i] = found.start(), len(found[0]), len(other)
        sentence = sentences[i][: found.start()] + other + sentences[i][found.end() :]
        rows.append((float(i), i, sentence, i in openings))
    for i in moved:
        far = [j for j in range(len(old)) if abs(j - i) > _LEAST_MOVE + 2 * n_each]
        rows.append((rng.choice(far) + rng.random(), i, sentences[i], False))
    for k, sentence in enumerate(rng.sample(strangers, n_each), 1):
        rows.append((rng.uniform(0, len(old)), -k, sentence, False))
    (old_text, was), (new_text, now) = _joined(old), _joined([row[1:] for row in sorted(rows)])
    edits = [Made("inserted", None, now[-k]) for k in range(1, n_each + 1)]
    edits += [Made("deleted", was[i], None) for i in deleted]
    edits += [Made("moved", was[i], now[i]) for i in moved]
    for i, (start, n_old, n_new) in figures.items():
        a, b = was[i][0] + start, now[i][0] + start
        edits.append(Made("number", (a, a + n_old), (b, b + n_new)))
    return old_text, new_text, edits
