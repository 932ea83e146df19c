"""Chapters of recordings, and nested topics. The sample texts were written for this project."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from graphseg import GraphScorer, GraphSegmenter, split
from multiseg import Document
from multiseg.spans import Scorer, Scores


@pytest.fixture
def sentences(cats, banks, volcanoes):
    return cats + banks + volcanoes


def captions(cues, seconds=4.0):
    times = np.arange(len(cues))[:, None] * seconds + [0, seconds]
    return replace(Document.from_units(cues, times=times), divisible=True)


def broken(text, size=7):
    words = text.split()
    return [" ".join(words[first : first + size]) for first in range(0, len(words), size)]


def lengths(found):
    return np.diff([one.start_time for one in found], append=found[-1].stop_time)


@pytest.mark.parametrize("size", [3, 7, 11])
@pytest.mark.parametrize("limits", [{}, {"n_segments": 7}, {"max_seconds": 45}])
def test_chapters_start_with_a_sentence_at_the_time_of_its_cue(sentences, size, limits):
    talk = captions(broken(" ".join(sentences), size))
    found = split(talk, **limits)
    assert len(found) > 1
    assert "".join(one.text for one in found) == talk.text
    for before, one in pairwise(found):
        assert " ".join(one.text.split()).startswith(tuple(sentences))
        cue = np.searchsorted(talk.spans[:, 0], one.start_char, side="right") - 1
        assert before.stop_time == one.start_time == talk.times[cue, 0]


def test_labels_stay_one_a_cue(sentences):
    talk = captions(broken(" ".join(sentences)))
    (labels,) = GraphSegmenter(3).fit_predict([talk])
    assert (len(labels), set(labels)) == (len(talk), {0, 1, 2})


def test_speech_without_punctuation_keeps_its_cues(sentences):
    talk = captions(broken(" ".join(sentences).lower().replace(".", "")))
    assert split(talk).units == talk.units


@pytest.mark.parametrize("most", [3, 20, 61.5])
def test_max_seconds(sentences, most):
    found = split(captions(sentences, 7.5), max_seconds=most)
    assert max(one.stop_time - one.start_time for one in found) <= most + 1e-6
    assert lengths(found).max() <= most + 1e-6


def test_one_long_sound_is_a_warning_and_a_long_silence_is_no_error(sentences):
    talk = captions([*sentences[:6], "[Music]", *sentences[6:]])
    talk.times[7:] += 300
    assert len(split(talk, max_seconds=60)) > 2
    talk.times[6, 1] += 300
    with pytest.warns(UserWarning, match="over max_seconds=60"):
        assert "[Music]\n" in [one.text for one in split(talk, max_seconds=60)]


@pytest.mark.parametrize(("target", "count"), [(30, 12), (120, 3), (9999, 1)])
def test_target_seconds(sentences, target, count):
    assert len(split(captions(sentences, 10), target_seconds=target)) == count


def test_every_chapter_is_near_the_target(cats, banks):
    found = lengths(split(captions(cats * 8 + banks, 5), target_seconds=60))
    assert 24 <= found.min() <= found.max() <= 150


@pytest.mark.parametrize("count", [3, 4, 6])
def test_a_count_makes_no_slivers(cats, banks, volcanoes, count):
    found = split(captions(cats * 5 + banks[:2] + volcanoes * 5, 10), count)
    assert len(found) == count
    assert lengths(found).min() >= lengths(found).mean() / 5


class Outline(Scorer):
    """Sure of a cut at 12 and 24, and in doubt about one at 6."""

    def score(self, documents):
        gaps = np.full(36, -12.0)
        gaps[[6, 12, 24]] = -1.2, 9, 9
        return [Scores(gaps)]


def test_levels_take_the_next_best_cuts(sentences):
    found = split(Document.from_units(sentences), levels=3, scorer=Outline())
    assert [one.start for one in found] == [0, 12, 24]
    assert [one.children for one in found[1:]] == [(), ()]
    assert [child.start for child in found[0].children] == [0, 6]


def test_levels_nest_and_come_from_one_pass(sentences, monkeypatch):
    calls, score = [], GraphScorer.score
    monkeypatch.setattr(GraphScorer, "score", lambda *given: calls.append(1) or score(*given))
    text = " ".join(sentences)
    (whole,) = split(text, 1, levels=2, titler=lambda text: str(len(text)))
    assert len(calls) == 1
    assert {12, 24} <= {child.start for child in whole.children}
    assert "".join(child.text for child in whole.children) == whole.text
    assert all(one.title == str(len(one.text)) for one in (whole, *whole.children))
    assert [one.start for one in split(text, levels=2)] == [one.start for one in split(text)]


def test_children_keep_the_lower_limits(sentences):
    (whole,) = split(" ".join(sentences), 1, levels=2, min_words=170)
    assert min(len(one.text.split()) for one in whole.children or [whole]) >= 170


@pytest.mark.parametrize("count", [5, 8])
def test_a_count_makes_no_slivers_in_text(sentences, count):
    rng = np.random.default_rng(0)
    units = [
        str(unit) for subject in np.reshape(sentences, (3, 12)) for unit in rng.choice(subject, 40)
    ]
    sizes = np.array([len(one.text.split()) for one in split(Document.from_units(units), count)])
    assert sizes.min() >= sizes.mean() / 5


def test_a_count_for_the_first_level_sets_no_minimum_for_the_second(cats, banks, volcanoes):
    found = split(captions(cats * 6 + banks[:6] + volcanoes * 6), 1, levels=2)
    assert {72, 78} <= {child.start for child in found[0].children}


def test_a_long_recording_gets_more_chapters_but_no_more_confidence(sentences, monkeypatch):
    gaps = np.where(np.arange(36) % 6, -12.0, -1.4)
    monkeypatch.setattr(GraphScorer, "score", lambda *_: [Scores(gaps)])
    short, long = (split(captions(sentences, seconds)) for seconds in (12, 120))
    assert len(short) < len(long)
    np.testing.assert_allclose(short.gap_scores, long.gap_scores)
