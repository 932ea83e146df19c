"""all-MiniLM-L6-v2 on onnxruntime, as an `encoder`.

Needs ``pip install onnxruntime "tokenizers>=1" huggingface_hub``; the model downloads on first use.
"""

import hashlib
from pathlib import Path

import numpy as np

MODEL = "Xenova/all-MiniLM-L6-v2"
MAX_TOKENS = 128


class MiniLM:
    """Mean-pooled sentence vectors, on one thread. `cache` is a folder that keeps them."""

    def __init__(self, cache=None):
        import onnxruntime
        from huggingface_hub import hf_hub_download
        from tokenizers import Tokenizer, Truncation

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        model = hf_hub_download(MODEL, "onnx/model.onnx")
        self.session = onnxruntime.InferenceSession(model, options)
        tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=MAX_TOKENS)
        self.tokenizer = tokenizer.compile()
        self.cache = cache

    def _encode(self, units):
        tokens = [self.tokenizer.encode(unit).ids for unit in units]
        lengths = np.array([len(ids) for ids in tokens])
        vectors = np.empty((len(units), 384), dtype=np.float32)
        # Units of one length go together, so that no time is spent on padding.
        for length in np.unique(lengths):
            rows = np.flatnonzero(lengths == length)
            ids = np.array([tokens[row] for row in rows], dtype=np.int64)
            inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            vectors[rows] = self.session.run(None, inputs)[0].mean(axis=1)
        return vectors

    def __call__(self, units):
        if self.cache is None:
            return self._encode(units)
        path = Path(self.cache, hashlib.sha256("\0".join(units).encode()).hexdigest() + ".npy")
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            np.save(path, self._encode(units))
        return np.load(path)
