"""What the wording of an English unit says about a change of topic before it or after it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product, repeat
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from graphseg.default._tokens import match_cues, opener_scores

# Where in a unit a phrase counts, in the order that `match_cues` knows.
OPENS, ALONE, EARLY, OPENING, CLOSING = range(5)
_FILLERS = """
    and so but well um uh okay ok alright all right now yeah oh
""".split()  # noqa: SIM905

# Commas part phrases, and bars part the choices for one word. Apostrophes split words.
_SHIFTS = """
    move|moving on|along, moving to, turn|turning now to, turning to, brings us|me to,
    switch|switching|shift|shifting gears, next up, up next, coming up, in other news, welcome back,
    last but not least, now for|to|onto, on to the next, when we come back,
    next|final|last|second|third|fourth|fifth
        question|questions|topic|item|thing|step|section|part|story|point|tip|subject,
    another topic|thing|example|issue|area|subject
"""
_PLANS = """
    we ll|will, we re going|gonna, i m going|gonna, we are going, i|we want to, i|we wanna,
    i d like, i would like
"""
_TOPICS = """
    talk|talking about, talk a little|bit, talk briefly|now, look at, discuss, consider,
    start|begin with|by|off, questions on|about|from|around|now
"""
# The gap before a unit.
OPENERS = {
    "refers back": (OPENS, "he|she|it|they|his|her|its|their|this|these|that|those|such|both"),
    "pronoun": (EARLY, "he|she|they|him|them|it|his|her|its|their|this|these|those|such"),
    "goes on": (
        OPENS,
        """however|also|because|then|thus|therefore|hence|or|instead|furthermore|moreover,
        likewise|yet|still|which|otherwise|indeed|consequently|nevertheless|conversely|additionally,
        but|similarly,
        for example|instance, in fact|addition|contrast, as a result, in other words, i mean""",
    ),
    "adds": (EARLY, "also|however|therefore|thus|then|too|instead|example"),
    "so": (OPENS, "so"),
    "okay": (OPENS, "okay|ok|alright, all right"),
    "now": (EARLY, "now|today|tonight"),
    "next": (
        OPENS,
        """next|finally|meanwhile|anyway|anyways|lastly|elsewhere|secondly|thirdly, speaking of,
        number|step|tip|part|chapter one|two|three|four|five|six|seven|eight|nine|ten,
        number|step|tip|part|chapter 1|2|3|4|5|6|7|8|9|10""",
    ),
    "invites": (EARLY, "let s|me|us, lets"),
    "plans": (EARLY, _PLANS),
    "shifts": (OPENING, _SHIFTS),
    "names a topic": (OPENING, _TOPICS),
    "thanks": (OPENS, "thank|thanks"),
    "defines": (EARLY, "is|are a|an|defined, refers to"),
}
# The gap after a unit.
CLOSERS = {
    "thanked": (CLOSING, "thank|thanks"),
    "paused": (ALONE, "okay|ok|alright|right|good|great|cool"),
    "summed up": (OPENS, "that s, that was|concludes, there you go|have"),
    "signed off": (
        CLOSING,
        """any questions, make|makes sense, be right back, stay tuned, after the break,
        for joining|watching|listening, back to you""",
    ),
    "announced": (CLOSING, _SHIFTS),
}
CUES = OPENERS | CLOSERS | {"speech": (OPENING, "i|we|you")}

# The places in a sentence that openers.tsv has a column for: the first word, the second, ...
ZONES = np.repeat(np.arange(4), [1, 1, 4, 24])
OPENERS_PATH = Path(__file__).with_name("openers.tsv")


@dataclass(frozen=True)
class _Tables:
    """Row 0 of `symbols` and `odds` is for every word that `rows` lacks."""

    rows: dict[str, int]
    symbols: NDArray[np.int32]
    odds: NDArray[np.float64]
    steps: NDArray[np.int16]
    accepts: NDArray[np.uint32]


@cache
def _tables() -> _Tables:
    symbols = {word: symbol for symbol, word in enumerate(_FILLERS, 1)}
    steps: dict[tuple[int, int], int] = {}
    endings = []
    for bit, (place, phrases) in enumerate(CUES.values()):
        for phrase in phrases.split(","):
            for words in product(*(choices.split("|") for choices in phrase.split())):
                state = 0
                for word in words:
                    symbol = symbols.setdefault(word, len(symbols) + 1)
                    state = steps.setdefault((state, symbol), len(steps) + 1)
                endings.append((state, place, bit))
    trie = np.zeros((len(steps) + 1, len(symbols) + 1), dtype=np.int16)
    for step, state in steps.items():
        trie[step] = state
    accepts = np.zeros((len(trie), 5), dtype=np.uint32)
    for state, place, bit in endings:
        accepts[state, place] |= 1 << bit

    lines = OPENERS_PATH.read_text(encoding="utf-8").splitlines()
    odds = {word: values for word, *values in (row.split() for row in lines if row[0] != "#")}
    known = ["", *(odds | symbols)]
    return _Tables(
        {word: row for row, word in enumerate(known)},
        np.array([symbols.get(word, 0) for word in known], dtype=np.int32),
        np.array([odds.get(word, ["0"] * 4) for word in known], dtype=np.float64),
        trie,
        accepts,
    )


def cue_rows(words: Sequence[str]) -> NDArray[np.int32]:
    """Each lower-case word's row in the tables, or 0."""
    return np.fromiter(map(_tables().rows.get, words, repeat(0)), np.int32, len(words))


def find_cues(
    word_ids: NDArray[np.int32], unit_starts: NDArray[np.int64], rows: NDArray[np.int32]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Whether each unit holds each of `CUES`, and its log odds of opening a paragraph."""
    tables, tokens = _tables(), (word_ids, unit_starts)
    bits = match_cues(*tokens, tables.symbols[rows], len(_FILLERS), tables.steps, tables.accepts)
    found = (bits >> np.arange(len(CUES), dtype=np.uint32)[:, None] & 1).astype(np.float64)
    return found, opener_scores(*tokens, rows, tables.odds, ZONES)
