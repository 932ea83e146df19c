"""What the other documents of a set say of each unit: its matches, and where they break off."""

from multiseg.sampler.matches._matches import (
    COPIES as COPIES,
    MATCH_FACTS as MATCH_FACTS,
    match_facts as match_facts,
)
