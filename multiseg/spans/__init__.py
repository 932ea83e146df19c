"""Exact decoding over spans of units. Nothing here is public.

A position is the gap before a unit, so a document of ``n`` units has positions ``0 .. n`` and the
span ``(i, j)`` holds units ``i:j``.
"""

from multiseg.spans._decode import Posterior as Posterior
from multiseg.spans._lattice import WIDTH as WIDTH, Lattice as Lattice
from multiseg.spans._limits import (
    LengthFunction as LengthFunction,
    Limits as Limits,
    Plan as Plan,
    check_count_fits as check_count_fits,
)

__all__: list[str] = []
