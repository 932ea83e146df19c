"""The two baselines that do not read the text."""

import numpy as np

from multiseg.baselines._on_sets import Bags, SetBaseline, Topics, split_like


class _Trivial(SetBaseline):
    def __init__(self, *, language: str = "auto") -> None:
        self.language = language


class Coarse(_Trivial):
    """Give every unit of every document the same topic.

    Parameters
    ----------
    language : str, default="auto"
        A code or English name, for sentences and keywords.
    """

    def _assign(self, bags: Bags) -> Topics:
        return [np.zeros(bag.shape[0], dtype=np.int64) for bag in bags]


class Fine(_Trivial):
    """Give every unit of every document a topic of its own.

    Parameters
    ----------
    language : str, default="auto"
        A code or English name, for sentences and keywords.
    """

    def _assign(self, bags: Bags) -> Topics:
        return split_like(np.arange(sum(bag.shape[0] for bag in bags)), bags)
