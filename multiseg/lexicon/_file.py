"""The lexicon file: a NumPy zip archive of plain arrays, with nothing pickled."""

import json
import os
import re
import zipfile
import zlib
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from multiseg.lexicon._tables import MOST_WORDS, Tables, pair_keys

FORMAT = 1
LARGEST_BYTES = 4 << 30

# The type and number of axes of each array that is stored as it is.
_ARRAYS = {
    "expressions": (np.int32, 2),
    "counts": (np.int64, 1),
    "passages": (np.int64, 1),
    "nouns": (np.bool_, 1),
    "indptr": (np.int64, 1),
    "levels": (np.uint8, 1),
    "vectors": (np.int8, 2),
}


class _Refusal(ValueError):
    """A file that is sound, but not for this version to read."""


def write_tables(tables: Tables, file: IO[bytes]) -> None:
    """Write a lexicon. Equal tables give equal bytes."""
    header = {
        "format": FORMAT,
        "language": tables.language,
        "credit": tables.credit,
        "words": tables.words,
    }
    # Steps between partners are small, so their high bytes, kept together, compress to little.
    steps = np.diff(tables.partners, prepend=0).astype("<i4")
    arrays = {name: getattr(tables, name) for name in _ARRAYS}
    arrays["partner_steps"] = np.ascontiguousarray(steps.view(np.uint8).reshape(-1, 4).T)
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(_entry("lexicon.json"), json.dumps(header))
        for name, array in arrays.items():
            with archive.open(_entry(f"{name}.npy"), "w", force_zip64=True) as member:
                np.lib.format.write_array(member, array, allow_pickle=False)


def _entry(name: str) -> zipfile.ZipInfo:
    entry = zipfile.ZipInfo(name)
    entry.compress_type = zipfile.ZIP_DEFLATED
    return entry


def _read_array(archive: zipfile.ZipFile, name: str, dtype: type, n_axes: int) -> NDArray[Any]:
    with archive.open(f"{name}.npy") as member:
        np.lib.format.read_magic(member)
        shape, by_columns, stored = np.lib.format.read_array_header_1_0(member)
        if stored.newbyteorder("=") != dtype or len(shape) != n_axes:
            raise ValueError(f"{name} has the wrong type")
        # The bytes that are there decide the memory taken, whatever shape the header claims.
        array = np.frombuffer(member.read(), stored)
        array = array.reshape(shape, order="F" if by_columns else "C")
    return np.ascontiguousarray(array, dtype)


def _check(tables: Tables) -> None:
    """The kernels index with these arrays unchecked."""
    n_words, n_terms = len(tables.words), len(tables.words) + len(tables.expressions)
    if not (
        re.fullmatch("[a-z]{2,3}", tables.language)
        and isinstance(tables.credit, str)
        and all(isinstance(word, str) for word in tables.words)
        and len(tables.vectors) == len(set(tables.words)) == n_words <= MOST_WORDS
        and "" not in tables.words
        and len(tables.counts) == len(tables.passages) == len(tables.nouns) == n_terms
        and (tables.passages > 0).all()
        and (tables.counts >= tables.passages).all()
        and tables.expressions.shape[1] == 2
        and (tables.expressions >= 0).all()
        and (tables.expressions[:, 0] < np.arange(n_words, n_terms)).all()
        and (tables.expressions[:, 1] < n_words).all()
        and (np.diff(pair_keys(*tables.expressions.T)) > 0).all()
        and len(tables.indptr) == n_terms + 1
        and tables.indptr[0] == 0
        and tables.indptr[-1] == len(tables.partners) == len(tables.levels)
        and (tables.indptr[1:] >= tables.indptr[:-1]).all()
    ):
        raise ValueError("its tables do not fit together")
    filled = np.flatnonzero(np.diff(tables.indptr))
    rises = tables.partners[1:] > tables.partners[:-1]
    rises[tables.indptr[filled[1:]] - 1] = True
    if not (
        rises.all()
        and (tables.partners[tables.indptr[filled]] >= 0).all()
        and (tables.partners[tables.indptr[filled + 1] - 1] < filled).all()
    ):
        raise ValueError("its pairs are out of order")


def _read(archive: zipfile.ZipFile) -> Tables:
    if "lexicon.json" not in archive.namelist():
        raise _Refusal("is not a lexicon; make one with `multiseg learn`")
    if sum(entry.file_size for entry in archive.infolist()) > LARGEST_BYTES:
        raise _Refusal(f"unpacks to more than the limit of {LARGEST_BYTES >> 30} GB")
    header = json.loads(archive.read("lexicon.json"))
    if header["format"] > FORMAT:
        raise _Refusal(
            f"is a newer lexicon (format {header['format']}; this version reads {FORMAT}); "
            "upgrade multiseg"
        )
    planes = _read_array(archive, "partner_steps", np.uint8, 2)
    steps = np.stack(list(planes.reshape(4, planes.shape[1])), axis=1).view("<i4").ravel()
    tables = Tables(
        language=header["language"],
        credit=header["credit"],
        words=list(header["words"]),
        partners=np.cumsum(steps, dtype=np.int32),
        **{name: _read_array(archive, name, *kind) for name, kind in _ARRAYS.items()},
    )
    _check(tables)
    return tables


def read_tables(path: str | os.PathLike[str]) -> Tables:
    """Read a lexicon, or say whether the file is another kind, cut short, damaged or too new."""
    name = os.fspath(path)
    with open(path, "rb") as file:
        start = file.read(2)
        if start != b"PK"[: len(start)]:
            raise ValueError(f"{name} is not a lexicon; make one with `multiseg learn`")
        if not zipfile.is_zipfile(file):
            raise ValueError(f"{name} is truncated: the end of the lexicon is missing")
        try:
            with zipfile.ZipFile(file) as archive:
                return _read(archive)
        except _Refusal as refusal:
            raise ValueError(f"{name} {refusal}") from None
        except (
            zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, TypeError,
            ValueError,
        ) as error:  # fmt: skip
            raise ValueError(f"{name} is a damaged lexicon: {error}") from error
