"""Which terms English pronouns refer to: Kennedy and Boguraev's salience, from word order alone."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from graphseg._core import resolve_pronouns
from graphseg.published._mentions import Mentions
from multiseg.text import Terms

_PERSON, _THING, _PLURAL = 1, 2, 4
_PRONOUNS = {
    _PERSON: {"he", "him", "his", "himself", "she", "her", "hers", "herself"},
    _THING: {"it", "its", "itself"},
    _PLURAL: {"they", "them", "their", "theirs", "themselves"},
}
_PLURALS_WITHOUT_S = {"people", "men", "women", "children", "police", "mice", "feet", "teeth"}
_PREPOSITIONS = {"of", "in", "on", "at", "to", "for", "with", "by", "from", "about", "into"}
_ARTICLES = {"a", "an", "the"}
# "It seems" and "it is likely" refer to nothing.
_IMPERSONAL = {"seems", "appears", "likely", "possible", "important", "necessary", "clear", "turns"}

# What a mention adds to its term's salience: for being recent, for its role, and for its place.
_RECENT = 100
_SUBJECT, _POSSESSIVE, _OBJECT, _OBLIQUE = 80, 65, 50, 30
_NOT_EMBEDDED = 80
_REACH_UNITS = 2
_MAX_CANDIDATES = 100


def _is_among(terms: Terms, words: Collection[str], shift: int = 0) -> NDArray[np.bool_]:
    """Whether the token `shift` places after each token, 2 at most, is one of the words."""
    found = np.fromiter(map(words.__contains__, terms.words), bool, len(terms.words))
    return np.pad(found[terms.word_ids], 2)[2 + shift :][: len(terms.word_ids)]


def _noun_agreement(terms: Terms, tokens: NDArray[np.int64]) -> NDArray[np.uint8]:
    """Number comes from the ending. A capital suggests a name, which may be a person's."""
    plurals = {w for w in terms.words if w[-1] == "s" and not w.endswith(("ss", "us", "is"))}
    is_plural = _is_among(terms, plurals | _PLURALS_WITHOUT_S)[tokens]
    is_name = np.array([terms.text[at].isupper() for at in terms.starts[tokens].tolist()], bool)
    may_be_person = is_name if is_name.any() else ~is_plural
    return (np.where(is_plural, _PLURAL, _THING) | _PERSON * may_be_person).astype(np.uint8)


def _salience(
    terms: Terms, tokens: NDArray[np.int64], units: NDArray[np.int32], opens: NDArray[np.int64]
) -> NDArray[np.float64]:
    """The weight of each phrase, which runs from `opens` to `tokens`."""
    after_article = _is_among(terms, _ARTICLES, -1) & _is_among(terms, _PREPOSITIONS, -2)
    is_oblique = (_is_among(terms, _PREPOSITIONS, -1) | after_article)[opens]
    is_possessive = (_is_among(terms, {"s"}, 1) | _is_among(terms, {"his", "her", "its", "their"}))[
        tokens
    ]
    # The subject is taken to be the unit's first phrase that is neither of those.
    free = np.flatnonzero(~is_oblique & ~is_possessive)
    is_subject = np.zeros(len(tokens), dtype=bool)
    is_subject[free[np.diff(units[free], prepend=-1) > 0]] = True
    role = np.select(
        [is_possessive, is_oblique, is_subject], [_POSSESSIVE, _OBLIQUE, _SUBJECT], _OBJECT
    )
    return (_RECENT + role + _NOT_EMBEDDED * (~is_oblique & ~is_possessive)).astype(np.float64)


def find_referents(mentions: Mentions) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The unit of each pronoun that has an antecedent, in order, and the antecedent's term."""
    terms = mentions.source
    agreement = np.zeros(len(terms.word_ids), dtype=np.uint8)
    for kind, words in _PRONOUNS.items():
        agreement[_is_among(terms, words)] = kind
    is_impersonal = _is_among(terms, _IMPERSONAL, 1) | _is_among(terms, _IMPERSONAL, 2)
    agreement[is_impersonal & (agreement == _THING)] = 0
    unit_numbers = np.full(terms.n_units, -1, dtype=np.int32)
    unit_numbers[mentions.kept_units] = np.arange(mentions.n_units)
    token_units = unit_numbers[terms.token_units()]

    # A run of nouns without punctuation is one phrase, and its last noun is its head.
    nouns = mentions.tokens[mentions.is_noun & (mentions.lengths == 1)]
    breaks = np.diff(nouns + token_units[nouns], prepend=-2, append=-2) != 1
    breaks[1:-1] |= terms.starts[nouns[1:]] - terms.stops[nouns[:-1]] > 1
    heads = nouns[breaks[1:]]
    agreement[heads] = _noun_agreement(terms, heads)
    opens = np.arange(len(agreement))
    opens[heads] = nouns[breaks[:-1]]

    tokens = np.flatnonzero((agreement > 0) & (token_units >= 0))
    units, own_terms = token_units[tokens], terms.term_ids[tokens]
    weights = _salience(terms, tokens, units, opens[tokens])
    resolved = resolve_pronouns(
        own_terms, units, agreement[tokens], weights, mentions.n_terms, _REACH_UNITS,
        _MAX_CANDIDATES,
    )  # fmt: skip
    return units[resolved != own_terms], resolved[resolved != own_terms]
