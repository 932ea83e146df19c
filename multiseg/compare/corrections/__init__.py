"""The user's decisions on a comparison: read, found in the sources, and laid over the result."""

from multiseg.compare.corrections._file import (
    Correction as Correction,
    CorrectionsLike as CorrectionsLike,
    Quote as Quote,
    read_corrections as read_corrections,
)
from multiseg.compare.corrections._places import Finder as Finder
from multiseg.compare.corrections._rounds import corrected as corrected
