"""What all transcripts share: from timed cues to the units of one document."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from multiseg.io.files import limits, warn
from multiseg.io.readers._markup import by_voice, spoken
from multiseg.io.readers._record import Record
from multiseg.io.readers._repeats import highlight_repeats, without_rolling_repeats
from multiseg.results import clock, excerpt

_LINES_A_CUE = 4
# What whisper.cpp writes for a stretch with no sound.
_SILENCE = "[BLANK_AUDIO]"
# This many cues in a row, this far from the cues on both sides, have wrong times.
_MOST_STRAYS, _STRAY_SECONDS = 3, 30
# A list with at least this many cues, most of them one quick word, has a cue for each word.
_LEAST_WORD_CUES, _WORD_CHARS, _WORD_SECONDS = 12, 10, 0.9
_PAUSE_SECONDS, _PHRASE_WORDS = 1.5, 30
_SENTENCE_ENDS = tuple(".?!…。？！؟।")


class Cue(NamedTuple):
    """`markup` is the cue with its tags, if it has any."""

    start: float
    stop: float
    text: str
    speaker: str = ""
    markup: str = ""


def split_lines(text: str) -> list[str]:
    """The lines of a caption file, whatever ends them."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")
    limits.check_unit_count(text.count("\n") // _LINES_A_CUE)
    return text.split("\n")


def at_lines(numbers: list[int]) -> str:
    return f"line {numbers[0]}" + (f" and {len(numbers) - 1:,} more" if numbers[1:] else "")


def seconds(hours: str | None, minutes: str, whole: str, fraction: str | None) -> float:
    total = float(hours or 0) * 3600 + int(minutes) * 60 + float(f"{whole}.{fraction or 0}")
    return round(total, 3)


def cues_of_caption(start: float, stop: float, payload: str) -> Iterator[Cue]:
    """One cue for each voice in a caption, with its time shared out by length."""
    parts = [(name, part, spoken(part)) for name, part in by_voice(payload)]
    total, done = sum(len(text) for _, _, text in parts), 0
    for name, part, text in parts:
        first = round(start + (stop - start) * done / total, 3) if done else start
        done += len(text)
        last = round(start + (stop - start) * done / total, 3) if done < total else stop
        yield Cue(first, last, text, name, part if "<" in part or "{" in part else "")


def _n_strays(starts: list[float], first: int) -> int:
    """How many cues from `first` on lie far from their neighbours, which agree with each other."""
    before = starts[first - 1] if first else 0
    for count in range(1, min(_MOST_STRAYS, len(starts) - first) + 1):
        following = starts[first + count : first + count + 2] or [float("inf")]
        low, high = before - _STRAY_SECONDS, max(following) + _STRAY_SECONDS
        if before <= following[0] and not any(
            low <= start <= high for start in starts[first : first + count]
        ):
            # At either end of the file, only one neighbour vouches for the rest.
            return count if count == 1 or 0 < first < len(starts) - count else 0
    return 0


def _retimed(cues: list[Cue], name: str) -> list[Cue]:
    """Put a cue with a mistyped time between its neighbours, so that it spoils no chapter."""
    starts, strays = [cue.start for cue in cues], []
    if any(later < earlier - _STRAY_SECONDS for earlier, later in pairwise(starts)):
        for first in range(len(cues)):
            for index in range(first, last := first + _n_strays(starts, first)):
                strays.append((index, cues[index].start))
                after = starts[last] if last < len(cues) else cues[first - 1].stop
                starts[index] = min(cues[first - 1].stop, after) if first else after
                cues[index] = cues[index]._replace(start=starts[index], stop=after)
    end = max([*starts, *(cue.stop for cue in cues[-1:])], default=0)
    for index, (cue, following) in enumerate(pairwise(cues)):
        if cue.stop > end + _STRAY_SECONDS:
            strays.append((index, cue.stop))
            cues[index] = cue._replace(stop=max(cue.start, following.start))
    if strays:
        index, time = min(strays)
        more = f", and so did {len(strays) - 1:,} more" if strays[1:] else ""
        warn(
            name,
            f'cue {index + 1:,} at {clock(time)} ("{excerpt(cues[index].text, 40)}") is not in '
            f"order of time, so it took its time from the cues around it{more}",
        )
    if any(later < earlier for earlier, later in pairwise(starts)):
        warn(name, "its cues are not in order of time; they are kept in the file's order")
    return cues


def _without_highlights(cues: list[Cue]) -> list[Cue]:
    lines = [" ".join([cue.speaker, *cue.text.split()]).strip() for cue in cues]
    lengths = [cue.stop - cue.start for cue in cues]
    repeats = highlight_repeats(lines, [cue.markup for cue in cues], lengths)
    kept: list[Cue] = []
    for cue, is_repeat in zip(cues, repeats, strict=True):
        if is_repeat:
            kept[-1] = kept[-1]._replace(stop=max(cue.stop, kept[-1].stop))
        else:
            kept.append(cue)
    return kept


def _is_word_by_word(cues: list[Cue]) -> bool:
    return (
        len(cues) >= _LEAST_WORD_CUES
        and sum(" " not in cue.text.strip() for cue in cues) > 0.8 * len(cues)
        and np.median([len(cue.text) for cue in cues]) <= _WORD_CHARS
        and np.median([cue.stop - cue.start for cue in cues]) <= _WORD_SECONDS
    )


def _phrases(words: list[Cue]) -> Iterator[Cue]:
    """Join words until a sentence ends, the speaker changes or there is a pause."""
    # Whisper's pieces bring their own spaces, and one without is the rest of a word.
    has_spaces = 2 * sum(word.text[0] == " " for word in words) > len(words)
    text, first = "", 0
    for index, word in enumerate(words):
        is_attached = has_spaces or word.text[0] in ",.?!;:" or "\u3000" <= word.text[0] <= "\u9fff"
        text += word.text if is_attached else f" {word.text}"
        after = words[index + 1] if index + 1 < len(words) else None
        if (
            after is None
            or after.speaker != word.speaker
            or text.rstrip().endswith(_SENTENCE_ENDS)
            or after.start - word.stop > _PAUSE_SECONDS
            or index - first >= _PHRASE_WORDS * (1 if after.text[0] == " " or not has_spaces else 2)
        ):
            yield Cue(words[first].start, max(words[first].start, word.stop), text, word.speaker)
            text, first = "", index + 1


def record_of_cues(cues: Iterable[Cue], name: str) -> Record:
    """One unit for each cue that says something new."""
    listed = []
    for cue in cues:
        if not (0 <= cue.start <= limits.MAX_SECONDS and abs(cue.stop) <= limits.MAX_SECONDS):
            raise ValueError(f"a cue's time is not between 0 and {limits.MAX_SECONDS:,} seconds")
        listed.append(cue if cue.stop >= cue.start else cue._replace(stop=cue.start))
        limits.check_unit_count(len(listed))
    listed = [cue for cue in _retimed(listed, name) if cue.text.strip() not in ("", _SILENCE)]
    listed = _without_highlights(listed)
    if _is_word_by_word(listed):
        listed = list(_phrases(listed))

    screens = [
        [" ".join(words) for line in cue.text.split("\n") if (words := line.split())]
        for cue in listed
    ]
    pauses = [0, *(cue.start - before.stop for before, cue in pairwise(listed))][: len(listed)]
    texts = without_rolling_repeats(screens, pauses)
    listed = [cue for cue, text in zip(listed, texts, strict=True) if text]
    speakers = [cue.speaker for cue in listed]
    times = [(cue.start, cue.stop) for cue in listed]
    return Record(
        name, list(filter(None, texts)), times, speakers=speakers if any(speakers) else None
    )
