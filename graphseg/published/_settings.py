"""The parameters that shape a graph."""

from dataclasses import dataclass

from multiseg.common import check_choice, check_number


@dataclass(frozen=True, kw_only=True)
class GraphSettings:
    """`GraphSegmenter` documents each field."""

    extension: int | None = None
    interval_pmi: float = 2.5
    pronouns: bool = True
    hard_stops: str | None = "cues"
    merge_words: int = 150
    combine: str = "product"
    strength_norm: str = "norms"
    min_strength: float = 0.5
    max_edges: int | None = None
    min_gap_strength: float = 0.0
    betweenness_share: float = 0.0
    score_norm: str = "max"

    def __post_init__(self) -> None:
        check_number("extension", self.extension, integer=True, at_least=0, optional=True)
        check_number("interval_pmi", self.interval_pmi, above=0)
        check_choice("pronouns", self.pronouns, (True, False))
        check_choice("hard_stops", self.hard_stops, (None, "cues", "c99", "both"))
        check_number("merge_words", self.merge_words, integer=True, at_least=0)
        check_choice("combine", self.combine, ("product", "min"))
        check_choice("strength_norm", self.strength_norm, ("norms", "pairs"))
        check_number("min_strength", self.min_strength, at_least=0, at_most=1)
        check_number("max_edges", self.max_edges, integer=True, at_least=1, optional=True)
        check_number("min_gap_strength", self.min_gap_strength, at_least=0)
        check_number("betweenness_share", self.betweenness_share, at_least=0, at_most=1)
        check_choice("score_norm", self.score_norm, ("max", "min", "total"))
