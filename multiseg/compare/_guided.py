"""Apply the user's corrections to a fitted set."""

from collections.abc import Mapping, Sequence

from multiseg.compare._build import Guidance
from multiseg.compare.corrections import Correction, Decisions
from multiseg.sampler import FittedSet, Settings, fit_set


def corrected(
    fitted: FittedSet,
    settings: Settings,
    listed: Mapping[str, int | None],
    corrections: Sequence[Correction],
) -> tuple[FittedSet, Guidance]:
    """The corrected set, and what its comparison needs to know of the user's wishes.

    `listed` has the label of each topic of a checklist, or None if it holds no unit.
    """
    decisions = Decisions(corrections, fitted.documents, list(listed))
    # Corrections point to topics of the result that the user saw.
    seen = fitted.labels, list(listed.values())
    if not decisions.hold_in(*seen):
        fitted = fit_set(fitted.documents, settings, decisions.constraints(*seen), fitted.analysed)
        listed = dict(zip(listed, fitted.given_labels, strict=False))
    return fitted, Guidance(listed, decisions.titles(fitted.labels), decisions.entries)
