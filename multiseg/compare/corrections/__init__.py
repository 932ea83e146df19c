"""The user's decisions on a comparison, from their file to constraints on the sampler."""

from multiseg.compare.corrections._decisions import Decisions as Decisions
from multiseg.compare.corrections._file import (
    Correction as Correction,
    CorrectionsLike as CorrectionsLike,
    read_corrections as read_corrections,
)
