"""Turn labelled corpora into the network's cases, with wording scored out of fold."""

from collections.abc import Iterator
from functools import cache
from random import Random

import numpy as np

from graphseg.default import UnitProfiles
from multiseg.lexicon import LexiconLike, WordPieces
from multiseg.scorers import Evidence, Reading, Wording
from multiseg.scorers._likelihood import Likelihood
from multiseg.spans import WIDTH
from multiseg.text import Document, Layout, analyze
from training.corpora import Example
from training.manifest import SPOKEN
from training.network import Case
from training.variations import UNRELATED, joined, narrowed, varied
from training.wording import Tally, wording_of

# A genre is drawn by the root of its number of corpora, and a corpus of fewer cuts than this by
# the root of their number.
_ENOUGH_CUTS = 300
# Passages end to end teach what is plainly one subject or two. Few users bring short dialogues.
_FACTORS = {UNRELATED: 4.5, "dialogues": 0.35}
# The shares of cases that keep the graph, and whose wording was counted on others of their genre.
_WITH_GRAPH, _GENRE_SEEN = 0.85, 0.65
# How much of a corpus is used. A unit's spans take 6 kB, and twice that in speech.
_FEWEST_DOCUMENTS, _MOST_UNITS, _MOST_SPOKEN_UNITS, _N_JOINED = 20, 11_000, 16_000, 1400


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
        self,
        document: Document,
        wording: Wording,
        *,
        lexicon: LexiconLike = "auto",
        width: int = WIDTH,
    ) -> Evidence:
        terms = analyze([document])
        reading = Reading(document, terms, self.pieces.word_vectors(terms.words))
        return Evidence(reading, Layout.of(document), wording, UnitProfiles(lexicon), width=width)

    def _varied(self, examples: list[Example], random: Random) -> Iterator[Example]:
        """Each document up to three times, in as many forms."""
        n_units = _MOST_SPOKEN_UNITS if examples[0].genre in SPOKEN else _MOST_UNITS
        for index, example in enumerate(random.sample(examples, len(examples)) * 3):
            if (n_units := n_units - len(example.units)) < 0 and index >= _FEWEST_DOCUMENTS:
                return
            yield varied(example, random)

    def _share(self, example: Example) -> float:
        """How often the example's corpus is drawn."""
        share = _FACTORS.get(example.genre, 1.0)
        if own := self.corpora.get(example.corpus):
            n_cuts = sum(len(other.bounds) - 2 for other in own)
            n_corpora = sum(other[0].genre == example.genre for other in self.corpora.values())
            share *= np.sqrt(min(n_cuts / _ENOUGH_CUTS, 1) / n_corpora)
        return share

    def cases(self, n_joined: int = _N_JOINED) -> list[Case]:
        random, cases = Random(0), []
        groups = [list(self._varied(examples, random)) for examples in self.corpora.values()]
        for examples in (*groups, list(joined(self.corpora, n_joined, random))):
            usable = [example for example in examples if len(example.units) > 2]
            share = self._share(usable[0]) / len(usable) if usable else 0
            cases += [self._case(example, share, random) for example in usable]
        return cases

    def _case(self, example: Example, share: float, random: Random) -> Case:
        width = 2 * WIDTH if example.genre in SPOKEN else WIDTH
        if np.diff(example.bounds).max() > width:
            example = narrowed(example, width)
        if example.corpus == UNRELATED:
            wording = self.wording("encyclopedia", "joined texts")
        else:
            # A user's text may or may not be of a genre that the wording was counted on.
            is_seen = random.random() < _GENRE_SEEN
            wording = self.wording(example.corpus if is_seen else example.genre)
        lexicon = "auto" if random.random() < _WITH_GRAPH else None
        evidence = self.evidence(example.document(), wording, lexicon=lexicon, width=width)
        return Case(example.genre, share, *evidence.arrays(), Likelihood(evidence, example.bounds))
