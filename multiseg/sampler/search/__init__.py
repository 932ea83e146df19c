"""What both samplers share: a set's evidence, its labels, and chains that run on it."""

from multiseg.sampler.search._chains import (
    Progress as Progress,
    Runner as Runner,
    progress_for as progress_for,
)
from multiseg.sampler.search._evidence import (
    Evidence as Evidence,
    Reader as Reader,
    concatenate as concatenate,
)
from multiseg.sampler.search._labels import (
    Labels as Labels,
    holder_counts as holder_counts,
    number_local_topics as number_local_topics,
    number_topics as number_topics,
    segment_starts as segment_starts,
    without_gaps as without_gaps,
)
from multiseg.sampler.search._search import (
    Found as Found,
    Scores as Scores,
    Search as Search,
    Walk as Walk,
    best as best,
    opening_shares as opening_shares,
)
