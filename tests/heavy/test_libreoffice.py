"""LibreOffice opens our redlines, lists their revisions, and accepts and rejects them rightly."""

import random

from word_edits import edited, seeded_file
from word_markup import p, word_file
from word_trials import disagreements, in_libreoffice, write_trial


def test_libreoffice_agrees(tmp_path):
    trials = []
    for seed in range(12):
        rng = random.Random(seed)
        first = seeded_file(rng)
        trials.append(write_trial(tmp_path, seed, first, edited(first, rng, 10)))
    # Insertions on both sides of a paragraph's end must leave that end alone.
    old = word_file(p("Pay at the lock"), p("boats may pass"), p("End"))
    new = word_file(
        p("Pay at the weir"), p("Small boats may pass freely"), p("Take care"), p("End")
    )
    trials.append(write_trial(tmp_path, "ends", old, new))
    opened = in_libreoffice(tmp_path, trials)
    found = {(at, line) for at, files in enumerate(opened) for line in disagreements(*files)}
    assert found == set()
    kinds = {kind for *_, redline in opened for kind, _ in redline["revisions"]}
    assert kinds >= {"Insert", "Delete"}
