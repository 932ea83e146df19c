import numpy as np
import pytest

from multiseg import Document
from multiseg.results._segments import build_segmentation


@pytest.fixture
def saved(tmp_path):
    """Save text or bytes under a name, and give the path."""

    def save(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


@pytest.fixture(scope="session")
def cut():
    """Build a segmentation from ``(label, units)`` runs, so that no test here needs a model."""

    def build(name, *runs, n_shared=0, seconds=None, titles=None):
        units = [unit for _, run in runs for unit in run]
        labels = np.repeat([label for label, _ in runs], [len(run) for _, run in runs])
        times = seconds and [(seconds * (i + 0.5), seconds * (i + 1)) for i in range(len(units))]
        titles = titles or {label: (f"topic {label}", "more") for label, _ in runs}
        scores = np.where(np.diff(labels) != 0, 0.9, 0.1)
        document = Document.from_units(units, times=times, name=name)
        return build_segmentation(document, labels, titles, n_shared=n_shared, gap_scores=scores)

    return build
