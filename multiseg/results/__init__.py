"""What the models return, as plain data, and the words that every output uses for it."""

from multiseg.results._answers import (
    Answer as Answer,
    AnswerStatus as AnswerStatus,
    cell_text as cell_text,
    departures as departures,
    leading_values as leading_values,
    place_of as place_of,
    shown_quotes as shown_quotes,
    value_spans as value_spans,
    values_in as values_in,
)
from multiseg.results._change_list import (
    ChangeList as ChangeList,
    alerts_of as alerts_of,
    tally as tally,
)
from multiseg.results._changes import (
    CHANGE_KINDS as CHANGE_KINDS,
    Change as Change,
    ChangeKind as ChangeKind,
    Edit as Edit,
    Part as Part,
)
from multiseg.results._chapters import (
    YOUTUBE_MIN_CHAPTERS as YOUTUBE_MIN_CHAPTERS,
    YOUTUBE_MIN_SECONDS as YOUTUBE_MIN_SECONDS,
    chapter_title as chapter_title,
    title_of as title_of,
)
from multiseg.results._deferred import changed as changed
from multiseg.results._findings import (
    Dispute as Dispute,
    Findings as Findings,
    Run as Run,
    Side as Side,
    marks_of as marks_of,
)
from multiseg.results._marks import (
    Mark as Mark,
    inline_marks as inline_marks,
    row_marks as row_marks,
    side_marks as side_marks,
)
from multiseg.results._output import (
    Piece as Piece,
    Result as Result,
    common_folder as common_folder,
    n_words as n_words,
)
from multiseg.results._segments import (
    SEGMENT_FIELDS as SEGMENT_FIELDS,
    Passage as Passage,
    Segment as Segment,
    Segmentation as Segmentation,
    build_segmentation as build_segmentation,
    fields_of as fields_of,
    passage_at as passage_at,
    with_fields as with_fields,
)
from multiseg.results._statements import (
    Difference as Difference,
    Statement as Statement,
    StatementStatus as StatementStatus,
)
from multiseg.results._topics import (
    CLAIM_THRESHOLD as CLAIM_THRESHOLD,
    Topic as Topic,
    absence as absence,
    standing as standing,
    topics_of as topics_of,
)
from multiseg.results._wording import (
    clock as clock,
    counted as counted,
    excerpt as excerpt,
    extent as extent,
    hue as hue,
    percent as percent,
    two_places as two_places,
)
