"""Ask the sentence encoder that the word-piece vectors are distilled from.

A piece goes in between two marks. Their states hardly depend on the piece, so for the rarer pieces
they are predicted from its own, which more than halves the work.
"""

import json
import unicodedata
from collections.abc import Callable, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

NAME = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WORD_START = "▁"
_AT_ONCE = 512
# The likeliest pieces are most of any text, so they are worked out in full. So is one in this many
# of the others, to fit the predictions on.
_N_LIKELIEST, _ONE_IN = 8000, 50
_RIDGE = 5.0

Prediction = Callable[[Tensor], Tensor]


def _regression(inputs: Tensor, outputs: Tensor) -> Prediction:
    centred = inputs - inputs.mean(0)
    ridge = _RIDGE * centred.var(0).mean() * torch.eye(inputs.shape[1])
    weights = torch.linalg.solve(centred.T @ centred + ridge, centred.T @ outputs)
    intercepts = outputs.mean(0) - inputs.mean(0) @ weights
    return lambda rows: torch.addmm(intercepts, rows, weights)


def _alone(layer: nn.Module, states: Tensor, marks: Prediction) -> Tensor:
    """One layer's work on the pieces' states, given a guess at the marks' keys and values."""
    attention = layer.attention.self
    shape = len(states), -1, attention.num_attention_heads, attention.attention_head_size
    keys, values = (
        torch.cat([project(states), guessed], dim=1).view(shape)
        for project, guessed in zip(
            (attention.key, attention.value), marks(states).chunk(2, dim=1), strict=True
        )
    )
    scores = (attention.query(states).view(shape) * keys).sum(3, keepdim=True) / shape[3] ** 0.5
    attended = (functional.softmax(scores, dim=1) * values).sum(1).flatten(1)
    states = layer.attention.output(attended, states)
    return layer.output(layer.intermediate(states), states)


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

    def _rows(self, ids: Sequence[int]) -> Tensor:
        first, last = self._tokenizer.cls_token_id, self._tokenizer.sep_token_id
        return torch.tensor([[first, number, last] for number in ids])

    def _in_full(self, rows: Tensor) -> tuple[Tensor, list[Prediction], Prediction]:
        """Some pieces' vectors; predictions of the marks in each layer, and of the vector."""
        parts = [self._model(p, output_hidden_states=True) for p in rows.split(_AT_ONCE)]
        layers = map(torch.cat, zip(*(part.hidden_states for part in parts), strict=True))
        whole = next(layers)
        states, marks = whole[:, 1], []
        for layer in self._model.encoder.layer:
            attention = layer.attention.self
            seen = [own(whole[:, ::2]).flatten(1) for own in (attention.key, attention.value)]
            marks.append(_regression(states, torch.cat(seen, dim=1)))
            states, whole = _alone(layer, states, marks[-1]), next(layers)
        return whole.mean(1), marks, _regression(states, whole.mean(1))

    @torch.inference_mode()
    def vectors(self, ids: Sequence[int]) -> NDArray[np.float16]:
        """What the encoder makes of each piece by itself. The likeliest must come first."""
        rows, places = self._rows(ids), torch.arange(len(ids))
        is_exact = (places < _N_LIKELIEST) | (places % _ONE_IN == 0)
        exact, marks, vector = self._in_full(rows[is_exact])
        result = torch.empty(len(ids), exact.shape[1])
        result[is_exact] = exact
        for part in filter(len, places[~is_exact].split(_AT_ONCE)):
            states = self._model.embeddings(rows[part])[:, 1]
            for layer, own in zip(self._model.encoder.layer, marks, strict=True):
                states = _alone(layer, states, own)
            result[part] = vector(states)
        return result.half().numpy()
