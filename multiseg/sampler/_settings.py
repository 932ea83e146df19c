"""The parameters of a search on a set, checked and turned into a reader and a search."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np

from multiseg._core import MOVES
from multiseg.common import check_choice, check_n_jobs, check_number, draw_seed, warn_unused
from multiseg.lexicon import Encoder, LexiconLike, check_encoder, fit_lexicon
from multiseg.sampler.default import GuidedSearch
from multiseg.sampler.published import PublishedSearch
from multiseg.sampler.search import Progress, Reader, Search
from multiseg.text import Document

_GLOBAL, _LOCAL = ("GlobalSplit", "GlobalMerge"), ("LocalSplit", "LocalMerge")
_VARYING = ("Increase", "Decrease")
_PRINTED = {"method": "printed", "n_iter": 100_000, "n_chains": 1, "lexicon": None}
PAPER_VARIANTS: dict[str, dict[str, Any]] = {
    "MultiSeg-1": _PRINTED | {"moves": (*_GLOBAL, "Shift"), "type_prior": (1, 0)},
    "MultiSeg-2": _PRINTED | {"moves": (*_GLOBAL, *_VARYING, "Shift"), "type_prior": (1, 0)},
    "MultiSeg-2'": _PRINTED | {"moves": (*_GLOBAL, *_LOCAL, "Shift")},
    "MultiSeg-3": _PRINTED | {"moves": (*_GLOBAL, *_LOCAL, *_VARYING, "Shift")},
}
# Beyond these, the tables of log-gamma values lose the differences that the ratios need.
_SMALLEST_PRIOR, _LARGEST_PRIOR = 1e-100, 1e6


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The parameters of `MultiSegmenter`, which describes them."""

    segment_length: float | None = None
    max_topics: int | None = None
    language: str = "auto"
    lexicon: LexiconLike = "auto"
    encoder: Encoder | None = None
    method: str = "extended"
    n_iter: int | None = None
    n_chains: int | None = None
    temperature: float | None = None
    moves: Collection[str] | None = None
    word_priors: tuple[float, float] = (0.2, 0.1)
    concentrations: tuple[float, float] = (0.1, 0.1)
    type_prior: tuple[float, float] = (5, 1)
    stem: bool = True
    stop_words: bool = True
    n_jobs: int | None = None
    random_state: int | np.random.RandomState | np.random.Generator | None = None
    verbose: bool | Progress = False


def _prior_pair(name: str, value: Any, *, second_may_be_zero: bool = False) -> tuple[float, float]:
    if not isinstance(value, Collection) or isinstance(value, str) or len(value) != 2:
        raise ValueError(
            f"{name} must be two numbers, for shared and for local topics, not {value!r}"
        )
    first, second = value
    check_number(f"{name}[0]", first, above=0, at_most=_LARGEST_PRIOR)
    if not (second_may_be_zero and second == 0):
        check_number(f"{name}[1]", second, above=0, at_most=_LARGEST_PRIOR)
    return max(first, _SMALLEST_PRIOR), second and max(second, _SMALLEST_PRIOR)


def _moves(moves: object, *, hastings: bool, has_local: bool) -> set[str]:
    if moves is None:
        moves = MOVES
    if not isinstance(moves, Collection) or isinstance(moves, str):
        raise ValueError(f"moves must be None or a list of names out of {MOVES}, not {moves!r}")
    for move in moves:
        check_choice("each of moves", move, MOVES)
    for pair in (_GLOBAL, _LOCAL, _VARYING):
        if hastings and (pair[0] in moves) != (pair[1] in moves):
            raise ValueError(
                f"method='hastings' needs each move's reverse: allow both or neither of {pair}"
            )
    return set(moves) if has_local else set(moves) - {*_LOCAL, "Relabel"}


def make_search(settings: Settings) -> Search:
    check_choice("method", settings.method, ("extended", "printed", "hastings"))
    check_number("segment_length", settings.segment_length, at_least=1, optional=True)
    for name in ("max_topics", "n_iter", "n_chains"):
        check_number(name, getattr(settings, name), integer=True, at_least=1, optional=True)
    check_number("temperature", settings.temperature, above=0, optional=True)
    check_n_jobs(settings.n_jobs)
    if not callable(settings.verbose):
        check_choice("verbose", settings.verbose, (False, True, 0, 1))
    hastings = settings.method == "hastings"
    type_prior = _prior_pair("type_prior", settings.type_prior, second_may_be_zero=True)
    published: dict[str, Any] = {
        "moves": _moves(settings.moves, hastings=hastings, has_local=type_prior[1] > 0),
        "word_priors": _prior_pair("word_priors", settings.word_priors),
        "concentrations": _prior_pair("concentrations", settings.concentrations),
    }
    optional = ("segment_length", "max_topics", "n_iter", "n_chains", "temperature")
    given = {name: value for name in optional if (value := getattr(settings, name)) is not None}
    given["seed"] = draw_seed(settings.random_state)
    if settings.method == "extended":
        warn_unused(settings, [*published, "type_prior"], "method='printed' or 'hastings'")
        return GuidedSearch(**given, stops_itself=settings.n_iter is None)
    # `paper` passes lexicon=None, which asks for nothing.
    unused = ["encoder"] if settings.lexicon is None else ["lexicon", "encoder"]
    warn_unused(settings, unused, "method='extended'")
    return PublishedSearch(**given, **published, hastings=hastings, type_prior=type_prior)


def make_reader(settings: Settings, documents: list[Document]) -> Reader:
    check_choice("stem", settings.stem, (True, False))
    check_choice("stop_words", settings.stop_words, (True, False))
    check_encoder(settings.encoder)
    lexicon = fit_lexicon(settings.lexicon, documents, settings.language)
    extended = settings.method == "extended"
    return Reader(
        settings.language,
        lexicon if extended else None,
        settings.encoder if extended else None,
        stem=settings.stem,
        stop_words=settings.stop_words,
        once=extended,
    )
