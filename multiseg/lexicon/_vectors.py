"""A vector for each unit, from a lexicon or from the user's encoder."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from multiseg.lexicon._pairs import sum_vectors
from multiseg.lexicon._tables import Tables

Encoder = Callable[[list[str]], ArrayLike]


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


def check_encoder(encoder: object) -> None:
    """Require None or a callable."""
    if encoder is not None and not callable(encoder):
        raise ValueError(
            "encoder must be None or a function from a list of strings to vectors, "
            f"such as a sentence-transformers model's `encode`, not {encoder!r}"
        )


def encode(encoder: Encoder, units: Sequence[str]) -> NDArray[np.float32]:
    """The encoder's vector for each unit, checked and at length 1."""
    if not units:
        return np.zeros((0, 1), dtype=np.float32)
    result = encoder(list(units))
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
