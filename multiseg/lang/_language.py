"""What is known of a language. Each has a file of its own, named after its code."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec


@dataclass(frozen=True, eq=False)
class Language:
    """A language's word lists. Any of them may be empty.

    Attributes
    ----------
    stop_words : frozenset of str
        Function words and speech fillers, which say nothing of a topic.
    particles : frozenset of str
        Where terms are pairs of characters, those that mark a pair as no word of its own.
    negations, false_negations : frozenset of str
        Words that deny, and phrases that hold one and deny nothing, as "not only".
    doubles_negations : bool
        Whether two negations close together are one, as in "ne ... pas".
    denials : frozenset of str
        Words that can stand for a negation, as "lack" and "refuse".
    denying_form : str
        A pattern for more of them. Its group, if it has one, is the word that is denied.
    hedges : frozenset of str
        Words that make the figure after them rough, as "about", or the last word of such a phrase.
    fates : mapping
        Words for what befell the people that a figure counts. Their vectors are too alike to tell
        "40 killed" from "40 injured".
    decimal_mark : str
    numbers, scales, ordinals : mapping
        Words and their values. A scale, such as "million", multiplies what is before it.
    articles : frozenset of str
        Words that mean 1 only before a scale or a unit.
    number_links : frozenset of str
        Words inside a number or a date, as in "hundred and ten" and "3rd of May".
    range_links : frozenset of str
        Words between two figures that share a unit, as in "10 to 20 days".
    ordinal_endings : frozenset of str
        What follows digits to make an ordinal.
    months, weekdays : mapping
        Names and their numbers, from 1. One listed with a capital needs it.
    units : mapping
        Spellings, and the name in `UNITS` or the currency code that each stands for.
    references : frozenset of str
        Words after which a number names something and counts nothing, as "clause".
    clauses : frozenset of str
        The references that name a clause of the body, and not a page or an annex.
    other_text, own_text : frozenset of str
        What follows a reference to another text's clause, as "of", unless it is as in "of this".
    modals, bounds, rates, parties : mapping
        Phrases that shape a duty, and what each means. Two with one meaning may stand for each
        other. The meaning "none" marks a phrase that only seems to hold one, as "the following".
    per : frozenset of str
        Words before the unit of a rate.
    weak_modals : frozenset of str
        The modals that as often tell what happens as what is owed, such as "can".
    figure_bounds : mapping
        Words that are bounds only before a figure, as "over".
    opposites : mapping
        Words and their meaning, which is the name of a contrast and then one of its sides.
    conditions : mapping
        Words that open a condition or an exception, and which of the two.
    terms, synonyms : tuple of frozenset of str
        Groups of words that say the same, in any inflection. A word may be in several. The terms
        name what is owed, how and on what event, so one for another changes a duty.
    fillers : frozenset of str
        Phrases that can come or go with no change of meaning, as "hereby" and "a period of".
    opposite_affixes : tuple of frozenset of str
        Groups of beginnings, as "over-", or endings, as "-less", that make opposites of one stem.
    capitalises_nouns : bool
        Whether a capital is no sign of a name.
    """

    stop_words: frozenset[str] = frozenset()
    particles: frozenset[str] = frozenset()
    negations: frozenset[str] = frozenset()
    false_negations: frozenset[str] = frozenset()
    doubles_negations: bool = False
    denials: frozenset[str] = frozenset()
    denying_form: str = ""
    hedges: frozenset[str] = frozenset()
    fates: Mapping[str, str] = field(default_factory=dict)
    decimal_mark: str = "."
    numbers: Mapping[str, str] = field(default_factory=dict)
    scales: Mapping[str, str] = field(default_factory=dict)
    ordinals: Mapping[str, str] = field(default_factory=dict)
    articles: frozenset[str] = frozenset()
    number_links: frozenset[str] = frozenset()
    range_links: frozenset[str] = frozenset()
    ordinal_endings: frozenset[str] = frozenset()
    months: Mapping[str, str] = field(default_factory=dict)
    weekdays: Mapping[str, str] = field(default_factory=dict)
    units: Mapping[str, str] = field(default_factory=dict)
    references: frozenset[str] = frozenset()
    clauses: frozenset[str] = frozenset()
    other_text: frozenset[str] = frozenset()
    own_text: frozenset[str] = frozenset()
    per: frozenset[str] = frozenset()
    weak_modals: frozenset[str] = frozenset()
    modals: Mapping[str, str] = field(default_factory=dict)
    bounds: Mapping[str, str] = field(default_factory=dict)
    rates: Mapping[str, str] = field(default_factory=dict)
    parties: Mapping[str, str] = field(default_factory=dict)
    figure_bounds: Mapping[str, str] = field(default_factory=dict)
    opposites: Mapping[str, str] = field(default_factory=dict)
    conditions: Mapping[str, str] = field(default_factory=dict)
    terms: tuple[frozenset[str], ...] = ()
    synonyms: tuple[frozenset[str], ...] = ()
    fillers: frozenset[str] = frozenset()
    opposite_affixes: tuple[frozenset[str], ...] = ()
    capitalises_nouns: bool = False


def words(listed: str) -> frozenset[str]:
    """Words apart by spaces. `_` is a space in a phrase, and `day/s` is "day" and "days".

    After a hyphen the stem is no word itself: `giorn-/o/i` is "giorno" and "giorni".
    """
    found = []
    for entry in listed.split():
        stem, *endings = entry.replace("_", " ").split("/")
        if endings and stem.endswith("-"):
            found += [stem[:-1] + ending for ending in endings]
        else:
            found += [stem + ending for ending in ("", *endings)]
    return frozenset(found)


def groups(listed: str) -> tuple[frozenset[str], ...]:
    """Sets of words, from `words; words`."""
    return tuple(map(words, listed.split(";")))


def meanings(listed: str) -> dict[str, str]:
    """Each word's meaning, from `meaning: words; meaning: words`."""
    entries = (entry.split(":", 1) for entry in listed.split(";"))
    return {word: name.strip() for name, spelt in entries for word in sorted(words(spelt))}


def counted(listed: str, start: int = 1, step: int = 1) -> dict[str, str]:
    """Each word's number, from `words, words`, counting from `start`."""
    return {
        word: str(start + k * step)
        for k, spelt in enumerate(listed.split(","))
        for word in sorted(words(spelt))
    }


from_zero = partial(counted, start=0)
tens = partial(counted, start=20, step=10)
hundreds = partial(counted, start=100, step=100)


@cache
def language_of(code: str) -> Language:
    """The lists of a language, loaded when first asked for. One without a file has none."""
    module = f"{__package__}._{code}"
    return import_module(module).LANGUAGE if len(code) == 2 and find_spec(module) else Language()
