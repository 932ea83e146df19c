"""The one call that cuts a document."""

from graphseg._engine import Engine
from multiseg.common import warn_unused
from multiseg.io.readers import Source, as_document
from multiseg.lexicon import Encoder, LexiconLike, fit_lexicon
from multiseg.results import Segmentation
from multiseg.spans import Decoder, LengthFunction, Scorer, TokenizerLike
from multiseg.text import Unit
from multiseg.titles import Titler


def split(
    source: Source,
    n_segments: int | None = None,
    *,
    segment_length: float | None = None,
    min_words: int | None = None,
    max_words: int | None = None,
    min_seconds: float | None = None,
    max_seconds: float | None = None,
    target_seconds: float | None = None,
    max_tokens: int | None = None,
    tokenizer: TokenizerLike = None,
    max_chars: int | None = None,
    overlap: int = 0,
    soft_min: bool = False,
    levels: int = 1,
    titler: Titler | None = None,
    length_function: LengthFunction | None = None,
    unit: Unit = "sentence",
    language: str = "auto",
    lexicon: LexiconLike = "auto",
    encoder: Encoder | None = None,
    scorer: Scorer | None = None,
    decoder: Decoder | None = None,
) -> Segmentation:
    """Cut one document where its topic changes.

    Parameters
    ----------
    source : str, Path or Document
        A string is the text itself. One that is only a file's name is refused.
    n_segments : int, optional
        By default the model decides, and may find one. With a count, no segment is under a fifth
        of the mean length, unless the model is sure of every cut of a text, or a lower limit is
        given; ``min_words=0`` lifts the rule.
    segment_length : float, optional
        The mean number of units wanted in a segment. `n_segments` and the limits overrule it.
    min_words, max_words : int, optional
        Hard limits on every segment. Raw text is split finer than sentences where they demand
        it; units that you give are kept whole. A document under `min_words` is returned whole.
    min_seconds, max_seconds : float, optional
        Hard limits for a recording, which must have times.
    target_seconds : float, optional
        The mean length wanted for a recording's segments. `n_segments` and the limits overrule it.
    max_tokens : int, optional
        A hard limit on each segment's `context` and text, with the special tokens that are added.
    tokenizer : str, Path or tokenizer, optional
        A model's name on the Hugging Face hub, a ``tokenizer.json`` or its folder; a tokenizer of
        tokenizers, transformers or tiktoken; or a function from a text to its number of tokens.
    max_chars : int, optional
        A hard limit in characters. A run with no space is split to fit.
    overlap : int, default=0
        Each segment's text starts with up to this much of the one before, and still keeps the
        upper limits. It counts tokens with `max_tokens`, characters with `max_chars` alone, and
        otherwise words.
    soft_min : bool, default=False
        Give a short segment where the lower limits would mean an error, or a cut inside a
        sentence, a table row or code.
    levels : int, default=1
        With 2 or more, a segment that has subtopics holds them in `Segment.children`. A count or
        a wanted length is that of the first level.
    titler : callable, optional
        Maps a segment's text to its title, or to None to keep the built-in one.
    length_function : callable, optional
        Maps a text to its length. The two limits on words then apply to that.
    unit : {"sentence", "paragraph"}, default="sentence"
        What raw text is split into. Cuts fall between units.
    language : str, default="auto"
        A code or English name.
    lexicon : {"auto", "learn"}, Lexicon, path or None, default="auto"
        Which terms go together. "auto" is the embedded lexicon for English, and "learn" makes one
        from the source.
    encoder : callable, optional
        Maps a list of strings to one vector for each. Its vectors are further evidence.
    scorer : multiseg.spans.Scorer, optional
        By default, `GraphScorer`.
    decoder : multiseg.spans.Decoder, optional
        By default `multiseg.spans.LeastRisk`, or `multiseg.spans.Chunks` under an upper limit on
        the text with no count.

    Returns
    -------
    Segmentation

    Raises
    ------
    ValueError
        If the limits cannot all hold. The message names them.
    """
    given = locals()
    parameters = {name: given[name] for name in Engine.parameters()}
    engine = Engine(**parameters)
    engine.warn_of_unused()
    if scorer is not None:
        warn_unused(engine, ["lexicon"], "the default scorer")
    document = as_document(source, unit=unit, language=language)
    parameters["lexicon"] = fit_lexicon(lexicon, [document], language)
    return Engine(**parameters).segment([document])[0]
