"""Fit the scorer's network by the likelihood of whole segmentations."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from multiseg.scorers._confidence import N_CONFIDENCE_FEATURES
from multiseg.scorers._count import N_COUNT_FEATURES
from multiseg.scorers._evidence import N_SPAN_WEIGHTS
from multiseg.scorers._likelihood import Likelihood
from multiseg.scorers._network import Network, standardised
from multiseg.scorers._outline import N_OUTLINE_FEATURES


@dataclass(frozen=True, eq=False)
class Case:
    """A labelled document's features. `share` is how often it is drawn."""

    genre: str
    share: float
    gaps: NDArray[np.float32]
    profile: NDArray[np.float32]
    likelihood: Likelihood


@dataclass(frozen=True)
class Recipe:
    n_steps: int = 600
    documents_a_step: int = 16
    sizes: tuple[int, int, int] = (8, 128, 32)
    rate: float = 6e-3
    decay: float = 1.0
    dropout: float = 0.3
    # Noise on the profile keeps the network from recognising a corpus by it.
    profile_noise: float = 0.5
    seed: int = 0


class _Twin(nn.Module):
    """`Network`, for several documents end to end."""

    def __init__(self, n_gaps: int, n_profile: int, recipe: Recipe) -> None:
        super().__init__()
        summary, hidden, last = recipe.sizes
        self.document = nn.Linear(n_profile, summary)
        self.first = nn.Linear(n_gaps + summary, hidden)
        self.second = nn.Linear(3 * hidden, last)
        self.gaps = nn.Linear(last + n_gaps + summary, 1)
        self.spans = nn.Linear(summary, N_SPAN_WEIGHTS)
        for layer in (self.gaps, self.spans):
            nn.init.zeros_(layer.weight)
            nn.init.zeros_(layer.bias)
        nn.init.constant_(self.gaps.bias, -2.5)

    def forward(
        self, gaps: torch.Tensor, profiles: torch.Tensor, owners: torch.Tensor, kept: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        summaries = torch.tanh(self.document(profiles))
        inputs = torch.cat([gaps, summaries.index_select(0, owners)], dim=1)
        hidden = functional.relu(self.first(inputs)) * kept[owners]
        is_joined = (owners[1:] == owners[:-1])[:, None]
        before = functional.pad(hidden[:-1] * is_joined, (0, 0, 1, 0))
        after = functional.pad(hidden[1:] * is_joined, (0, 0, 0, 1))
        last = functional.relu(self.second(torch.cat([before, hidden, after], dim=1)))
        return self.gaps(torch.cat([last, inputs], dim=1))[:, 0], self.spans(summaries)


def _scales(rows: NDArray[np.float32], is_used: NDArray[np.bool_]) -> NDArray[np.float32]:
    """An unused feature gets an infinite deviation, which makes it 0."""
    return np.float32([rows.mean(axis=0), np.where(is_used, rows.std(axis=0) + 1e-4, np.inf)])


def fit_network(
    cases: Sequence[Case],
    recipe: Recipe,
    used: tuple[NDArray[np.bool_] | bool, ...] = (True, True, True),
) -> Network:
    """`used` marks the features of gaps, of documents and of spans that the network may see."""
    torch.manual_seed(recipe.seed)
    random, shares = np.random.default_rng(recipe.seed), np.array([case.share for case in cases])
    draws = random.choice(
        len(cases), (recipe.n_steps, recipe.documents_a_step), p=shares / shares.sum()
    )
    sample = [cases[index] for index in draws.ravel()[:1500]]
    gap_scales = _scales(np.vstack([case.gaps[1:100] for case in sample]), used[0])
    profile_scales = _scales(np.array([case.profile for case in sample]), used[1])
    used_spans = torch.tensor(np.broadcast_to(used[2], N_SPAN_WEIGHTS).astype(np.float32))
    twin = _Twin(gap_scales.shape[1], profile_scales.shape[1], recipe)
    weights = [value for name, value in twin.named_parameters() if "weight" in name]
    biases = [value for name, value in twin.named_parameters() if "bias" in name]
    groups = [{"params": weights}, {"params": biases, "weight_decay": 0}]
    optimizer = torch.optim.AdamW(groups, recipe.rate, weight_decay=recipe.decay, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0.01, recipe.n_steps)
    for draw in draws:
        batch = [cases[index] for index in draw]
        lengths = [len(case.gaps) for case in batch]
        profiles = torch.tensor(standardised(np.array([c.profile for c in batch]), profile_scales))
        gaps, spans = twin(
            torch.from_numpy(standardised(np.vstack([case.gaps for case in batch]), gap_scales)),
            profiles + recipe.profile_noise * torch.randn_like(profiles),
            torch.tensor(np.repeat(np.arange(len(batch)), lengths)),
            functional.dropout(torch.ones(len(batch), recipe.sizes[1]), recipe.dropout),
        )
        spans = spans * used_spans
        scores = np.split(gaps.detach().numpy(), np.cumsum(lengths[:-1]))
        gap_slopes, span_slopes = [], []
        for case, own, span_weights in zip(batch, scores, spans.detach().numpy(), strict=True):
            _, by_gap, by_span = case.likelihood.loss(own, span_weights)
            # The measures are means over documents, so one with many cuts must not decide.
            weight = len(case.likelihood.bounds) ** -0.75
            gap_slopes.append(weight * by_gap)
            span_slopes.append(weight * by_span)
        optimizer.zero_grad()
        slopes = np.concatenate(gap_slopes, dtype=np.float32), np.float32(span_slopes)
        torch.autograd.backward([gaps, spans], list(map(torch.from_numpy, slopes)))
        nn.utils.clip_grad_norm_(twin.parameters(), 3 * len(batch))
        optimizer.step()
        schedule.step()
    layers = {
        name: torch.vstack([layer.weight.T, layer.bias]).detach().numpy()
        for name, layer in twin.named_children()
    }
    layers |= {"gaps": layers["gaps"][:, 0], "spans": layers["spans"] * used_spans.numpy()}
    layers |= {"count": np.zeros(N_COUNT_FEATURES), "confidence": np.zeros(N_CONFIDENCE_FEATURES)}
    return Network(gap_scales, profile_scales, **layers, trust=np.zeros(N_OUTLINE_FEATURES, "f4"))
