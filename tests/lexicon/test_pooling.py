import numpy as np
import pytest

from multiseg.lexicon._encoders import _poolings


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ({}, [3]),
        ({"pooling_mode": "cls", "pooling_mode_mean_tokens": True}, [1]),
        ({"pooling_mode": ["lasttoken", "max"]}, [2, 6]),
        ({"pooling_mode_weightedmean_tokens": True, "pooling_mode_cls_token": False}, [19 / 6]),
    ],
)
def test_tokens_are_pooled_as_the_model_says(config, expected):
    tokens = np.array([[[1.0], [6], [2]]])
    assert [pool(tokens).item() for pool in _poolings(config)] == pytest.approx(expected)


def test_an_unknown_pooling_is_refused():
    with pytest.raises(ValueError, match="pooling_mode"):
        _poolings({"pooling_mode": "median"})
