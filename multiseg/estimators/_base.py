"""What every estimator here has in common."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.utils import Tags


class TextEstimator(BaseEstimator):
    """An estimator whose samples are documents."""

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags


def object_array(items: Iterable[Any]) -> NDArray[np.object_]:
    """A 1-D array of the items. `np.array` would stack those that happen to be equally long."""
    items = list(items)
    array = np.empty(len(items), dtype=object)
    for index, item in enumerate(items):
        array[index] = item
    return array
