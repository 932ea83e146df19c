"""Following one document along another, and the grain that the matches show."""

from itertools import pairwise, product

import numpy as np
import pytest

from multiseg import Document
from multiseg.index import AnalysedSet
from multiseg.sampler.default._grain import Grain
from multiseg.sampler.default._survey import Survey
from multiseg.sampler.default._weights import shipped
from multiseg.sampler.matches import _matches, match_facts
from multiseg.sampler.matches._tracks import STEPS, follow, match_odds
from multiseg.sampler.search import Reader

CHANCES = dict(zip(STEPS, _matches._STEP_CHANCES.tolist(), strict=True))


def plain_follow(odds, opens):
    """The twin of `follow`: every path, and every kind of step that could make it."""
    n, m = odds.shape

    def ways(a, b):
        if a is None:
            return (
                {"unmatched": CHANCES["unmatched"]}
                if b is None
                else {"start": CHANCES["start"] / m}
            )
        if b is None:
            return {"stop": CHANCES["stop"]}
        near = {
            name: CHANCES[name] for d, name in enumerate(["stay", "next", "skip"]) if b - a == d
        }
        return near | {"jump": CHANCES["jump"] / m}

    found, total = np.zeros((n, len(STEPS) + 2)), 0
    for path in product([None, *range(m)], repeat=n):
        steps = [ways(a, b) for a, b in pairwise(path)]
        first = CHANCES["jump"] / m + CHANCES["next"] * (path[0] == 0)
        weight = CHANCES["stop"] if path[0] is None else first
        weight *= np.prod([sum(step.values()) for step in steps])
        weight *= np.prod([odds[i, j] for i, j in enumerate(path) if j is not None])
        total += weight
        for i, step in enumerate(steps, 1):
            for name, chance in step.items():
                share = weight * chance / sum(step.values())
                found[i, STEPS.index(name)] += share
                if name != "stay":
                    found[i, -2] += 0 if path[i] is None else share * opens[path[i]]
                    found[i, -1] += 0 if path[i - 1] is None else share * opens[path[i - 1] + 1]
    return found / total


def plain_odds(likeness, even, steepest, least):
    best = likeness.max(axis=1).clip(0)
    span = max(best @ best / (best.sum() + 1e-9) - likeness.mean(), 0.05)
    slope = min((span / max(likeness.std(), 1e-3)) ** 2 / 2, steepest)
    scaled = (np.floor(likeness.clip(0, 1) * 255) / 255 - likeness.mean()) / span
    return np.exp(np.maximum(slope * (np.minimum(scaled, 1.5) - even), least))


@pytest.mark.parametrize("shape", [(1, 1), (1, 3), (4, 1), (4, 2), (4, 4), (2, 11)])
def test_the_kernels_equal_their_plain_twins(shape):
    random = np.random.default_rng(shape)
    likeness = random.random(shape, np.float32) ** 3 - np.float32(0.1)
    odds, opens = match_odds(likeness, 0.5, 8, -3), random.random(shape[1] + 1, np.float32)
    assert odds == pytest.approx(plain_odds(likeness, 0.5, 8, -3), rel=1e-3)
    found = follow(odds, _matches._STEP_CHANCES, opens)
    assert found == pytest.approx(plain_follow(odds, opens), abs=1e-5)


def test_tables_that_do_not_fit_are_refused():
    with pytest.raises(ValueError, match="do not fit"):
        follow(np.ones((2, 3), np.float32), _matches._STEP_CHANCES, np.ones(3, np.float32))


def analysed(*texts):
    return AnalysedSet([Document.from_units(units) for units in texts], "en")


def breaks(facts):
    return np.flatnonzero(facts["jump"] + facts["stop"] + facts["start"] > 0.5).tolist()


def numbered(first, stop):
    """Sentences with no word in common, and so with no cut of their own."""
    random = np.random.default_rng(0)
    words = ["".join(letters) for letters in random.choice(list("bdfgklmnprstaeiou"), (3000, 8))]
    return [" ".join(words[3 * i : 3 * i + 3]) + "." for i in range(first, stop)]


def test_matches_break_where_a_passage_was_removed():
    whole = numbered(0, 30)
    facts = match_facts(analysed(whole, whole[:10] + whole[17:]))
    assert breaks(facts) == [10, 17, 30 + 10]
    assert np.flatnonzero(facts["copied"] < 0.5).tolist() == list(range(10, 17))


def test_a_long_partner_is_followed_where_its_text_has_moved(monkeypatch):
    monkeypatch.setattr(_matches, "_BLOCK", 32)
    monkeypatch.setattr(_matches, "_WINDOW", 100)
    whole = numbered(0, 320)
    facts = match_facts(analysed(whole, whole[192:] + whole[:192]))
    assert (facts["copied"] > 0.5).all()
    assert breaks(facts) == [192, 320 + 128]


def test_a_duplicate_is_no_evidence(cats, banks):
    assert not match_facts(analysed(cats, cats))["closest"].any()
    assert match_facts(analysed(cats, cats, banks))["copied"].max() == 0


def test_a_new_document_is_followed_along_the_set():
    whole = numbered(0, 30)
    assert breaks(match_facts(analysed(whole[:8] + whole[20:]), analysed(whole))) == [8]


def test_a_cut_is_likeliest_where_only_another_version_shows_it():
    whole = numbered(0, 40)
    reader = Reader("en", None, None, stem=True, stop_words=True, once=True)
    survey = Survey(reader.read_set(analysed(whole, whole[:13] + whole[24:])), 2)
    odds = Grain.of(survey, shipped().count, shipped().cuts).log_odds[1:40]
    assert set(np.argsort(-odds)[:2] + 1) == {13, 24}
