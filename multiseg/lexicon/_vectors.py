"""A vector for each unit, from a lexicon or from the user's encoder."""

import os
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from multiseg.lexicon._encoders import pretrained_encoder
from multiseg.lexicon._pairs import sum_vectors
from multiseg.lexicon._pieces import sum_rows
from multiseg.lexicon._tables import Tables

Encoder = Callable[[list[str]], ArrayLike] | str | os.PathLike[str]


def unit_vectors(
    tables: Tables,
    rows: NDArray[np.int32],
    bags: tuple[NDArray[np.int64], NDArray[np.int32]],
    n_dimensions: int | None = None,
) -> NDArray[np.float32]:
    """The weighted sum of each unit's term vectors; zero for a unit with no known term.

    `rows` is ``tables.rows(terms.vocabulary)`` and `bags` is ``terms.bags(once=True)``.
    """
    width = tables.vectors.shape[1] if n_dimensions is None else n_dimensions
    return sum_vectors(*bags, rows, tables.vector_weights, tables.vectors, width)


def normalized(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """Each row at length 1. Rows of zeros stay as they are."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return vectors / np.maximum(lengths, np.float32(1e-12))[:, None]


def sum_runs(vectors: NDArray[np.float32], bounds: NDArray[np.int64]) -> NDArray[np.float32]:
    """The sum of the rows between each two bounds, several times faster than `reduceat`."""
    rows, ones = np.arange(len(vectors), dtype=np.int32), np.ones(len(vectors), dtype=np.float32)
    return sum_rows(bounds, rows, ones, vectors)


def sum_groups(
    vectors: NDArray[np.float32], groups: NDArray[np.integer], n_groups: int
) -> NDArray[np.float32]:
    """The sum of the rows in each group."""
    order = np.argsort(groups, kind="stable")
    bounds = groups[order].searchsorted(np.arange(n_groups + 1))
    return sum_rows(bounds, order.astype(np.int32), np.ones(len(order), dtype=np.float32), vectors)


def check_encoder(encoder: object) -> None:
    """Require None, a callable, or a pretrained model that loads."""
    if isinstance(encoder, str | os.PathLike):
        pretrained_encoder(encoder)
    elif encoder is not None and not callable(encoder):
        raise ValueError(
            "encoder must be None, a model's hub name or folder, or a function from a list of "
            f"strings to vectors, not {encoder!r}"
        )


def encode(encoder: Encoder, units: Sequence[str]) -> NDArray[np.float32]:
    """The encoder's vector for each unit, checked and at length 1."""
    if not units:
        return np.zeros((0, 1), dtype=np.float32)
    result = (encoder if callable(encoder) else pretrained_encoder(encoder))(list(units))
    wanted = f"encoder must return one vector of numbers for each of the {len(units)} strings"
    try:
        dense = result.toarray() if hasattr(result, "toarray") else result
        vectors = np.asarray(dense, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{wanted}, all of one length") from error
    if vectors.ndim != 2 or len(vectors) != len(units) or not vectors.size:
        raise ValueError(f"{wanted}, but returned the shape {vectors.shape}")
    if not np.isfinite(vectors).all():
        raise ValueError(f"{wanted}, but returned NaN or infinity")
    return normalized((vectors / (np.abs(vectors).max() or 1)).astype(np.float32, order="C"))
