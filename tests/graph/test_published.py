import numpy as np
import pytest
from hypothesis import given, strategies as st
from matplotlib.figure import Figure

from graphseg import GraphSegmenter
from multiseg import Lexicon

SYSTEMS = ["SS+C", "SS", "FE", "SN"]


@pytest.fixture(scope="module")
def units(cats, banks, volcanoes):
    return cats + banks + volcanoes


def cuts(units, system="SS", **parameters):
    (labels,) = GraphSegmenter.paper(system, **parameters).fit_predict([units])
    return (np.flatnonzero(np.diff(labels)) + 1).tolist()


def graph(units, system="SS", **parameters):
    return GraphSegmenter.paper(system, **parameters).fit([units]).graph(units)


def units_with(term, units, **parameters):
    nodes = graph(units, **parameters).to_networkx()
    return sorted(unit for unit, name in nodes if name.lower() == term)


@pytest.mark.parametrize("system", ["SS", "SS+C"])
def test_three_subjects(units, system):
    assert cuts(units, system) == cuts(units, system, n_segments=3) == [12, 24]


def test_keywords_are_central_terms(units):
    (segments,) = GraphSegmenter.paper().fit([units]).segment([units])
    for segment, word in zip(segments, ["cat", "bank", "magma"], strict=True):
        assert word in " ".join(segment.keywords[:3])
    assert segments.gap_scores.shape == (35,)
    assert segments[1].confidence == segments.gap_scores[11] > 0.75


def test_another_pruning_threshold_gives_other_cuts(units):
    weak, strong = (cuts(units, cut_threshold=0.8, min_strength=level) for level in (0.1, 0.95))
    assert weak != strong


def test_intervals_grow_by_pmi_in_both_directions():
    text = ["Banks lend money.", "Lava flowed.", "The volcano woke.", "Magma rose.", "Cats purr."]
    assert units_with("volcano", text) == [1, 2, 3]
    assert units_with("volcano", text, interval_pmi=20) == [2]
    assert units_with("volcano", text, extension=1) == [2, 3]
    assert units_with("volcano", text, extension=0) == [2]


def test_intervals_grow_by_pronoun():
    text = ["Zorblat sat with the farmers.", "He hummed.", "She winked.", "They yawned."]
    assert units_with("zorblat", text) == [0, 1, 2]
    assert units_with("zorblat", text, pronouns=False) == [0]
    assert units_with("farmers", [text[0], text[3], text[1]]) == [0, 1]


def test_the_subject_is_the_likelier_antecedent():
    text = ["In Quux, Zorblat met Vexil.", "He hummed."]
    assert [units_with(name, text) for name in ("quux", "zorblat", "vexil")] == [[0], [0, 1], [0]]


@pytest.mark.parametrize(
    "text",
    [
        ["The volcano woke.", "Okay, so coming up, lava."],
        ["The volcano woke, so stay tuned!", "Lava flowed."],
    ],
)
def test_a_cue_stops_growth(text):
    assert units_with("volcano", text) == [0]
    assert units_with("volcano", text, hard_stops=None) == [0, 1]


def test_c99_stops_growth(units):
    loose = {"interval_pmi": 0.1, "merge_words": 0}
    assert graph(units, hard_stops="c99", **loose).continuity[11] == 0
    assert graph(units, hard_stops=None, **loose).continuity[11] > 0


def test_expressions_have_nodes_and_verbs_have_none():
    nodes = graph(["She arrived in New York."]).to_networkx()
    assert (0, "New York") in nodes
    assert (0, "arrived") not in nodes


def test_a_tagger_chooses_the_nouns():
    def tagger(text):
        return [(word, "NN" if word.endswith("ed") else "X") for word in text.split()]

    assert set(graph(["Cats arrived today"], tagger=tagger).to_networkx()) == {(0, "arrived")}
    with pytest.raises(ValueError, match="pairs"):
        graph(["Cats arrived today"], tagger=str.split)


def weights_by_gap(units, **parameters):
    gaps = [[] for _ in units[1:]]
    for (unit, _), _, weight in graph(units, **parameters).to_networkx().edges(data="weight"):
        gaps[unit].append(round(weight, 6))
    return [sorted(weights, reverse=True) for weights in gaps]


def test_the_four_prunings(units):
    every = weights_by_gap(units, min_strength=0)
    strong = weights_by_gap(units, min_strength=0.6)
    assert every != strong == [[w for w in weights if w >= 0.6] for weights in every]
    assert weights_by_gap(units, min_strength=0, max_edges=5) == [w[:5] for w in every]
    heavy = weights_by_gap(units, min_strength=0, min_gap_strength=20)
    assert every != heavy == [weights if sum(weights) >= 20 else [] for weights in every]
    thick = weights_by_gap(units, min_strength=0, betweenness_share=0.02)
    assert sum(map(len, thick)) == round(0.98 * sum(map(len, every)))
    # The few edges between two subjects carry all the paths from one to the other.
    lost = [1 - len(left) / len(weights) for left, weights in zip(thick, every, strict=True)]
    assert np.argmax(lost) in (11, 23)


@pytest.mark.parametrize(("name", "norm"), [("max", max), ("min", min), ("total", np.mean)])
def test_the_boundary_score_counts_nodes_that_keep_an_edge(units, name, norm):
    pruned = graph(units, score_norm=name, max_edges=12)
    exported = pruned.to_networkx()
    alive = [[t for (u, t), n in exported.degree if u == unit and n] for unit in range(36)]
    for gap, score in enumerate(pruned.continuity):
        common = sum(exported.has_edge((gap, term), (gap + 1, term)) for term in alive[gap])
        assert score == pytest.approx(common / norm([len(alive[gap]), len(alive[gap + 1])]))


def test_export_and_drawing(units):
    whole = graph(units)
    assert {unit for unit, _ in whole.to_networkx(10, 13)} == {10, 11, 12}
    ax = whole.draw(11, radius=2, ax=Figure().subplots())
    names = [label.get_text() for label in ax.get_yticklabels()]
    assert names.index("cat") < names.index("bank")
    assert ax.get_xticks().tolist() == [10, 11, 12, 13]
    with pytest.raises(ValueError, match="at most 34"):
        whole.draw(35)


def test_a_unit_of_stop_words_moves_no_cut(units):
    assert cuts([*units[:18], "And so it is.", *units[18:]]) == [12, 25]


@pytest.mark.parametrize("system", SYSTEMS)
def test_documents_with_little_in_them(cats, system):
    model = GraphSegmenter.paper(system)
    labels = model.fit_predict([cats[0], "", cats[:1] * 36])
    assert [row.tolist() for row in labels] == [[0], [], [0] * 36]
    with pytest.warns(UserWarning, match="No usable word"):
        assert len(model.segment(["It is. So it was."])[0]) == 1


def test_a_count_for_each_document(units):
    model = GraphSegmenter.paper(n_segments=2).fit([units])
    assert list(map(len, model.segment([units] * 3, n_segments=[36, None, 1]))) == [36, 2, 1]
    with pytest.raises(ValueError, match="n_segments=37 is more than the 36 units"):
        model.segment([units], n_segments=37)
    with pytest.raises(ValueError, match="2 counts for 1 documents"):
        model.segment([units], n_segments=[2, 2])


def test_other_lexicons(units, tmp_path):
    Lexicon.learn([units]).save(tmp_path / "own.npz")
    for lexicon in (None, "learn", tmp_path / "own.npz"):
        assert len(cuts(units, lexicon=lexicon, n_segments=3)) == 2
        assert graph(units, lexicon=lexicon).continuity.tolist() != graph(units).continuity.tolist()


WORDS = st.sampled_from(
    ["cat", "Cats", "it", "he", "they", "of", "bank", "42", "s", "next,", "New York", "кот", "\n"]
)


@pytest.mark.filterwarnings("ignore:No usable word")
@given(st.lists(st.lists(WORDS, max_size=6), max_size=12), st.sampled_from(SYSTEMS), st.booleans())
def test_any_text_is_covered(tokens, system, prune):
    prunings = {"max_edges": 3, "min_gap_strength": 1, "betweenness_share": 0.2} if prune else {}
    (segments,) = GraphSegmenter.paper(system, **prunings).fit([tokens]).segment([tokens])
    assert "".join(segment.text for segment in segments) == "\n".join(map(" ".join, tokens))
    assert all(0 <= segment.confidence <= 1 for segment in segments)
