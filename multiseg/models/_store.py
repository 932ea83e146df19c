"""Models inside the package: a folder of plain arrays, and a header with the format's version.

The arrays are mapped from disk, so a short text loads only the rows that it needs.
"""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

FORMAT = 1
Arrays = Mapping[str, NDArray[Any]]


def model_folder(name: str, root: Path | None = None) -> Path:
    """Where a model lies in the checkout at `root`, or else where it is read from.

    That is this package, unless the variable MULTISEG_MODELS names a folder of other weights.
    """
    if root is not None:
        return root / "multiseg" / "models" / name
    return Path(os.environ.get("MULTISEG_MODELS") or Path(__file__).parent, name)


def save_model(folder: Path, arrays: Arrays, **header: Any) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for old in folder.glob("*.npy"):
        old.unlink()  # a process that has it mapped keeps the old bytes
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", np.ascontiguousarray(array), allow_pickle=False)
    header = {"format": FORMAT, "arrays": list(arrays), **header}
    (folder / "model.json").write_text(json.dumps(header, ensure_ascii=False) + "\n", "utf-8")


def load_model(folder: Path) -> tuple[dict[str, NDArray[Any]], dict[str, Any]]:
    """The arrays, and the rest of the header."""
    header = json.loads((folder / "model.json").read_text("utf-8"))
    if (version := header.pop("format")) != FORMAT:
        raise ValueError(f"{folder} holds a model of format {version}; this version reads {FORMAT}")
    arrays = {
        name: np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))
        for name in header.pop("arrays")
    }
    return arrays, header
