"""What the `tokenizer` parameter stands for: a way to count the tokens of many texts."""

import os
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from multiseg.common import missing_extra

TokenizerLike = Any
Counter = Callable[[list[str]], list[Any]]

# Encodings are large, so few are kept at once.
_TEXTS_AT_ONCE = 2000
# What Hugging Face's tokenizers have: before version 1, and since then uncompiled and compiled.
_HUGGING_FACE_MARKS = ("encode_batch_fast", "piece_normalizer", "decode_stream")


def _ready(tokenizer: Any) -> Any:
    """A tokenizer's file often tells it to truncate, which would hide every excess."""
    if hasattr(tokenizer, "compile"):  # from version 1 of the library, which is told at each call
        return tokenizer.compile()
    if hasattr(tokenizer, "no_truncation") and (tokenizer.truncation or tokenizer.padding):
        tokenizer = type(tokenizer).from_str(tokenizer.to_str())
        tokenizer.no_truncation()
        tokenizer.no_padding()
    return tokenizer


@lru_cache(maxsize=4)
def _load(name: str, version: int | None) -> Any:
    try:
        from tokenizers import Tokenizer
    except ImportError as error:
        raise ValueError(missing_extra("A tokenizer's name or file", "tokens")) from error
    try:
        load = Tokenizer.from_pretrained if version is None else Tokenizer.from_file
        return _ready(load(name))
    except Exception as error:  # the library raises no narrower kind
        reason = str(error).strip().partition("\n")[0]
        raise ValueError(
            f"tokenizer {name!r} is neither a tokenizer.json, nor a folder or a reachable hub "
            f"model that has one: {reason}"
        ) from error


def load_tokenizer(tokenizer: TokenizerLike) -> Any:
    """The tokenizer that a name, a file or a folder stands for. Anything else is left as it is."""
    if not isinstance(tokenizer, str | os.PathLike):
        return tokenizer
    path = Path(tokenizer)
    path = path / "tokenizer.json" if path.is_dir() else path
    if path.is_file():
        return _load(str(path.resolve()), path.stat().st_mtime_ns)
    if not isinstance(tokenizer, str) or path.suffix == ".json":
        raise ValueError(f"tokenizer: there is no file {str(path)!r}")
    return _load(tokenizer, None)


def _count_encodings(encode: Callable[[list[str]], list[Any]], texts: list[str]) -> list[int]:
    # Half of a surrogate pair cannot cross into the library.
    texts = [text.encode("utf-8", "replace").decode() for text in texts]
    return [
        len(encoding)
        for first in range(0, len(texts), _TEXTS_AT_ONCE)
        for encoding in encode(texts[first : first + _TEXTS_AT_ONCE])
    ]


def _count_each(encode: Callable[[str], Any], texts: list[str]) -> list[Any]:
    return [len(found) if isinstance(found, list) else found for found in map(encode, texts)]


def is_library_tokenizer(tokenizer: TokenizerLike) -> bool:
    """Whether it is Hugging Face's or tiktoken's, whose counts nearly add up over a text."""
    marks = ("backend_tokenizer", "encode_ordinary", *_HUGGING_FACE_MARKS)
    return isinstance(tokenizer, str | os.PathLike) or any(hasattr(tokenizer, m) for m in marks)


def token_counter(tokenizer: TokenizerLike) -> Counter:
    """Counts as a model would, with the special tokens that its tokenizer adds."""
    tokenizer = load_tokenizer(tokenizer)
    tokenizer = getattr(tokenizer, "backend_tokenizer", tokenizer)
    if any(hasattr(tokenizer, mark) for mark in _HUGGING_FACE_MARKS):
        tokenizer = _ready(tokenizer)
        encode = getattr(tokenizer, "encode_batch_fast", None) or partial(
            tokenizer.encode_batch, padding=None, truncation=None
        )
        return partial(_count_encodings, encode)
    # tiktoken's `encode` refuses a text that spells one of its special tokens.
    for method in ("encode_ordinary", "encode", "__call__"):
        if not isinstance(tokenizer, bytes) and hasattr(tokenizer, method):
            return partial(_count_each, getattr(tokenizer, method))
    raise ValueError(
        "tokenizer must be a hub name, a path, a tokenizer, or a function from a text to its "
        f"tokens or their number, not {tokenizer!r}"
    )
