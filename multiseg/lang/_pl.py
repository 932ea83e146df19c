"""Polish."""

from multiseg.lang._language import Language, words

LANGUAGE = Language(
    stop_words=words("""
        ja ty on ona ono my wy oni one się go mu jej jego ich im nas mnie ten ta to te tego tej
        tym tych który która które którzy których co kto gdzie kiedy jak jest są był była było
        były być będzie ma mają może we ze na do od po za przez dla przy przed nad pod bez między
        oraz lub albo ale że bo czy gdy jeśli aby niż nie tak też także również tylko już jeszcze
        bardzo więc tu tam jednak jako wszystko
    """),
    negations=words("nie nigdy żaden żadna żadne nic nikt ani bez"),
)
