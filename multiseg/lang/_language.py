"""What is known of a language. Each has a file of its own, named after its code."""

from dataclasses import dataclass
from functools import cache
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
    negations, numbers, calendar : frozenset of str
    """

    stop_words: frozenset[str] = frozenset()
    particles: frozenset[str] = frozenset()
    negations: frozenset[str] = frozenset()
    numbers: frozenset[str] = frozenset()
    calendar: frozenset[str] = frozenset()


def words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


@cache
def language_of(code: str) -> Language:
    """The lists of a language, loaded when first asked for. One without a file has none."""
    module = f"{__package__}._{code}"
    return import_module(module).LANGUAGE if len(code) == 2 and find_spec(module) else Language()
