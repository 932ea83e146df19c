"""Fit the ranker that picks a title for a passage, on the titles that authors gave theirs."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np

from multiseg.models import Network, model_folder
from multiseg.titles._model import Floats, Ranker, WordTable
from multiseg.titles._phrases import phrase_batches
from multiseg.titles._subjects import Subjects
from training._title_words import (
    TITLE_PARTS,
    Titled,
    count_words,
    stems_of,
    titled_in,
    word_table,
    wording_of,
)
from training.manifest import SPOKEN, Corpus, fittable

# How many titles a corpus gives. They matter most where there are no headings, as in speech.
_SPOKEN_TITLES, _WRITTEN_TITLES = 1000, 170
# This share of the documents is read without the table of English words, as other languages are.
_WITHOUT_TABLE = 0.1
_TERMS_KEPT, _PHRASES_KEPT = 40, 48


def _fit_network(
    features: Floats, loss: Callable, n_epochs: int, width: int, batch: int
) -> Network:
    """`loss` maps the outputs for some rows of `features`, and those rows' numbers, to a loss."""
    import torch

    torch.manual_seed(0)
    flat = features.reshape(-1, features.shape[-1])
    centre, scale = flat.mean(axis=0), flat.std(axis=0) + np.float32(0.02)
    inputs = torch.from_numpy((features - centre) / scale)
    hidden, output = torch.nn.Linear(len(centre), width), torch.nn.Linear(len(centre) + width, 1)
    parameters = [*hidden.parameters(), *output.parameters()]
    optimiser = torch.optim.AdamW(parameters, weight_decay=0.3)
    n_steps = n_epochs * -(-len(inputs) // batch)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=n_steps)
    for _ in range(n_epochs):
        for rows in torch.randperm(len(inputs)).split(batch):
            optimiser.zero_grad()
            own = inputs[rows]
            loss(output(torch.cat([own, hidden(own).tanh()], -1))[..., 0], rows).backward()
            optimiser.step()
            schedule.step()
    weights, biases, output_weights, output_bias = (p.detach().numpy() for p in parameters)
    weights, direct = weights.T / scale[:, None], output_weights[0, : len(centre)] / scale
    return Network(
        np.vstack([weights, biases - centre @ weights]),
        np.concatenate([direct, output_weights[0, len(centre) :], output_bias - centre @ direct]),
    )


Case = tuple[Subjects, list[list[str]], list[set[str]]]  # with the titles' stems, and their heads


def _case(item: Titled, table: WordTable) -> Case:
    subjects = Subjects.of(wording_of(item), item.labels, table)
    pieces = [TITLE_PARTS.split(title) for title in item.titles]
    stems = iter(stems_of([piece for title in pieces for piece in title], item.language))
    parts = [list(islice(stems, len(title))) for title in pieces]
    ends = [{part[-1] for part in title if part} for title in parts]
    return subjects, [[stem for part in title for stem in part] for title in parts], ends


def _fit_terms(cases: list[Case]) -> Network:
    import torch

    rng = np.random.default_rng(0)
    features, targets, weights = [], [], []
    for subjects, titles, _ in cases:
        terms, tokens = subjects.wording.terms, np.flatnonzero(subjects.of_token >= 0)
        term_ids = np.zeros(len(subjects.groups), dtype=np.int64)
        term_ids[subjects.of_token[tokens]] = terms.term_ids[tokens]
        pairs = zip(subjects.groups.tolist(), term_ids.tolist(), strict=True)
        is_in = np.array([terms.vocabulary[term] in titles[group] for group, term in pairs])
        # Most terms occur once and are in no title, so a weighted sample of them is enough.
        sizes = np.bincount(subjects.groups)[subjects.groups]
        odds = np.where(is_in, 1, np.minimum(subjects.counts**2 * _TERMS_KEPT / 3 / sizes, 1))
        kept = (rng.random(len(odds)) < odds) & np.array(list(map(bool, titles)))[subjects.groups]
        features.append(subjects.features[kept])
        targets.append(is_in[kept])
        weights.append(1 / odds[kept])
    target, weight = (torch.from_numpy(np.concatenate(x)).float() for x in (targets, weights))
    entropy = torch.nn.functional.binary_cross_entropy_with_logits
    return _fit_network(
        np.concatenate(features),
        lambda out, rows: entropy(out, target[rows], weight[rows]),
        6,
        32,
        1024,
    )


def _worth(stems: list[str], title: list[str], ends: set[str]) -> float:
    """F1 over stems, less for a stray word, and for stopping where no part of the title does."""
    shared = len(set(stems) & set(title))
    f1 = 2 * shared / (len(set(stems)) + len(set(title)))
    return f1 * (1 if stems[-1] in ends else 0.7) * 0.7 ** (len(set(stems)) - shared)


def _lists(cases: list[Case], terms_network: Network) -> Iterator[tuple[Floats, list[float]]]:
    """For each title that some phrase shares a stem with, the phrases' features and worths."""
    rng = np.random.default_rng(0)
    for subjects, titles, ends in cases:
        terms = subjects.wording.terms
        logits = terms_network.log_odds(subjects.features)
        stems = [terms.vocabulary[i] if i >= 0 else "" for i in terms.term_ids.tolist()]
        for phrases, features in phrase_batches(subjects, logits, np.ones(len(stems), dtype=bool)):
            for group in np.unique(phrases.groups):
                rows = np.flatnonzero(phrases.groups == group)
                # The likeliest by their terms alone, with noise so that poor ones are seen too.
                order = np.argsort(-features[rows, 1] - rng.gumbel(size=len(rows)) / 3)
                rows = rows[order[:_PHRASES_KEPT]]
                worths = [
                    _worth(list(filter(None, stems[first : last + 1])), titles[group], ends[group])
                    for first, last in zip(phrases.first[rows], phrases.last[rows], strict=True)
                ]
                if max(worths) > 0:
                    yield features[rows], worths


def _fit_phrases(cases: list[Case], terms_network: Network) -> Network:
    import torch

    lists = list(_lists(cases, terms_network))
    filled = [np.arange(_PHRASES_KEPT) % len(worths) for _, worths in lists]
    features = np.stack([rows[at] for (rows, _), at in zip(lists, filled, strict=True)])
    worths = np.stack([np.array(worths)[at] for (_, worths), at in zip(lists, filled, strict=True)])
    is_padding = torch.from_numpy(np.stack(filled) != np.arange(_PHRASES_KEPT))
    targets = torch.from_numpy(worths).float().masked_fill(is_padding, 0)
    best = targets.amax(dim=1, keepdim=True)
    targets = (targets / best) ** 4
    targets *= best / targets.sum(dim=1, keepdim=True)

    def loss(scores: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
        chances = scores.masked_fill(is_padding[rows], -1e4).log_softmax(dim=1)
        return -(chances * targets[rows]).sum(dim=1).mean()

    return _fit_network(features, loss, 8, 32, 64)


def _sample(items: list[Titled], n_titles: int) -> Iterator[Titled]:
    for item in random.Random(0).sample(items, len(items)):
        if n_titles > 0 and any(item.titles):
            n_titles -= sum(map(bool, item.titles))
            yield item


def fit_ranker(folder: Path, corpora: Sequence[Corpus], most: int | None = None) -> Ranker:
    """`most` limits the sets that are read of each corpus."""
    rng, cases = random.Random(0), []
    titled = [(c, items) for c in corpora if (items := titled_in(c.fitting_sets(folder)[:most]))]
    counts = [count_words(items, corpus.genre) for corpus, items in titled]

    @cache
    def table_without(genre: str) -> WordTable:
        """The table must not have seen a document's own titles, as it has not seen a user's."""
        return word_table([own for own in counts if own.genre != genre])

    for corpus, items in titled:
        table = table_without(corpus.genre)
        empty = WordTable([], table.values[-1:])
        for item in _sample(items, _SPOKEN_TITLES if corpus.genre in SPOKEN else _WRITTEN_TITLES):
            cases.append(_case(item, empty if rng.random() < _WITHOUT_TABLE else table))
    terms_network = _fit_terms(cases)
    return Ranker(word_table(counts), terms_network, _fit_phrases(cases, terms_network))


def fit(corpora: Path, out: Path, *, quick: bool = False) -> None:
    fit_ranker(corpora, fittable("train"), 2 if quick else None).save(model_folder("titles", out))
