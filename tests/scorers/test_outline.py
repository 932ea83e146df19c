"""Headings, clause numbers and repeated openings. The sample texts were written for the project."""

from dataclasses import replace

import numpy as np
import pytest

import graphseg
from graphseg import GraphScorer
from multiseg import Document
from multiseg.scorers._learned import shipped_network
from multiseg.scorers._outline import KINDS, outline_features
from multiseg.text import Layout


def kinds_in(text):
    document = Document.from_text(text)
    features = outline_features(document, Layout.of(document), np.arange(len(document) + 1))
    return None if features is None else [KINDS[k] for k in features[:, :-2:3].nonzero()[1]]


def starts(text, **options):
    return [segment.text.split("\n")[0][:12] for segment in graphseg.split(text, **options)]


@pytest.mark.parametrize(
    ("marks", "kinds"),
    [
        (
            ["# T\n\n", "## A\n\n", "#### B\n\n", "##### C\n\n", "## D\n\n"],
            "main main sub deeper main",
        ),
        (["### A\n\n", "### B\n\n"], "main main"),
        (
            ["1. ", "§ 2 ", "2.1 ", "3.1 ", "3.2 ", "(a) "],
            "clause clause subclause clause subclause",
        ),
    ],
)
def test_marks_are_ranked_within_their_document(cats, marks, kinds):
    text = "\n\n".join(mark + sentence for mark, sentence in zip(marks, cats, strict=False))
    assert kinds_in(text) == kinds.split()
    assert kinds_in("\n\n".join(cats)) is None


@pytest.mark.parametrize("level", [1, 2, 4])
def test_main_headings_part_even_one_subject(cats, level):
    text = "".join(f"{'#' * level} Part {i}\n\n{' '.join(cats[i : i + 4])}\n\n" for i in (0, 4, 8))
    assert starts(text) == [f"{'#' * level} Part {i}" for i in (0, 4, 8)]


def test_a_short_numbered_list_is_no_run_of_sections(cats, banks):
    steps = "".join(f"{i}. {sentence}\n\n" for i, sentence in enumerate(cats[4:9], 1))
    text = f"{' '.join(cats[:4])}\n\n{steps}{' '.join(cats[9:])}\n\n{' '.join(banks)}"
    assert starts(text) == [cats[0][:12], banks[0][:12]]


def test_a_clause_is_a_likelier_cut_than_its_subclause(cats):
    def chance(number):
        marks = ["1.1", "1.2", "1.3", number, "2.2", "2.3"]
        text = "\n\n".join(f"{m} {cats[2 * i]} {cats[2 * i + 1]}" for i, m in enumerate(marks))
        return graphseg.split(text).gap_scores[5]

    assert chance("2.1") > 5 * chance("1.4")


def test_a_network_adapted_before_the_newest_features_still_cuts(cats, banks):
    new, n_gaps, n_profile = shipped_network(), 86, 19
    added = np.arange(n_gaps, new.gap_scales.shape[1])
    old = replace(
        new,
        gap_scales=new.gap_scales[:, :n_gaps],
        profile_scales=new.profile_scales[:, :n_profile],
        document=np.delete(new.document, np.s_[n_profile:-1], axis=0),
        first=np.delete(new.first, added, axis=0),
        gaps=np.delete(new.gaps, new.second.shape[1] + added),
    )
    del vars(old)["trust"]
    found = graphseg.split(" ".join(cats + banks), n_segments=2, scorer=GraphScorer(_adapted=old))
    assert found[1].start == 12
