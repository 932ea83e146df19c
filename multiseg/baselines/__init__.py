"""The methods that Jeong and Titov compare their model with, as estimators."""

from multiseg.baselines._bayes_seg import BayesSeg
from multiseg.baselines._clustering import BayesSegKMeans, KMeans
from multiseg.baselines._htmm import HTMM
from multiseg.baselines._oracle import with_true_counts as with_true_counts
from multiseg.baselines._trivial import Coarse, Fine

__all__ = ["HTMM", "BayesSeg", "BayesSegKMeans", "Coarse", "Fine", "KMeans"]
