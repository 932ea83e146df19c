"""Find who speaks in a transcript that writes `Name:` before each turn."""

import re
from collections import Counter
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# The long patterns are compiled on first use, which most texts never come to.
_CLOCK = r"[\[(]?+\d{1,2}+:\d\d(?::\d\d)?+(?:[.,]\d{1,3}+)?+[\])]?+"
_NAME = r"(?P<name>[^\W\d_][^\n\r:：()\[\]*]{0,49}+)"
# As in "Ann:", ">> ANN:", "**Ann Lee:**", "[00:05] Ann:", "Ann (host):" and "[SPEAKER_00]:".
_LABEL = (
    rf"(?P<label>(?:{_CLOCK}[ \t]*+(?:[-–] )?+)?+(?:>>|[-–])?+[ \t]*+\*{{0,2}}+\[?+{_NAME}"
    r"\]?+\*{0,2}+(?: ?+[(\[][^\n()\[\]]{1,80}+[)\]])?+\*{0,2}+"
    r"(?::\*{0,2}+(?!\S)|：))"
)
_AT_LINE_START = rf"\n[ \t]*+{_LABEL}"
_AT_SENTENCE_START = (
    r"(?:\n|[.?!] |[。？！]) *+(?P<label>"
    r"(?P<name>(?:(?:Dr|Mrs?|Ms|Prof)\. )?+[^\W\d_][\w '’-]{0,49}+)(?::(?!\S)|：))"
)
# Meeting recorders put a name and a time on a line of their own, with no colon.
_NAME_AND_CLOCK = (
    r"\n(?P<label>(?P<name>[^\W\d_][^\n\r:()\[\]]{0,49}?)"
    rf"(?:[ \t]{{2,9}}+|[ \t](?=[\[(])| [-–|] |\t){_CLOCK})[ \t\r]*+(?=\n)"
)
_HAS_CLOCK = re.compile(r":\d\d[\])]?+[ \t\r]*+\n")
_NAME_WORD = re.compile(r"[^\s,;!?\"“”=/<>{}|`，。、]+")
_MOST_NAME_WORDS, _MOST_CASELESS_LETTERS = 5, 12
_PARTICLES = frozenset("al bin da de del della der di dos du el la le of ten van von y".split())  # noqa: SIM905
# What documents put before a colon again and again.
_NOT_NAMES = frozenset(
    """
    abstract also and args arguments attention author background but cause caution chapter
    conclusion conclusions cons date default definition description error example examples exercise
    fig figure finally first here hint important ingredients input it keywords method methods nb
    note notes now okay output parameters part problem pros ps raises remark remember result results
    returns second section see so solution source sources status step subject summary symptoms
    syntax table then theorem third this tip title today todo total treatment type update usage
    version warning well
    achtung beispiel hinweis ejemplo nota exemple remarque exemplo esempio uwaga примечание пример
    注 注意 说明 例如 示例 例 참고
    """.split()  # noqa: SIM905
)
# Turns are at most this long on average, and the first comes within this share of the text.
_LONGEST_MEAN_TURN, _LATEST_FIRST_TURN = 5000, 0.5
_MANY_CHANGES, _SHORT_TURN, _EARLY_CHARS = 20, 600, 200
# A clock that starts later than this many seconds gives the time of day, as in a chat's log.
_LATEST_START = 300
# The usual pace of speech, for the last turn, whose end no label gives.
_CHARS_A_SECOND = 15


class Turn(NamedTuple):
    """The offsets of a turn's label, with its colon and any time, and the name in it."""

    start: int
    stop: int
    name: str


@lru_cache(maxsize=4096)
def _is_name(name: str) -> bool:
    words = name.split()
    if not 0 < len(words) <= _MOST_NAME_WORDS or words[0].lower() in _NOT_NAMES:
        return False
    if not all(map(_NAME_WORD.fullmatch, words)):
        return False
    if name.lower() == name.upper():  # a script without capitals
        return len(words) <= 3 and max(map(len, words)) <= _MOST_CASELESS_LETTERS
    if len(words) == 1 and name[-1].isdigit():  # as in "spk_0"
        return True
    return not words[0].islower() and all(not w.islower() or w in _PARTICLES for w in words)


def _labels(pattern: str, text: str) -> list[Turn]:
    return [
        Turn(match.start("label") - 1, match.end("label") - 1, name)
        for match in re.finditer(pattern, text)
        if _is_name(name := " ".join(match["name"].split()))
    ]


def _without_asides(turns: list[Turn]) -> list[Turn]:
    """Leave out "Remember:" and the like, where the regular speakers are written another way."""
    counts = Counter(turn.name for turn in turns)
    regulars = [name for name, count in counts.items() if count > 1]
    if not regulars or any(name.istitle() and " " not in name for name in regulars):
        return turns
    known = {word for name in regulars for word in name.split()}
    return [t for t in turns if " " in t.name or not t.name.istitle() or t.name in known]


def _are_headers(turns: list[Turn]) -> bool:
    """Whether labels come in clumps with long text between, and none answers another."""
    n_answers = sum(a.name == b.name for a, b in zip(turns, turns[2:], strict=False))
    lengths = sorted(b.start - a.start for a, b in pairwise(turns))
    is_clumped = sum(lengths) > 10 * len(lengths) * lengths[len(lengths) // 2]
    return is_clumped and 10 * n_answers < len(turns)


def _is_conversation(turns: list[Turn], text: str, is_timed: bool) -> bool:
    """Whether labels are speakers. A form has labels too, but each comes only once or twice."""
    counts = Counter(turn.name for turn in turns)
    if is_timed:
        # Captions hold nothing but speech, so less is asked of them.
        is_early = bool(turns) and turns[0].start <= _EARLY_CHARS
        return is_early or 1 < len(counts) < len(turns) or any(map(str.isupper, counts))
    if len(turns) < 3 or turns[0].start > _LATEST_FIRST_TURN * len(text):
        return False
    n_lines = sum(map(bool, map(str.strip, text.splitlines())))
    if len(counts) == 1:
        return 2 * len(turns) > n_lines
    # A manual repeats a label here and there. People take turns, all the way through.
    n_changes = sum(a.name != b.name for a, b in pairwise(turns))
    is_dense = 3 * len(turns) >= n_lines or n_changes >= _MANY_CHANGES
    n_by_regulars = sum(count for count in counts.values() if count > 1)
    return (
        (is_dense or len(text) <= _SHORT_TURN * n_changes)
        and 3 * n_by_regulars >= 2 * len(turns)
        and 3 * len(counts) <= 2 * len(turns)
        and len(text) <= _LONGEST_MEAN_TURN * len(turns)
        and turns[-1].start - turns[0].start >= 0.3 * len(text)
        and not _are_headers(turns)
    )


def find_turns(text: str, is_timed: bool = False) -> list[Turn]:
    """The speakers' labels, in order; none if the text is no transcript."""
    # Seeking a character is far quicker than counting it.
    n_colons = sum(text.count(colon) for colon in ":：" if colon in text)
    if n_colons < (1 if is_timed else max(3, len(text) / _LONGEST_MEAN_TURN)):
        return []
    lines = "\n" + (text if "\n" in text else text.replace("\r", "\n"))
    is_one_line = lines.count("\n") <= 2 and not is_timed
    turns = _labels(_AT_SENTENCE_START if is_one_line else _AT_LINE_START, lines)
    if not is_timed and len(_HAS_CLOCK.findall(lines)) > len(turns):
        turns = max(turns, _labels(_NAME_AND_CLOCK, lines), key=len)
    turns = _without_asides(turns)
    return turns if _is_conversation(turns, text, is_timed) else []


def speakers_of(turns: list[Turn], spans: NDArray[np.int64]) -> tuple[str, ...] | None:
    """Who speaks each unit. A turn lasts until the next label."""
    if not turns:
        return None
    names = ["", *(turn.name for turn in turns)]
    starts = np.array([turn.start for turn in turns])
    first, last = np.searchsorted(starts, spans.T)
    # A unit with labels of its own goes to the first of them.
    return tuple(map(names.__getitem__, (first + (last > first)).tolist()))


def times_of(turns: list[Turn], text: str, spans: NDArray[np.int64]) -> NDArray[np.float64] | None:
    """Each unit's times, where the labels have a recording's clock. A turn's time is shared out."""
    offsets, seconds = [], []
    for turn in turns:
        if clock := re.search(_CLOCK, text[turn.start : turn.stop]):
            parts = clock[0].strip("[]()").replace(",", ".").split(":")
            offsets.append(turn.start)
            seconds.append(sum(float(part) * 60**n for n, part in enumerate(reversed(parts))))
    if 2 * len(seconds) <= len(turns) or seconds != sorted(seconds) or seconds[0] > _LATEST_START:
        return None
    end = seconds[-1] + (len(text) - offsets[-1]) / _CHARS_A_SECOND
    starts = np.interp([*spans[:, 0], len(text)], [*offsets, len(text)], [*seconds, end]).round(3)
    return np.column_stack([starts[:-1], starts[1:]])
