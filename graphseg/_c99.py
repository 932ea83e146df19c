"""Choi's C99 as a scikit-learn estimator."""

from graphseg.published import DEVIATIONS, MASK, MAX_UNITS, c99_cuts, term_counts
from multiseg.common import check_number
from multiseg.estimators import OneByOneSegmenter
from multiseg.spans import check_count_fits
from multiseg.text import Document
from multiseg.titles import Cutting


class C99(OneByOneSegmenter):
    """Choi's C99, the baseline of the graph paper. It takes documents of up to 5,000 units.

    Parameters
    ----------
    n_segments : int, optional
        By default, cutting goes on for as long as the gain in density is unusually large.
    mask : int, default=11
        The side of the square within which similarities are ranked. It must be odd.
    deviations : float, default=1.2
        How many standard deviations above the mean an unusually large gain lies.
    language : str, default="auto"
        A code or English name, for stop words and stems.
    n_jobs : int, optional
        How many documents to work on at once; -1 uses every core.

    Attributes
    ----------
    labels_ : ndarray of shape (n_documents,)
        One integer array for each training document.

    References
    ----------
    Freddy Y. Y. Choi. Advances in domain independent linear text segmentation. NAACL 2000.
    """

    def __init__(
        self,
        n_segments: int | None = None,
        *,
        mask: int = MASK,
        deviations: float = DEVIATIONS,
        language: str = "auto",
        n_jobs: int | None = None,
    ) -> None:
        self.n_segments = n_segments
        self.mask = mask
        self.deviations = deviations
        self.language = language
        self.n_jobs = n_jobs

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_number("deviations", self.deviations)
        check_number("mask", self.mask, integer=True, at_least=3, at_most=255)
        if self.mask % 2 == 0:
            raise ValueError(f"mask must be odd, such as 11, not {self.mask}")

    def _cut(self, document: Document, n_segments: int | None) -> Cutting:
        check_count_fits(n_segments, document)
        if len(document) > MAX_UNITS:
            raise ValueError(
                f"C99 compares every pair of units, and takes at most {MAX_UNITS:,}, not "
                f"{len(document):,}; use paragraphs as units, or GraphSegmenter"
            )
        terms = self._analyze(document)
        cuts = c99_cuts(term_counts(terms), n_segments, self.mask, self.deviations)
        return Cutting(document, terms, cuts)
