"""Test whether one system's scores differ from another's by more than chance."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from multiseg.common import check_choice, check_number, draw_seed

_VALUES_PER_BATCH = 1_000_000


def permutation_test(
    scores_a: ArrayLike,
    scores_b: ArrayLike,
    *,
    alternative: str = "two-sided",
    n_resamples: int = 9999,
    random_state: Any = None,
) -> float:
    """The p-value of a paired permutation test on the difference between two mean scores.

    Parameters
    ----------
    scores_a, scores_b : array-like of shape (n_samples,)
        Two systems' scores on the same documents or sets.
    alternative : {"two-sided", "greater", "less"}, default="two-sided"
        "greater" tests whether `scores_a` has the greater mean.
    n_resamples : int, default=9999
        The test is exact if there are no more ways than this to swap the pairs.
    random_state : int, RandomState or Generator, optional

    Returns
    -------
    float
    """
    check_choice("alternative", alternative, ("two-sided", "greater", "less"))
    check_number("n_resamples", n_resamples, integer=True, at_least=1)
    a, b = np.asarray(scores_a, dtype=float), np.asarray(scores_b, dtype=float)
    if a.ndim != 1 or a.shape != b.shape or len(a) < 2 or not np.isfinite(a - b).all():
        raise ValueError(
            "scores_a and scores_b must each hold one finite score for the same two or more "
            f"samples; their shapes are {a.shape} and {b.shape}"
        )
    from scipy import stats

    result = stats.permutation_test(
        (a - b,),
        np.mean,
        permutation_type="samples",
        alternative=alternative,
        n_resamples=n_resamples,
        batch=max(_VALUES_PER_BATCH // len(a), 1),
        random_state=np.random.default_rng(draw_seed(random_state)),
    )
    return float(result.pvalue)
