"""Which terms go together, counted from text that has no labels."""

from multiseg.lexicon._lexicon import Lexicon
from multiseg.lexicon._meaning import WordPieces as WordPieces, word_pieces as word_pieces
from multiseg.lexicon._nouns import (
    Tagger as Tagger,
    check_tagger as check_tagger,
    tag_nouns as tag_nouns,
)
from multiseg.lexicon._pieces import piece_table as piece_table, sum_rows as sum_rows
from multiseg.lexicon._rarity import rarity as rarity, specificity as specificity
from multiseg.lexicon._resolve import (
    LexiconLike as LexiconLike,
    fit_lexicon as fit_lexicon,
    own_tables as own_tables,
    resolve_lexicon as resolve_lexicon,
)
from multiseg.lexicon._tables import PMI_STEP as PMI_STEP, Tables as Tables
from multiseg.lexicon._vectors import (
    Encoder as Encoder,
    check_encoder as check_encoder,
    encode as encode,
    normalized as normalized,
    sum_groups as sum_groups,
    sum_runs as sum_runs,
    unit_vectors as unit_vectors,
)

__all__ = ["Lexicon"]
