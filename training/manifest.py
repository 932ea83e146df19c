"""What manifest.toml says of each corpus, and the only way in which a step reads one to fit it.

for corpus in fittable("whole"):
    sets = corpus.fitting_sets(folder)
"""

import hashlib
import json
import lzma
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

Row = dict[str, Any]
HALVES = {"all": slice(None), "tune": slice(0, None, 2), "check": slice(1, None, 2)}
SPOKEN = frozenset({"podcasts", "talks", "lessons", "meetings", "debates"})  # genres


def sets_in(path: Path) -> list[list[Row]]:
    """A file's rows by set, in the order in which the sets first occur."""
    sets: dict[str, list[Row]] = {}
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            sets.setdefault(row["set"], []).append(row)
    return list(sets.values())


@dataclass(frozen=True, eq=False)
class Corpus:
    """One entry of the manifest, which explains the fields. `kind` is the corpus's folder."""

    kind: str
    name: str
    fit: Literal["all", "tune", "none"]
    genre: str
    labels: str
    source: Sequence[str]
    licence: str
    sha256: str
    copies: Sequence[str] = ()

    @property
    def key(self) -> str:
        return f"{self.kind}/{self.name}"

    def path(self, folder: Path) -> Path:
        return Path(folder, f"{self.key}.jsonl.xz")

    def fitting_sets(self, folder: Path) -> list[list[Row]]:
        """The sets that may be fitted."""
        if self.fit == "none":
            raise ValueError(f"{self.key} may be measured, but never fitted ({self.licence})")
        return sets_in(self.path(folder))[HALVES[self.fit]]

    def checking_sets(self, folder: Path) -> list[list[Row]]:
        """The sets that are never fitted."""
        if self.fit == "all":
            return []
        return sets_in(self.path(folder))[HALVES["check" if self.fit == "tune" else "all"]]


@cache
def manifest() -> dict[str, Corpus]:
    """Every corpus, by a key such as "multi/news"."""
    kinds = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    found = (Corpus(kind, name, **e) for kind, named in kinds.items() for name, e in named.items())
    return {corpus.key: corpus for corpus in found}


def fittable(*kinds: str) -> list[Corpus]:
    """The corpora in some of the folders of which at least a half may be fitted."""
    return [c for c in manifest().values() if c.kind in kinds and c.fit != "none"]


def never_fitted(*kinds: str) -> list[Corpus]:
    """The corpora in some of the folders that may only be measured."""
    return [c for c in manifest().values() if c.kind in kinds and c.fit == "none"]


def departures(folder: Path) -> Iterator[str]:
    """How the files that may be fitted differ from those that the manifest lists."""
    for corpus in (corpus for corpus in manifest().values() if corpus.fit != "none"):
        if not (path := corpus.path(folder)).is_file():
            yield f"{path} is missing"
        elif hashlib.sha256(path.read_bytes()).hexdigest() != corpus.sha256:
            yield f"{path} has another checksum"
