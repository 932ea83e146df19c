"""Pretrained sentence encoders, named by their folder or their hub name, on ONNX Runtime."""

import json
import os
from collections.abc import Callable, Sequence
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multiseg.common import check_choice, missing_extra

# Sentence encoders are trained on texts of about this length, and cost grows faster past it.
_MOST_TOKENS = 128
_TOKENS_A_BATCH = 4096
_TOKENIZER, _POOLING = "tokenizer.json", "1_Pooling/config.json"
_MODELS = ("onnx/model.onnx", "model.onnx")
# Each `pooling_mode`, the ending of its own key in older files, and its work on a batch's tokens.
_POOLINGS: dict[str, tuple[str, Callable[[Any], Any]]] = {
    "cls": ("cls_token", lambda x: x[:, 0]),
    "max": ("max_tokens", lambda x: x.max(axis=1)),
    "mean": ("mean_tokens", lambda x: x.mean(axis=1)),
    "mean_sqrt_len_tokens": ("mean_sqrt_len_tokens", lambda x: x.sum(axis=1) / x.shape[1] ** 0.5),
    "weightedmean": ("weightedmean_tokens", lambda x: np.average(x, 1, np.arange(x.shape[1]) + 1)),
    "lasttoken": ("lasttoken", lambda x: x[:, -1]),
}


def _poolings(config: dict[str, Any]) -> list[Callable[[Any], Any]]:
    """What a model's pooling file asks for. The results of several are joined."""
    flagged = [mode for mode, (key, _) in _POOLINGS.items() if config.get(f"pooling_mode_{key}")]
    modes = config.get("pooling_mode") or flagged or "mean"
    modes = [modes] if isinstance(modes, str) else modes
    for mode in modes:
        check_choice("the encoder's pooling_mode", mode, _POOLINGS)
    return [_POOLINGS[mode][1] for mode in modes]


def pretrained_encoder(name: str | os.PathLike[str]) -> "_OnnxEncoder":
    """The encoder in a folder, or the one with that name on the Hugging Face Hub. It is kept."""
    if not all(map(find_spec, ("onnxruntime", "tokenizers", "huggingface_hub"))):
        raise missing_extra("a named encoder", "encoder")
    if os.path.isdir(name):
        return _load(os.path.abspath(name), os.fspath(name))
    if not isinstance(name, str) or os.path.isabs(name) or name.count("/") != 1 or name[0] == ".":
        raise ValueError(
            f"encoder {os.fspath(name)!r} is neither a folder nor a hub name, "
            "such as 'Xenova/all-MiniLM-L6-v2'"
        )
    return _load(_download(name), name)


@lru_cache(maxsize=8)
def _download(name: str) -> str:
    from huggingface_hub import snapshot_download

    files = [_TOKENIZER, _POOLING, *_MODELS, *(f"{model}_data" for model in _MODELS)]
    try:
        return snapshot_download(name, allow_patterns=files)
    except Exception as error:  # the client's errors have no common base
        cause = str(error).strip().partition("\n")[0]
        raise ValueError(
            f"encoder {name!r} is not a folder, and the Hugging Face Hub did not give it: {cause}"
        ) from error


@lru_cache(maxsize=2)
def _load(folder: str, name: str) -> "_OnnxEncoder":
    model = next((path for file in _MODELS if (path := Path(folder, file)).is_file()), None)
    if model is None or not Path(folder, _TOKENIZER).is_file():
        raise ValueError(
            f"encoder {name!r} needs {_TOKENIZER} and {' or '.join(_MODELS)}. Name an ONNX export, "
            "such as 'Xenova/all-MiniLM-L6-v2', or in Python pass a model's `encode` function"
        )
    try:
        return _OnnxEncoder(Path(folder), model)
    except Exception as error:  # neither library's errors have a common base
        raise ValueError(f"encoder {name!r} could not be loaded: {error}") from error


def _tokenizer(path: Path) -> Any:
    from tokenizers import Tokenizer

    truncation = {
        "max_length": _MOST_TOKENS,
        "strategy": "LongestFirst",
        "direction": "Right",
        "stride": 0,
    }
    settings = json.loads(path.read_bytes()) | {"padding": None, "truncation": truncation}
    tokenizer = Tokenizer.from_str(json.dumps(settings))
    # From version 1 on, only a compiled tokenizer encodes.
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


class _OnnxEncoder:
    """Pools a transformer's token vectors: by their mean, or by the first if the model says so."""

    def __init__(self, folder: Path, model: Path) -> None:
        from onnxruntime import InferenceSession

        self._session = InferenceSession(model, providers=["CPUExecutionProvider"])
        self._tokenizer = _tokenizer(folder / _TOKENIZER)
        pooling = json.loads(path.read_bytes()) if (path := folder / _POOLING).is_file() else {}
        self._poolings = _poolings(pooling)

    def __call__(self, texts: Sequence[str]) -> NDArray[np.float32]:
        # Texts of one length go together, so none is padded. In sorted order, the batches and so
        # the last digits are the same whatever the order of the sources.
        by_length: dict[int, dict[str, list[int]]] = {}
        for text in sorted(set(texts)):
            ids = self._tokenizer.encode(text.encode("utf-8", "replace").decode()).ids
            by_length.setdefault(len(ids), {})[text] = ids
        vectors: dict[str, NDArray[np.float32]] = {}
        for length, group in by_length.items():
            members, size = list(group), _TOKENS_A_BATCH // max(length, 1)
            for start in range(0, len(members), size):
                batch = members[start : start + size]
                tokens = np.array([group[text] for text in batch], dtype=np.int64)
                vectors.update(zip(batch, self._run(tokens), strict=True))
        return np.array([vectors[text] for text in texts])

    def _run(self, tokens: NDArray[np.int64]) -> NDArray[np.float32]:
        known = {
            "input_ids": tokens,
            "attention_mask": np.ones_like(tokens),
            "token_type_ids": np.zeros_like(tokens),
        }
        inputs = {wanted.name: known.get(wanted.name) for wanted in self._session.get_inputs()}
        found = self._session.run(None, inputs)[0]
        if found.ndim == 3:  # some exports pool by themselves
            found = np.hstack([pool(found) for pool in self._poolings])
        return np.array(found, dtype=np.float32)
