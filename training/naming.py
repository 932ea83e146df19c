"""Fit what a heading says of the sentences under it, on the titles in train/."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from multiseg.compare.claims import centred
from multiseg.lexicon import meaning_vectors, normalized
from multiseg.models import model_folder, save_model
from multiseg.text import Document, analyze
from training.corpora import NEVER_FITTED, rows_by_set
from training.sets import sections_of

N_HIDDEN, N_STEPS, DOCUMENTS_A_STEP, UNITS_A_SECTION = 128, 2000, 10, 10
SHARPNESS = 10
# Another document's heading is a likelier wrong answer by its subject alone, so it counts for less.
OTHER_DOCUMENTS = -1.5


class Headed(NamedTuple):
    """The vectors of a document's headings and of some of its units, and each unit's heading."""

    names: torch.Tensor
    units: torch.Tensor
    owners: torch.Tensor


def _headed(path: Path) -> Iterator[Headed]:
    for row in (row for rows in rows_by_set(path) for row in rows):
        sections = [section for section in sections_of(row) if section.title]
        if len(sections) > 2:
            drawn = [s.units[:: len(s.units) // UNITS_A_SECTION + 1] for s in sections]
            texts = [section.title for section in sections] + [u for own in drawn for u in own]
            vectors = meaning_vectors(analyze([Document.from_units(texts)], "en", stem=False))
            names, units = np.split(vectors, [len(sections)])
            units = centred(units, np.array([0, len(units)]))
            owners = np.repeat(np.arange(len(drawn)), list(map(len, drawn)))
            yield Headed(*map(torch.tensor, (normalized(names), normalized(units), owners)))


def fit(corpora: Path, out: Path, *, quick: bool = False) -> None:
    paths = sorted(Path(corpora, "train").glob("*.jsonl.xz"))
    groups = [list(_headed(path)) for path in paths if path.name.split(".")[0] not in NEVER_FITTED]
    documents = [document for group in groups for document in group]
    shares = np.array([len(group) ** -0.4 for group in groups for _ in group])
    torch.manual_seed(0)
    size, n_steps = documents[0].names.shape[1], 20 if quick else N_STEPS
    layers = {"hidden": nn.Linear(size, N_HIDDEN), "names": nn.Linear(N_HIDDEN, size)}
    for_units = nn.Linear(size, size, bias=False)
    parameters = [p for layer in (*layers.values(), for_units) for p in layer.parameters()]
    optimizer = torch.optim.AdamW(parameters, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 4e-3, total_steps=n_steps)
    shape = n_steps, DOCUMENTS_A_STEP
    for draw in np.random.default_rng(0).choice(len(documents), shape, p=shares / shares.sum()):
        names, units, owners = zip(*(documents[index] for index in draw), strict=True)
        n_names, n_units = (torch.tensor(list(map(len, parts))) for parts in (names, units))
        is_other = torch.repeat_interleave(n_units)[:, None] != torch.repeat_interleave(n_names)
        truth = torch.cat(owners) + (n_names.cumsum(0) - n_names).repeat_interleave(n_units)
        names, units = torch.cat(names), torch.cat(units)
        hidden = functional.relu(layers["hidden"](functional.dropout(names, 0.1)))
        fits = (units + for_units(units)) @ functional.normalize(names + layers["names"](hidden)).T
        optimizer.zero_grad()
        functional.cross_entropy(SHARPNESS * fits + OTHER_DOCUMENTS * is_other, truth).backward()
        optimizer.step()
        schedule.step()
    arrays = {name: torch.vstack([layer.weight.T, layer.bias]) for name, layer in layers.items()}
    arrays["units"] = for_units.weight.T.contiguous()
    folder = model_folder("naming", out)
    save_model(folder, {name: array.detach().numpy() for name, array in arrays.items()})
