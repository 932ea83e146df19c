"""Exact decoding over spans of units. Nothing here is public.

A position is the gap before a unit, so a document of ``n`` units has positions ``0 .. n`` and the
span ``(i, j)`` holds units ``i:j``.
"""

__all__: list[str] = []
