"""The parameters that shape a graph, apart from the estimator that holds them."""

from dataclasses import dataclass, fields
from typing import Self

from multiseg.common import check_choice, check_number


@dataclass(frozen=True)
class GraphSettings:
    """`GraphSegmenter` documents each field."""

    extension: int | None
    interval_pmi: float
    pronouns: bool
    hard_stops: str | None
    merge_words: int
    combine: str
    strength_norm: str
    min_strength: float
    max_edges: int | None
    min_gap_strength: float
    betweenness_share: float
    score_norm: str

    @classmethod
    def of(cls, estimator: object) -> Self:
        return cls(**{field.name: getattr(estimator, field.name) for field in fields(cls)})

    def check(self) -> None:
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
