"""Turn labelled corpora into the network's cases, with wording scored out of fold."""

from collections.abc import Iterator
from functools import cache
from random import Random

import numpy as np

from graphseg.default import UnitProfiles
from multiseg.lexicon import WordPieces
from multiseg.scorers import Evidence, Reading, Wording
from multiseg.scorers._likelihood import Likelihood
from multiseg.spans import WIDTH
from multiseg.text import Layout, analyze
from training.corpora import Example
from training.network import Case
from training.variations import SPOKEN, UNRELATED, joined, narrowed, varied
from training.wording import Tally, wording_of

# Every corpus is drawn equally often, but for these.
_SHARES = {UNRELATED: 4, "kubernetes": 2, "tiage": 0.2, "dialseg711": 0.3, "wiki_en_nested": 0.6}
_SHARES |= dict.fromkeys(["papers", "textbook_es", "textbook_pl", "clinical"], 1.3)
_MOST_DOCUMENTS, _MOST_UNITS, _MOST_SPOKEN_UNITS, _N_JOINED = 700, 50_000, 60_000, 2000


class Material:
    """The corpora that may be fitted, and their wording."""

    def __init__(self, corpora: dict[str, list[Example]], pieces: WordPieces) -> None:
        self.corpora, self.pieces = corpora, pieces
        self._tallies = {name: Tally(examples, pieces) for name, examples in corpora.items()}
        self.wording = cache(self._wording)

    def _wording(self, *left_out: str) -> Wording:
        """From all but some corpora or genres."""
        kept = [
            tally
            for name, tally in self._tallies.items()
            if name not in left_out and self.corpora[name][0].genre not in left_out
        ]
        return wording_of(kept or self._tallies.values())

    def evidence(
        self, example: Example, wording: Wording, *, graph: bool = True, width: int = WIDTH
    ) -> Evidence:
        document = example.document()
        reading = Reading(document, analyze([document]), self.pieces)
        profiles = UnitProfiles() if graph else None
        return Evidence(reading, Layout.of(document), wording, profiles, width=width)

    def _varied(self, examples: list[Example], random: Random) -> Iterator[Example]:
        """Each document up to three times, in as many forms."""
        n_units = _MOST_SPOKEN_UNITS if examples[0].genre in SPOKEN else _MOST_UNITS
        for example in (random.sample(examples, len(examples)) * 3)[:_MOST_DOCUMENTS]:
            if (n_units := n_units - len(example.units)) < 0:
                return
            yield varied(example, random)

    def cases(self, n_joined: int = _N_JOINED) -> list[Case]:
        random, cases = Random(0), []
        groups = [list(self._varied(examples, random)) for examples in self.corpora.values()]
        for examples in (*groups, list(joined(self.corpora, n_joined, random))):
            usable = [example for example in examples if len(example.units) > 2]
            cases += [self._case(example, len(usable), random) for example in usable]
        return cases

    def _case(self, example: Example, n_in_corpus: int, random: Random) -> Case:
        width = 2 * WIDTH if example.genre in SPOKEN else WIDTH
        if np.diff(example.bounds).max() > width:
            example = narrowed(example, width)
        if example.corpus == UNRELATED:
            wording = self.wording("encyclopedia", "joined texts")
        else:
            # A user's text may or may not be of a genre that the wording was counted on.
            wording = self.wording(example.corpus if random.random() < 0.65 else example.genre)
        evidence = self.evidence(example, wording, graph=random.random() < 0.85, width=width)
        share = _SHARES.get(example.corpus, 1) / n_in_corpus
        return Case(example.genre, share, *evidence.arrays(), Likelihood(evidence, example.bounds))
