"""Check parameters, with errors that show the fix."""

import inspect
import math
import warnings
from collections.abc import Collection, Iterable
from functools import cache
from numbers import Integral, Real
from typing import Any

import numpy as np


def check_number(
    name: str,
    value: object,
    *,
    integer: bool = False,
    at_least: float | None = None,
    above: float | None = None,
    at_most: float | None = None,
    optional: bool = False,
) -> None:
    """Require a finite number in range. Unlike scikit-learn's check, this stops NaN and True."""
    if value is None and optional:
        return
    if isinstance(value, Integral if integer else Real) and not isinstance(value, bool):
        number = float(value)
        if (
            math.isfinite(number)
            and (at_least is None or number >= at_least)
            and (above is None or number > above)
            and (at_most is None or number <= at_most)
        ):
            return
    limits = {"at least": at_least, "above": above, "at most": at_most}
    bounds = " and ".join(
        f"{words} {bound:,}" for words, bound in limits.items() if bound is not None
    )
    kind = "an integer" if integer else "a finite number"
    allowed = f"{kind} that is {bounds}" if bounds else kind
    raise ValueError(f"{name} must be {allowed}{', or None' if optional else ''}, not {value!r}")


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    """Require one of a few values. 1 does not pass for True."""
    if isinstance(value, np.generic):
        value = value.item()
    if not any(type(value) is type(choice) and value == choice for choice in choices):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def check_n_jobs(n_jobs: object) -> None:
    """Require what joblib takes: None, a count of threads, or -1 for every core."""
    if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs is True or n_jobs == 0):
        raise ValueError(f"n_jobs must be a positive integer, -1 or None, not {n_jobs!r}")


def draw_seed(random_state: object) -> int:
    """One 63-bit seed from None, an integer, a RandomState or a Generator."""
    if isinstance(random_state, np.random.RandomState):
        return int(random_state.randint(2**63 - 1, dtype=np.int64))
    if random_state is None or isinstance(random_state, np.random.Generator):
        return int(np.random.default_rng(random_state).integers(2**63 - 1))
    is_flag = isinstance(random_state, bool)
    if isinstance(random_state, int | np.integer) and not is_flag and random_state >= 0:
        return draw_seed(np.random.default_rng(random_state))
    raise ValueError(
        "random_state must be None, an integer that is at least 0, a RandomState or a Generator, "
        f"not {random_state!r}"
    )


@cache
def defaults_of(kind: Any) -> dict[str, Any]:
    return {name: one.default for name, one in inspect.signature(kind).parameters.items()}


def warn_unused(estimator: Any, names: Iterable[str], used_by: str) -> None:
    """Warn of those parameters that were set, though only the method `used_by` reads them."""
    defaults = defaults_of(estimator.__class__)
    values = ((name, getattr(estimator, name), defaults[name]) for name in names)
    given = [
        name for name, own, usual in values if not (own is usual or np.array_equal(own, usual))
    ]
    if given:
        verb = "has" if len(given) == 1 else "have"
        warnings.warn(
            f"{', '.join(given)} {verb} no effect here, only with {used_by}", stacklevel=3
        )
