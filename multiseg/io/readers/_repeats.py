"""Give each word once, in captions that show it in several cues."""

import re
from itertools import groupby, pairwise

_TAG = re.compile(r"<[^<>]*+>|\{[^{}]*+\}")
_MOST_PIECES_ON_SCREEN = 60
# No one says a line of several words again within this time.
_LONGEST_HIGHLIGHT_SECONDS = 0.8
# Rolling captions follow each other within a few frames.
_BLANK_SECONDS = 0.25
# Where most repeats come after a longer pause, they are sung or said again.
_LONG_PAUSE_SECONDS = 1.5


def highlight_repeats(lines: list[str], markups: list[str], seconds: list[float]) -> list[bool]:
    """Whether each cue only shows the line before it again, to highlight another word.

    `markups` holds each cue with its tags, or "" if it has none.
    """
    is_same = [False, *(before == after for before, after in pairwise(lines))][: len(lines)]
    is_repeat, seen = [], set[str]()
    last, n_moves = "", 0
    for same, markup in zip(is_same, markups, strict=True):
        # A highlight that comes round again means that the line was really said twice.
        is_repeat.append(same and markup not in seen)
        seen = seen if is_repeat[-1] else set()
        seen.update([markup] if markup else [])
        if markup:
            # A highlight has moved where the same tags stand around other words.
            n_moves += len(seen) > 1 and _TAG.findall(markup) == _TAG.findall(last)
            last = markup
    if n_moves:
        return is_repeat
    # A converter may have dropped the tags, which leaves the pace to go by.
    is_flash = [
        same and " " in line and length < _LONGEST_HIGHLIGHT_SECONDS
        for same, line, length in zip(is_same, lines, seconds, strict=True)
    ]
    return is_same if 2 * sum(is_flash) > len(lines) else [False] * len(lines)


def _repeated(pieces: list[str], text: str) -> list[str]:
    """The longest run of the last pieces on screen with which `text` begins."""
    for first in range(len(pieces)):
        if text.startswith(pieces[first]) and f"{text} ".startswith(" ".join(pieces[first:]) + " "):
            return pieces[first:]
    return []


def _last_characters(lines: list[str], count: int) -> list[str]:
    """The end of some lines, still in lines."""
    text = "\n".join(lines)
    return text[len(text) - count :].split("\n") if count else []


def without_rolling_repeats(screens: list[list[str]], pauses: list[float]) -> list[str]:
    """The text of each cue, less what it repeats from the one before in rolling captions.

    People repeat themselves too, so a repeat only goes where the cues around it roll as well,
    and the screen did not go blank. `pauses` has the seconds before each cue.
    """
    texts = [" ".join(lines) for lines in screens]
    fresh, pieces = [], list[str]()
    for lines, text in zip(screens, texts, strict=True):
        kept = _repeated(pieces, text)
        new = text[len(" ".join(kept)) :].lstrip()
        fresh.append(new)
        pieces = [*kept, *_last_characters(lines, len(new))][-_MOST_PIECES_ON_SCREEN:]

    rolls = [0 < len(new) < len(text) for new, text in zip(fresh, texts, strict=True)]
    n_by_line = sum(roll and len(lines) > 1 for roll, lines in zip(rolls, screens, strict=True))
    if 4 * n_by_line >= len(texts) > 0 and 2 * sum(rolls) >= min(len(texts) - 1, 4):
        return fresh
    n_late = sum(
        roll and pause > _LONG_PAUSE_SECONDS for roll, pause in zip(rolls, pauses, strict=True)
    )
    if 2 * sum(rolls) <= len(texts) or 2 * n_late > sum(rolls):
        rolls = [roll and pause < _BLANK_SECONDS for roll, pause in zip(rolls, pauses, strict=True)]
    for _, run in groupby(range(len(texts)), key=lambda index: fresh[index] != texts[index]):
        indices = list(run)
        if sum(rolls[index] for index in indices) >= 2:
            for index in indices:
                texts[index] = fresh[index]
    return texts
