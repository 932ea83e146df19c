"""Ask the sentence encoder that the word-piece vectors are distilled from."""

import json
import unicodedata
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer

NAME = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WORD_START = "▁"
_AT_ONCE = 640


class Teacher:
    """The encoder, and the pieces of its vocabulary."""

    def __init__(self, name: str = NAME) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(name)
        self._model = AutoModel.from_pretrained(name).eval()

    def pieces(self) -> dict[str, tuple[int, float]]:
        """Each piece of a word in lower case, with its likeliest spelling's id and log chance."""
        vocabulary = json.loads(self._tokenizer.backend_tokenizer.to_str())["model"]["vocab"]
        found: dict[str, tuple[int, float]] = {}
        for number, (spelling, score) in sorted(enumerate(vocabulary), key=lambda row: -row[1][1]):
            letters = spelling.removeprefix(WORD_START)
            if letters and all(unicodedata.category(c)[0] in "LNM" for c in letters):
                piece = "".join(character.lower()[0] for character in spelling)
                best, total = found.get(piece, (number, -np.inf))
                found[piece] = best, float(np.logaddexp(total, score))
        return found

    @torch.inference_mode()
    def vectors(self, ids: Sequence[int]) -> NDArray[np.float16]:
        """What the encoder makes of each piece by itself."""
        first, last = self._tokenizer.cls_token_id, self._tokenizer.sep_token_id
        rows = torch.tensor([[first, number, last] for number in ids])
        means = [self._model(part).last_hidden_state.mean(1) for part in rows.split(_AT_ONCE)]
        return torch.cat(means).half().numpy()
