from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

SHAPE: np.dtype[Any]
LOOK: np.dtype[Any]
POINT: np.dtype[Any]
GLYPH: np.dtype[Any]
Element: TypeAlias = tuple[str, int, int, list[Element | int]]

def shapes_of(page: int) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]: ...
def is_plain(table: NDArray[Any], crop: tuple[float, float, float, float]) -> bool: ...
def glyphs_of(text_page: int, shapes: NDArray[Any]) -> NDArray[Any]: ...
def elements_of(tree: int) -> list[Element]: ...
