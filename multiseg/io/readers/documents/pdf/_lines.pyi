import numpy as np
from numpy.typing import NDArray

from multiseg.io.readers.documents.pdf._glyphs import Glyphs
from multiseg.io.readers.documents.pdf._page import Line, Rule, Style, Tag

class Setter:
    def __init__(
        self,
        glyphs: Glyphs,
        styles: list[Style],
        tags: list[Tag | None],
        content_ids: NDArray[np.int32],
        borders: list[Rule],
        targets: list[str],
        is_typeset: bool,
    ) -> None: ...
    def lines(self, page: int) -> list[Line]: ...
