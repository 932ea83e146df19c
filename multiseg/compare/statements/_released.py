"""The classes that a comparison of over 13 sources named when release 9ed644b pickled it."""

from collections import namedtuple
from types import SimpleNamespace
from typing import Any

import numpy as np

from multiseg.compare.statements import _claims
from multiseg.compare.statements._statements import OnDemand, SetStatements
from multiseg.index import AnalysedSet

_OnDemand, Index = OnDemand, SimpleNamespace
Findings = namedtuple("Findings", "others features closest ceilings ceilings_anywhere")


class Claims(_claims.Claims):
    _without, _missing = _claims.Claims.sources_without, _claims.Claims.chance_missing
    _by_closeness, _passage = _claims.Claims.sources_by_likeness, _claims.Claims.nearest_in

    def __setstate__(self, state: dict[str, Any]) -> None:
        documents, order, index = state["_documents"], state["_order"], state["index"]
        analysed = AnalysedSet([documents[position] for position in order])
        statements = SetStatements(analysed, np.hstack(state["_samples"]), order, len(documents))
        super().__init__(statements, np.repeat(index.topics, index.lengths))
