"""Keep the module paths of earlier releases importable, so that their pickles open."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# Each module that a released pickle names, and the module that holds its classes now.
MOVED = {
    "multiseg.compare.claims": "multiseg.compare.statements._released",
    "multiseg.compare.claims._claims": "multiseg.compare.statements._released",
    "multiseg.compare.claims._index": "multiseg.compare.statements._released",
    "multiseg.text._changes": "multiseg.results._changes",
    "multiseg.text._results": "multiseg.results._segments",
    "multiseg.text._topics": "multiseg.results._topics",
    "graphseg._edges": "graphseg.published._edges",
    "graphseg._graph": "graphseg.published._graph",
    "multiseg._per_set": "multiseg.estimators._per_set",
    "multiseg._preparer": "multiseg.estimators._preparer",
    "multiseg._segmenter": "multiseg.estimators._segmenter",
    "multiseg._sampler": "multiseg.sampler",
    "multiseg._sampler._evidence": "multiseg.sampler.search._evidence",
    "multiseg._sampler._fitted": "multiseg.sampler._fitted",
    "multiseg._sampler._guided": "multiseg.sampler.default._guided",
    "multiseg._sampler._published": "multiseg.sampler.published._model",
    "multiseg._sampler._search": "multiseg.sampler.search._search",
    "multiseg._sampler._weights": "multiseg.sampler.default._weights",
}


class _OldPaths:
    """Python asks it last, so it only sees the modules that no longer exist."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        names = vars(import_module(MOVED[module.__name__]))
        vars(module).update({k: v for k, v in names.items() if not k.startswith("__")})


def install() -> None:
    sys.meta_path.append(_OldPaths())
