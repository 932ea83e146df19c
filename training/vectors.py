"""Distil a sentence encoder into one small vector for each piece of a word.

Each piece goes through the encoder alone. A projection and a weight for each piece are then fitted,
with no labels, so that a unit resembles the next two more than others of its document. Both are
functions of the encoder's vector, so they carry over to languages that the corpora lack.
"""

from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from multiseg.lexicon import WordPieces, piece_table
from multiseg.models import model_folder, save_model
from multiseg.text import analyze
from training.corpora import Example, fitting_examples
from training.teacher import NAME, WORD_START, Teacher

N_DIMENSIONS = 128
# Entries take 31 values. More would not change a cosine, and would swell the wheel.
_PEAK = 15
_N_STEPS, _DOCUMENTS_A_STEP, _UNITS_A_DOCUMENT, _MOST_DOCUMENTS = 700, 12, 48, 80

Bags = tuple[NDArray[np.int64], NDArray[np.int32]]


class _Student(nn.Module):
    def __init__(self, pieces: list[str], scores: NDArray[np.float32], taught: NDArray[np.float16]):
        super().__init__()
        vectors = torch.tensor(taught).float()
        vectors -= vectors.mean(0)
        lengths = vectors.norm(dim=1, keepdim=True)
        self.directions = vectors.div_(lengths)
        spelling = torch.tensor([[p[0] == WORD_START, np.log(len(p))] for p in pieces]).float()
        facts = torch.cat([torch.tensor(scores)[:, None], lengths.log(), spelling], dim=1)
        self.facts = (facts - facts.mean(0)) / facts.std(0)
        self.by_frequency = 1 / (1 + 3000 * torch.tensor(scores).exp())
        axes = torch.linalg.eigh(self.directions.T @ self.directions).eigenvectors
        self.axes = axes.flip(1)[:, :N_DIMENSIONS]
        self.turn = nn.Parameter(torch.zeros_like(self.axes))
        n_inputs = vectors.shape[1] + facts.shape[1]
        self.weigh = nn.Sequential(nn.Linear(n_inputs, 24), nn.Tanh(), nn.Linear(24, 1))

    def forward(self, pieces: torch.Tensor) -> torch.Tensor:
        directions = self.directions[pieces]
        change = self.weigh(torch.cat([5 * directions, self.facts[pieces]], dim=1))
        weights = self.by_frequency[pieces, None] * (2 * torch.tanh(change / 2)).exp()
        return weights * (directions @ (self.axes + 0.2 * self.turn))


def _piece_bags(example: Example, splitter: WordPieces) -> Bags:
    terms = analyze([example.document()], "und", stem=False, stop_words=False)
    indptr, pieces = splitter.split(terms.words)
    sizes = np.diff(indptr)[terms.word_ids]
    ends = np.append(0, np.cumsum(sizes))
    places = np.repeat(indptr[terms.word_ids] - ends[:-1], sizes) + np.arange(ends[-1])
    return ends[terms.unit_starts], pieces[places]


def _loss(student: _Student, documents: list[Bags], random: np.random.Generator) -> torch.Tensor:
    """How badly each unit picks its two followers out of a stretch of its document."""
    n, sizes, pieces = _UNITS_A_DOCUMENT, [], []
    for indptr, own in documents:
        first = random.integers(len(indptr) - n)
        sizes.append(np.diff(indptr[first : first + n + 1]))
        pieces.append(own[indptr[first] : indptr[first + n]])
    distinct, places = np.unique(np.concatenate(pieces), return_inverse=True)
    offsets = torch.tensor(np.append(0, np.cumsum(sizes))[:-1])
    vectors = student(torch.tensor(distinct).long())
    units = functional.embedding_bag(torch.tensor(places), vectors, offsets, mode="sum")
    units = functional.normalize(units, dim=1).view(len(documents), n, -1)
    units = units - units.mean(1, keepdim=True)
    followers = functional.normalize(units[:, 1:-1] + units[:, 2:], dim=2)
    logits = 6 * functional.normalize(units[:, :-2], dim=2) @ followers.transpose(1, 2)
    distances = torch.arange(n - 2)[:, None] - torch.arange(n - 2)
    logits = logits.masked_fill((distances != 0) & (distances.abs() < 6), -1e4)
    return -logits.log_softmax(2).diagonal(dim1=1, dim2=2).mean()


def distil(
    pieces: list[str],
    scores: NDArray[np.float32],
    taught: NDArray[np.float16],
    corpora: dict[str, list[Example]],
    n_steps: int = _N_STEPS,
) -> WordPieces:
    torch.manual_seed(0)
    random, student = np.random.default_rng(0), _Student(pieces, scores, taught)
    splitter = WordPieces(piece_table(pieces), scores, scores, np.zeros((0, 0), np.int8))
    long = ([e for e in found if len(e.units) >= _UNITS_A_DOCUMENT] for found in corpora.values())
    pools = [found[:: len(found) // _MOST_DOCUMENTS + 1] for found in long]
    documents = [_piece_bags(example, splitter) for pool in pools for example in pool]
    optimizer = torch.optim.AdamW(student.parameters(), 4e-3, weight_decay=0.3)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0.05, n_steps)
    losses = []
    for step in range(1, n_steps + 1):
        chosen = random.integers(len(documents), size=_DOCUMENTS_A_STEP)
        loss = _loss(student, [documents[index] for index in chosen], random)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
        losses.append(loss.item())
        if step in (10, n_steps) or step % 100 == 0:
            print(f"vectors: step {step}, loss {np.mean(losses[-100:]):.3f}", flush=True)
    with torch.no_grad():
        vectors = student(torch.arange(len(pieces))).numpy()
    vectors /= np.linalg.norm(vectors, axis=1).mean()
    steps = np.abs(vectors).max(axis=1) / _PEAK
    return WordPieces(splitter.table, scores, steps, np.rint(vectors.T / steps).T.astype(np.int8))


def fit(corpora: Path, out: Path, *, quick: bool = False) -> None:
    teacher = Teacher()
    # The likeliest pieces come first, so that a short text touches few pages of the file.
    found = list(teacher.pieces().items())[: 1000 if quick else None]
    ids, scores = zip(*(entry for _, entry in found), strict=True)
    pieces, taught = [piece for piece, _ in found], teacher.vectors(ids)
    examples, n_steps = fitting_examples(corpora), 10 if quick else _N_STEPS
    model = distil(pieces, np.array(scores, np.float32), taught, examples, n_steps)
    save_model(model_folder("pieces", out), vars(model), distilled_from=NAME)
