"""Check a MultiSegmenter's parameters, and turn them into a reader and a search."""

from collections.abc import Collection
from typing import Any

from multiseg._core import MOVES
from multiseg.common import check_choice, check_n_jobs, check_number, draw_seed
from multiseg.lexicon import check_encoder, fit_lexicon
from multiseg.sampler.default import GuidedSearch
from multiseg.sampler.published import PublishedSearch
from multiseg.sampler.search import Reader, Search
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


def make_search(estimator: Any) -> Search:
    check_choice("method", estimator.method, ("extended", "printed", "hastings"))
    check_number("segment_length", estimator.segment_length, at_least=1, optional=True)
    for name in ("max_topics", "n_iter", "n_chains"):
        check_number(name, getattr(estimator, name), integer=True, at_least=1, optional=True)
    check_number("temperature", estimator.temperature, above=0, optional=True)
    check_n_jobs(estimator.n_jobs)
    if not callable(estimator.verbose):
        check_choice("verbose", estimator.verbose, (False, True, 0, 1))
    hastings = estimator.method == "hastings"
    type_prior = _prior_pair("type_prior", estimator.type_prior, second_may_be_zero=True)
    published: dict[str, Any] = {
        "moves": _moves(estimator.moves, hastings=hastings, has_local=type_prior[1] > 0),
        "word_priors": _prior_pair("word_priors", estimator.word_priors),
        "concentrations": _prior_pair("concentrations", estimator.concentrations),
    }
    optional = ("segment_length", "max_topics", "n_iter", "n_chains", "temperature")
    given = {name: value for name in optional if (value := getattr(estimator, name)) is not None}
    given["seed"] = draw_seed(estimator.random_state)
    if estimator.method == "extended":
        return GuidedSearch(
            **given, stops_itself=estimator.n_iter is None, spares_chains=estimator.n_chains is None
        )
    return PublishedSearch(**given, **published, hastings=hastings, type_prior=type_prior)


def make_reader(estimator: Any, documents: list[Document]) -> Reader:
    check_choice("stem", estimator.stem, (True, False))
    check_choice("stop_words", estimator.stop_words, (True, False))
    check_encoder(estimator.encoder)
    lexicon = fit_lexicon(estimator.lexicon, documents, estimator.language)
    extended = estimator.method == "extended"
    return Reader(
        estimator.language,
        lexicon if extended else None,
        estimator.encoder if extended else None,
        stem=estimator.stem,
        stop_words=estimator.stop_words,
        once=extended,
    )
