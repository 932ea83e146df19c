"""The parameters on the size of segments."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from multiseg.common import check_choice, check_number
from multiseg.spans._gauges import Characters, Counted, Gauge, Seconds, Words
from multiseg.spans._tokenizers import Counter, TokenizerLike, is_library_tokenizer, token_counter
from multiseg.text import Document

LengthFunction = Callable[[str], float]

# Joining sentences changes their tokens only at the seams, and never by a quarter.
_TRUSTED_SHARE = 0.8
_BOUNDS = ("min_words", "max_words", "max_tokens", "max_chars", "min_seconds", "max_seconds")


def name_of(document: Document) -> str:
    return document.name or "the document"


def check_count_fits(n_segments: int | None, document: Document) -> None:
    """Require a unit for each segment. An empty document passes, and gets no segment."""
    if n_segments is not None and 0 < len(document) < n_segments:
        raise ValueError(
            f"n_segments={n_segments} is more than the {len(document)} units of {name_of(document)}"
        )


@dataclass(frozen=True)
class Limits:
    """`graphseg.split` documents each field."""

    segment_length: float | None = None
    min_words: int | None = None
    max_words: int | None = None
    min_seconds: float | None = None
    length_function: LengthFunction | None = None
    max_seconds: float | None = None
    target_seconds: float | None = None
    max_tokens: int | None = None
    tokenizer: TokenizerLike = None
    max_chars: int | None = None
    overlap: int = 0
    soft_min: bool = False

    def check(self) -> None:
        check_number("segment_length", self.segment_length, at_least=1, optional=True)
        check_number("min_words", self.min_words, integer=True, at_least=0, optional=True)
        for name in ("max_words", "max_tokens", "max_chars"):
            check_number(name, getattr(self, name), integer=True, at_least=1, optional=True)
        check_number("min_seconds", self.min_seconds, at_least=0, optional=True)
        for name in ("max_seconds", "target_seconds"):
            check_number(name, getattr(self, name), above=0, optional=True)
        check_number("overlap", self.overlap, integer=True, at_least=0)
        check_choice("soft_min", self.soft_min, (True, False))
        if self.length_function is not None and not callable(self.length_function):
            raise ValueError(
                "length_function must be None or a function from a text to its length, "
                f"such as len, not {self.length_function!r}"
            )
        if self.tokenizer is not None:
            self._count_tokens  # noqa: B018 (loading it checks it)
        self._check_together()

    def _check_together(self) -> None:
        if self.max_tokens and self.tokenizer is None:
            raise ValueError(
                "max_tokens needs a tokenizer: that of the model which will read the chunks, "
                "as a hub name or the path of its tokenizer.json"
            )
        if self.segment_length and self.target_seconds:
            raise ValueError("Give segment_length or target_seconds, not both")
        for kind in ("words", "seconds"):
            least, most = getattr(self, f"min_{kind}"), getattr(self, f"max_{kind}")
            if least and most and least > most:
                raise ValueError(f"min_{kind}={least} is more than max_{kind}={most}")
        if self.overlap and self.overlap >= (most := getattr(self, self.overlap_name) or math.inf):
            raise ValueError(f"overlap={self.overlap} must be less than {self.overlap_name}={most}")

    @cached_property
    def _count_tokens(self) -> Counter:
        return token_counter(self.tokenizer)

    @property
    def overlap_name(self) -> str:
        """The limit in whose units the overlap is counted."""
        if self.max_tokens:
            return "max_tokens"
        return "max_chars" if self.max_chars and not self.max_words else "max_words"

    @property
    def caps_length(self) -> bool:
        return bool(self.max_words or self.max_tokens or self.max_chars)

    def named(self, count: int | None) -> str:
        """The limits that are set, for a message."""
        values = {"n_segments": count} | {name: getattr(self, name) for name in _BOUNDS}
        values["overlap"] = self.overlap
        return ", ".join(f"{name}={value}" for name, value in values.items() if value)

    def _count_lengths(self, texts: list[str]) -> list[float]:
        assert self.length_function is not None
        return list(map(self.length_function, texts))

    def token_gauge(self, document: Document, is_thorough: bool = False) -> Counted:
        """Counts the tokens of chunks with their contexts, whether or not they have a limit."""
        bounds = "max_tokens", 0, self.max_tokens or math.inf
        trusted = _TRUSTED_SHARE if is_library_tokenizer(self.tokenizer) else 0
        gauge = Counted(*bounds, trusted, is_thorough, count=self._count_tokens)
        gauge.count_in_context(document)
        return gauge

    def gauges(self, document: Document, is_thorough: bool = False) -> list[Gauge]:
        """A fresh gauge for each limit that is set."""
        for name in ("min_seconds", "max_seconds", "target_seconds"):
            if getattr(self, name) and document.times is None:
                raise ValueError(f"{name} needs times, and {name_of(document)} has none")
        found: list[Gauge] = []
        if self.max_chars:
            found.append(Characters("max_chars", 0, self.max_chars))
        if self.min_words or self.max_words or (self.overlap and not self.caps_length):
            bounds = "max_words", self.min_words or 0, self.max_words or math.inf
            if self.length_function is None:
                found.append(Words(*bounds))
            elif self.length_function is len:
                found.append(Characters(*bounds))
            else:
                found.append(Counted(*bounds, 0, is_thorough, count=self._count_lengths))
        if self.max_tokens:
            found.append(self.token_gauge(document, is_thorough))
        if self.min_seconds:
            found.append(Seconds("max_seconds", least=self.min_seconds))
        if self.max_seconds:
            found.append(Seconds("max_seconds", most=self.max_seconds))
        return found
