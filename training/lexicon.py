"""Make a lexicon file the embedded English one: python -m training.lexicon FILE

It is counted from unlabelled text by `multiseg learn`; docs/lexicons.md has the command.
"""

import sys
from dataclasses import fields
from pathlib import Path

import numpy as np

from multiseg.lexicon._file import read_tables
from multiseg.models import model_folder, save_model


def embed(lexicon: Path, out: Path) -> None:
    tables = read_tables(lexicon)
    parts = {field.name: getattr(tables, field.name) for field in fields(tables)}
    arrays = {name: part for name, part in parts.items() if isinstance(part, np.ndarray)}
    header = {name: part for name, part in parts.items() if name not in arrays}
    save_model(model_folder("english", out), arrays, **header)


if __name__ == "__main__":
    embed(Path(sys.argv[1]), Path(__file__).parents[1])
