"""One analysis of a set of documents, and the one search for a text's closest sentences."""

from multiseg.index._analysed import AnalysedSet as AnalysedSet
from multiseg.index._matcher import Likeness as Likeness, Matcher as Matcher
from multiseg.index._sentences import (
    Floats as Floats,
    Integers as Integers,
    Sentences as Sentences,
    inverted as inverted,
    ranges as ranges,
)
