"""Fit how far to trust each level of heading and of numbered clause.

The corpora keep their headings apart from the text. So documents are written out again, with their
own titles and subsections, in the ways that authors mark them, and are read as a user's file is.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from multiseg.scorers import Network, Wording
from multiseg.scorers._count import count_bonus, count_features
from multiseg.scorers._likelihood import Likelihood
from multiseg.scorers._outline import N_OUTLINE_FEATURES, outline_features
from multiseg.scorers._surface import reasoned_scores
from multiseg.spans import WIDTH
from multiseg.text import Document, Layout
from training.cases import Material
from training.corpora import Example
from training.manifest import SPOKEN

# How a section, a subsection and a paragraph open. Running numbers and lists say nothing of topics.
_STYLES = (
    *[("## {title}\n\n", "### {title}\n\n", "")] * 5,
    *[("{title}\n\n", "{title}\n\n", "")] * 2,
    ("{section}. {title}. ", "", ""),
    ("{section}. ", "", ""),
    ("{section}. {title}\n\n", "", "{section}.{paragraph} "),
    ("", "", "{section}.{paragraph} "),
    ("{part}.{place} ", "", ""),
    ("", "", "{running}. "),
    ("## {title}\n\n", "### {title}\n\n", "{running}. "),
)
# The shares of documents that get a level above their own, numbered lists, and too few headings.
_WITH_PARTS, _WITH_LISTS, _WITH_MISSING_HEADINGS = 0.4, 0.3, 0.25
# No corpus has a third level, so this share of the paragraphs among subsections get a heading.
_WITH_OWN_HEADING = 0.15
# A kind's own weight may grow large. Those on sizes must not reach far beyond what was seen.
_PULLS = np.append(np.tile([0.05, 2, 2], N_OUTLINE_FEATURES // 3), [0.5, 0.5])


def _pieces(example: Example, random: Random) -> Iterator[tuple[bool, str]]:
    """Each paragraph with its marks, and whether it opens a section."""
    of_section, of_subsection, of_paragraph = random.choice(_STYLES)
    # Every few sections may make a part, and every two parts a book, above the author's own level.
    size, n_above = random.randint(2, 4), 0
    if of_section.startswith("#") and random.random() < _WITH_PARTS:
        n_above = min((len(example.bounds) - 2) // size, random.choice([1, 1, 1, 2]))
        of_section, of_subsection = "#" * n_above + of_section, "#" * n_above + of_subsection
    kept = 0.7 if random.random() < _WITH_MISSING_HEADINGS else 1
    is_numbered = of_section.startswith(("{section}", "{part}"))
    has_lists = not (of_paragraph or is_numbered) and random.random() < _WITH_LISTS
    starts = {*(example.paragraph_starts or ()), *example.subsections, *example.bounds.tolist()}
    section = paragraph = item = 0
    for running, (start, stop) in enumerate(pairwise(sorted(starts)), 1):
        text, opens = " ".join(example.units[start:stop]), start == int(example.bounds[section])
        section, paragraph = section + opens, 1 if opens else paragraph + 1
        words = [word for word in text.split() if word.isalpha()] or [text[:6]]
        made_up = " ".join(random.choices(words, k=3)).capitalize()
        title = (opens and example.titles and example.titles[section - 1]) or made_up
        marks = of_subsection * (start in example.subsections)
        if of_subsection.startswith("#") and example.subsections and not marks:
            marks = f"#{of_subsection}" * (random.random() < _WITH_OWN_HEADING)
        if opens:
            marks = of_section * (random.random() < kept or is_numbered)
            for level in reversed(range(n_above)):
                if (section - 1) % (size * (n_above - level)) == 0:
                    marks = f"{'#' * (2 + level)} {made_up}\n\n{marks}"
        item = item + 1 if has_lists and not opens and stop - start == 1 else 0
        numbers = {"section": section, "paragraph": paragraph, "running": running}
        numbers |= {"part": (section - 1) // size + 1, "place": (section - 1) % size + 1}
        marks = (marks + of_paragraph).format(title=title, **numbers) + f"{item}. " * (item > 0)
        yield opens, f"{marks}{text}\n\n"


def marked_up(example: Example, random: Random) -> tuple[Document, NDArray[np.int64]]:
    """The document with headings or numbers, and the bounds of its true segments."""
    opens, texts = zip(*_pieces(example, random), strict=True)
    document = Document.from_text("".join(texts))
    offsets = np.cumsum([0, *map(len, texts)])[[*opens, True]]
    return document, np.unique(np.searchsorted(document.spans[:, 1], offsets, side="right"))


@dataclass(frozen=True, eq=False)
class Marked:
    """A document's outline, and the scores that the network gave it without that."""

    features: NDArray[np.float64]
    gaps: NDArray[np.float64]
    span_weights: NDArray[np.float32]
    likelihood: Likelihood


def marked_cases(
    examples: Iterable[Example], material: Material, wording: Wording, network: Network
) -> Iterator[Marked]:
    random = Random(0)
    for example in (e for e in examples if e.paragraph_starts and e.genre not in SPOKEN):
        document, bounds = marked_up(example, random)
        evidence, layout = material.evidence(document, wording), Layout.of(document)
        features = outline_features(document, layout, evidence.reading.indptr)
        if features is not None and np.diff(bounds).max() <= WIDTH:
            likelihood, (gaps, spans) = Likelihood(evidence, bounds), network(*evidence.arrays())
            count = count_features(likelihood.chances(gaps, spans, [0])[0], evidence.n_terms)
            gaps = gaps + count_bonus(count, network.count) + reasoned_scores(document, layout)
            yield Marked(features, gaps, spans, likelihood)


def fit_trust(documents: Sequence[Marked]) -> NDArray[np.float32]:
    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        total, slopes = float(_PULLS @ weights**2) / 2, _PULLS * weights
        for one in documents:
            own, by_gap, _ = one.likelihood.loss(
                one.gaps + one.features @ weights, one.span_weights
            )
            weight = len(one.likelihood.bounds) ** -0.75
            total += weight * own
            slopes += weight * by_gap @ one.features
        return total, slopes

    start, options = np.zeros(N_OUTLINE_FEATURES), {"maxiter": 30}
    return minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x.astype(np.float32)
