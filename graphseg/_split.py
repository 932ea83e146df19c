"""The one call that cuts a document."""

from graphseg._engine import Engine
from multiseg.common import warn_unused
from multiseg.io.readers import Source, as_document
from multiseg.lexicon import Encoder, LexiconLike, fit_lexicon
from multiseg.spans import Decoder, LengthFunction, Scorer
from multiseg.text import Segmentation, Unit


def split(
    source: Source,
    n_segments: int | None = None,
    *,
    segment_length: float | None = None,
    min_words: int | None = None,
    max_words: int | None = None,
    min_seconds: float | None = None,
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
        A string is always the text itself, and never a file's name.

    Returns
    -------
    Segmentation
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
