"""Which terms go together, counted from text that has no labels."""

from multiseg.lexicon._lexicon import Lexicon

__all__ = ["Lexicon"]
