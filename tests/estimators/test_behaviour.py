"""What every estimator must do.

scikit-learn's `check_estimator` passes over nearly everything for an estimator that takes text.
The checks that apply are called by name here, and the rest are written for text.
"""

import copy
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, clone
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.utils import estimator_checks, get_tags

import graphseg
import multiseg
from graphseg import C99, GraphSegmenter
from multiseg import Document, MultiSegmenter, PerSet, TextPreparer, baselines
from multiseg.estimators._base import object_array

SEGMENTERS = {
    "MultiSegmenter": MultiSegmenter(random_state=0),
    "MultiSeg-3": MultiSegmenter.paper("MultiSeg-3", n_iter=500, random_state=0),
    "GraphSegmenter": GraphSegmenter(),
    "SS+C": GraphSegmenter.paper("SS+C"),
    "C99": C99(),
    "Coarse": baselines.Coarse(),
    "Fine": baselines.Fine(),
    "KMeans": baselines.KMeans(3, random_state=0),
    "BayesSeg": baselines.BayesSeg(),
    "BayesSegKMeans": baselines.BayesSegKMeans(3, 2, random_state=0),
    "HTMM": baselines.HTMM(3, random_state=0),
}
ESTIMATORS = SEGMENTERS | {
    "PerSet": PerSet(MultiSegmenter(random_state=0)),
    "TextPreparer": TextPreparer(),
}


def having(parameter):
    return [name for name, model in ESTIMATORS.items() if parameter in model.get_params(deep=False)]


@pytest.fixture(params=ESTIMATORS)
def estimator(request):
    return clone(ESTIMATORS[request.param])


@pytest.fixture(params=SEGMENTERS)
def segmenter(request):
    return clone(SEGMENTERS[request.param])


@pytest.fixture
def documents(cats, banks, volcanoes):
    return [cats[:6] + banks[:6], cats[6:] + volcanoes[:6], volcanoes[6:] + banks[6:]]


@pytest.fixture
def X(estimator, documents):
    return [documents, documents[:2]] if isinstance(estimator, PerSet) else documents


def plain(value):
    if isinstance(value, Document):
        return value.units
    return [plain(item) for item in value] if isinstance(value, list | np.ndarray) else value


def output(fitted, X):
    return plain(fitted.predict(X) if hasattr(fitted, "predict") else fitted.transform(X))


def test_the_suite_has_every_public_estimator():
    public = [getattr(m, name) for m in (multiseg, baselines, graphseg) for name in m.__all__]
    classes = {c for c in public if isinstance(c, type) and issubclass(c, BaseEstimator)}
    assert classes == set(map(type, ESTIMATORS.values()))


@pytest.mark.parametrize(
    "check",
    [
        "check_estimator_cloneable",
        "check_estimator_repr",
        "check_estimator_tags_renamed",
        "check_valid_tag_types",
        "check_mixin_order",
        "check_no_attributes_set_in_init",
        "check_parameters_default_constructible",
        "check_do_not_raise_errors_in_init_or_set_params",
        "check_get_params_invariance",
        "check_set_params",
    ],
)
def test_scikit_learns_own_checks(estimator, check):
    getattr(estimator_checks, check)(type(estimator).__name__, estimator)


def test_tags_say_text(estimator):
    tags = get_tags(estimator)
    assert tags.input_tags.string
    assert not tags.input_tags.two_d_array
    assert not tags.target_tags.required


def test_every_parameter_is_documented(estimator):
    names = estimator.get_params(deep=False)
    headings = [line.split(" : ")[0] for line in estimator.__doc__.splitlines() if " : " in line]
    assert names.keys() <= {name.strip() for line in headings for name in line.split(",")}


def test_fit_changes_neither_parameters_nor_input(estimator, X):
    parameters, before, attributes = estimator.get_params(), copy.deepcopy(X), set(vars(estimator))
    assert estimator.fit(X, None) is estimator
    assert all(estimator.get_params()[name] is value for name, value in parameters.items())
    assert before == X
    assert all("_" in (name[0], name[-1]) for name in vars(estimator).keys() - attributes)


def test_use_before_fit(estimator, X):
    if get_tags(estimator).requires_fit:
        for method in (estimator.predict, estimator.segment):
            with pytest.raises(NotFittedError):
                method(X)
    else:
        assert output(estimator, X) == X


def test_pickles_clones_and_refits_agree(estimator, X):
    expected = output(estimator.fit(X), X)
    assert output(pickle.loads(pickle.dumps(estimator)), X) == expected
    assert output(clone(estimator).fit(X), X) == expected
    assert output(estimator.fit(X[:1]).fit(X), X) == expected


def read_only(items):
    array = object_array(items)
    array.flags.writeable = False
    return array


def shuffled_index(items):
    return pd.Series(object_array(items), index=range(len(items), 0, -1))


@pytest.mark.parametrize("container", [tuple, iter, read_only, shuffled_index])
def test_containers(estimator, X, container):
    expected = output(clone(estimator).fit(X), X)
    assert output(estimator.fit(container(X)), container(X)) == expected


def frozen_document(units):
    document = Document.from_units(units)
    document.spans.flags.writeable = False
    return document


def token_lists(units):
    return [unit.split() for unit in units]


@pytest.mark.parametrize("form", [" ".join, np.array, pd.Series, token_lists, frozen_document])
def test_forms_of_a_document(segmenter, documents, form):
    found = segmenter.fit_predict(list(map(form, documents)))
    assert plain(found) == plain(segmenter.fit_predict(documents))


@pytest.mark.parametrize("container", [pd.Series, np.array])
def test_a_column_of_strings(segmenter, documents, container):
    found = segmenter.fit_predict(container(list(map(" ".join, documents))))
    assert plain(found) == plain(segmenter.fit_predict(documents))


def test_labels_and_segments(segmenter, documents):
    fitted = segmenter.fit_predict(documents)
    assert plain(fitted) == plain(segmenter.labels_)
    labels, segmentations = segmenter.predict(documents), segmenter.segment(documents)
    for result in (fitted, labels):
        # Documents of equal length must not be stacked into a matrix.
        assert (result.shape, result.dtype) == ((3,), object)
        assert all(row.shape == (12,) and row.dtype.kind == "i" for row in result)
    for units, row, segments in zip(documents, labels, segmentations, strict=True):
        assert segments.labels.tolist() == row.tolist()
        assert "".join(segment.text for segment in segments) == "\n".join(units)


@pytest.mark.filterwarnings("ignore:No usable word", "ignore:Every document in X has one unit")
@pytest.mark.parametrize(
    ("X", "lengths"),
    [
        (["Cats purr.", "", "Banks lend."], [1, 0, 1]),
        ([""], [0]),
        ([[], ["", " "]], [0, 2]),
        (["It is. So it was."], [2]),
    ],
)
def test_documents_with_little_in_them(segmenter, documents, X, lengths):
    assert list(map(len, segmenter.fit_predict(X))) == lengths
    assert list(map(len, segmenter.predict(documents))) == [12] * 3
    assert [len(segments.labels) for segments in segmenter.fit(documents).segment(X)] == lengths


def test_wrong_shapes_show_the_right_call(estimator, cats):
    table, matrix = pd.DataFrame({"text": cats}), CountVectorizer().fit_transform(cats)
    for X in (cats[0], table, {"a": cats[0]}, matrix, None):
        with pytest.raises(ValueError, match=r"X must .*(pass|as in)"):
            estimator.fit(X)


def test_every_parameter_is_checked_in_fit(estimator, X):
    for name in estimator.get_params(deep=False):
        with pytest.raises(ValueError, match=name):
            clone(estimator).set_params(**{name: float("nan")}).fit(X)


@pytest.mark.parametrize("estimator", having("random_state"), indirect=True)
def test_every_kind_of_seed(estimator, X):
    def run(seed):
        return plain(clone(estimator).set_params(random_state=seed).fit_predict(X))

    for kind in (int, np.int32, np.random.RandomState, np.random.default_rng):
        assert run(kind(7)) == run(kind(7))
    assert len(run(None)) == len(run(2**70)) == len(X)
    for seed in (-1, 0.5, "0", True):
        with pytest.raises(ValueError, match="random_state"):
            run(seed)


@pytest.mark.parametrize("estimator", having("n_jobs"), indirect=True)
def test_threads_change_nothing(estimator, X):
    one, two = (clone(estimator).set_params(n_jobs=n_jobs).fit(X) for n_jobs in (1, 2))
    assert plain(one.labels_) == plain(two.labels_)
    assert one.segment(X) == two.segment(X)
