"""The little grammar that titles need: kinds of function word, and the company a word keeps."""

import numpy as np
from numpy.typing import NDArray

from multiseg.titles._wording import BREAK, TIGHT, Wording

N_KINDS = 9
PAUSE, CONTENT, ARTICLE, OF, PREPOSITION, AND, BEFORE_VERB, AUXILIARY, OTHER = range(N_KINDS)
# The kinds of a word's two neighbours, and whether it has a capital inside a sentence.
N_CONTEXTS = 2 * N_KINDS + 1

# By language: articles; "of"; prepositions; "and"; what comes before a verb; auxiliaries.
_FUNCTION_WORDS = {
    "en": """the a an its their his our your my | of | in for on with between from at | and vs
        versus | to i we you they he she it who can could will would should may might must ll not
        t | is are was were be been being has have had re ve m very""",
    "de": """der die das dem den ein eine einer einem | des von | in im für mit auf bei zur zum
        zwischen | und | ich wir sie er es man zu nicht | ist sind war wird werden hat haben""",
    "es": """el la los las un una su sus | de del | en para con por entre sobre | y e | se que no
        nos | es son era fue está están ha han muy""",
    "fr": """le la les l un une son sa ses | de du des d | en dans pour avec sur entre à au aux | et
        | je nous vous il elle ils on se qui ne | est sont était a ont été très""",
    "it": """il lo la i gli le l un una | di del della dei delle dell degli | in nel nella per con
        su tra | e | si che non ci | è sono era ha hanno molto""",
    "nl": """de het een | van | in voor met op tussen over | en | ik we je hij ze te niet | is zijn
        was wordt worden heeft""",
    "pt": """o a os as um uma seu sua | de do da dos das | em no na nos nas para com por entre sobre
        | e | se que não | é são era foi está tem muito""",
    "pl": "| | w na z do dla o | i oraz | się nie | jest są",
    "ru": "| | в на с для о по | и | мы вы я он не | был была были",
    "ja": "| の | | と | を | です ます します",
    "zh": "这个 一个 这些 一些 | 的 | | 和 与 及 | 我 我们 你 会 要 去 来 能 可以 不 | 是 很",
}
_KIND_OF_WORD = {
    language: {
        word: kind for kind, words in enumerate(lists.split("|"), ARTICLE) for word in words.split()
    }
    for language, lists in _FUNCTION_WORDS.items()
}


def follows(wording: Wording, marks: str) -> NDArray[np.bool_]:
    """Which tokens are joined to the one before by one of these marks."""
    tight = np.flatnonzero(wording.joints == TIGHT)
    found = np.zeros(len(wording.joints), dtype=bool)
    text = wording.terms.text
    found[tight] = [text[start - 1] in marks for start in wording.terms.starts[tight].tolist()]
    return found


def kinds_of(wording: Wording) -> NDArray[np.int64]:
    """The kind of each token."""
    terms = wording.terms
    listed = _KIND_OF_WORD.get(terms.language, {})
    kinds = np.array([listed.get(word, OTHER) for word in terms.words], int)[terms.word_ids]
    # The "in" of "built-in" and the "C" of "vitamin C" have no term, but belong to their phrase.
    in_compound = (wording.joints == TIGHT) & ~follows(wording, "'’")
    in_compound[:-1] |= in_compound[1:]
    is_digit = np.array([word.isdigit() for word in terms.words], bool)[terms.word_ids]
    is_letter = (terms.stops - terms.starts == 1) & wording.is_capital & (wording.joints != BREAK)
    kinds[(kinds == OTHER) & ((terms.term_ids >= 0) | is_digit | is_letter) | in_compound] = CONTENT
    kinds[wording.is_barred] = OTHER
    return kinds


def neighbours(
    wording: Wording, kinds: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The kinds before and after each token."""
    is_apart = wording.joints == BREAK
    before = np.where(is_apart, PAUSE, np.roll(kinds, 1))
    return before, np.roll(np.where(is_apart, PAUSE, kinds), -1)


def context_counts(wording: Wording, kinds: NDArray[np.int64]) -> NDArray[np.float32]:
    """How often each distinct word stands in each context, which tells nouns from verbs."""
    before, after = neighbours(wording, kinds)
    rows = wording.terms.word_ids.astype(np.int64) * N_CONTEXTS
    is_name = wording.is_capital & (before != PAUSE)
    cells = np.concatenate([rows + before, rows + N_KINDS + after, rows[is_name] + 2 * N_KINDS])
    counts = np.bincount(cells, minlength=len(wording.terms.words) * N_CONTEXTS)
    return counts.reshape(-1, N_CONTEXTS).astype(np.float32)
