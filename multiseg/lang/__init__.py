"""All that is known of a language: its codes, how to detect it, and its word lists."""

from multiseg.lang._codes import (
    LANGUAGE_NAMES as LANGUAGE_NAMES,
    language_code as language_code,
)
from multiseg.lang._counting import (
    counted_in_words as counted_in_words,
    ordinal_in_figures as ordinal_in_figures,
)
from multiseg.lang._detect import (
    detect_language as detect_language,
    detect_languages as detect_languages,
)
from multiseg.lang._labels import (
    CONTENTS_TITLES as CONTENTS_TITLES,
    NOTICES as NOTICES,
    PAGES as PAGES,
    opens_caption as opens_caption,
)
from multiseg.lang._language import Language as Language, language_of as language_of
from multiseg.lang._roles import OFFERS as OFFERS, ROLES as ROLES
from multiseg.lang._symbols import (
    CURRENCY_SIGNS as CURRENCY_SIGNS,
    MONEY_SCALES as MONEY_SCALES,
    PERIOD_BASES as PERIOD_BASES,
    REFERENCE_SIGNS as REFERENCE_SIGNS,
    UNIT_SIGNS as UNIT_SIGNS,
    UNITS as UNITS,
)
from multiseg.lang._titles import (
    ADJECTIVE_ENDINGS as ADJECTIVE_ENDINGS,
    BESIDE_A_NAME as BESIDE_A_NAME,
    CHATTER as CHATTER,
    FUNCTION_WORDS as FUNCTION_WORDS,
    HANGING_ENDINGS as HANGING_ENDINGS,
    INFLECTIONS as INFLECTIONS,
)
