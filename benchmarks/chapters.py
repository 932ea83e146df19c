"""The number and the lengths of recordings' chapters, and subtopics against the `fine` labels.

    python benchmarks/chapters.py CORPORA recordings
    python benchmarks/chapters.py CORPORA levels [--bonus X ...]

The settings were chosen on the corpora that may be fitted; those of levels on `--half tune`.
Transcripts give only the time of each paragraph, which is shared out among its sentences by length.
"""

import json
import lzma
from itertools import islice

import numpy as np
from _common import HALVES, corpus_parser, print_table

from graphseg import split
from graphseg.default import _levels
from multiseg import Document, metrics

# The last three are never fitted.
TIMED = (
    "podcast_lex",
    "podcast_datatalks",
    "course_videos",
    "interviews",
    "workshops",
    "lectures_edx",
)
NESTED = ("papers", "kubernetes", "talks_bitcoin", "textbook_es", "wikisection_pt")
CHARS_A_SECOND = 15


def rows_of(folder, name, half, most):
    with lzma.open(folder / f"train/{name}.jsonl.xz", "rt", encoding="utf-8") as file:
        return list(map(json.loads, islice(file, HALVES[half].start, 2 * most, HALVES[half].step)))


def starts_of(labels):
    return {0, *(np.flatnonzero(np.array(labels[1:]) != np.array(labels[:-1])) + 1).tolist()}


def recording(row):
    offsets = np.cumsum([0, *map(len, row["units"])])
    times = np.maximum.accumulate([time or 0 for time in row["times"]])
    known = np.flatnonzero(np.diff(times, prepend=-1))
    end = times[-1] + (offsets[-1] - offsets[known[-1]]) / CHARS_A_SECOND
    edges = np.interp(offsets, [*offsets[known], offsets[-1]], [*times[known], end])
    return Document.from_units(row["units"], times=np.column_stack([edges[:-1], edges[1:]]))


def is_sliver(document, starts):
    lengths = np.diff(document.times[sorted(starts), 0], append=document.times[-1, 1])
    return (lengths < lengths.mean() / 5).tolist()


def recordings(arguments):
    table = {}
    for name in TIMED:
        rows = [r for r in rows_of(arguments.corpora, name, arguments.half, 25) if r.get("times")]
        talks, true = list(map(recording, rows)), [starts_of(row["labels"]) for row in rows]
        default = list(map(split, talks))
        ratios = np.array([len(f) / len(s) for f, s in zip(default, true, strict=True)])
        table[name] = {
            "recordings": len(rows),
            "found / published": np.average(ratios, weights=list(map(len, true))),
            "within 0.6-1.5": np.mean((ratios >= 0.6) & (ratios <= 1.5)),
        }
        for label, options in (("", {}), (", rule off", {"min_seconds": 0})):
            found = [split(t, len(s), **options) for t, s in zip(talks, true, strict=True)]
            slivers = [is_sliver(f.document, [one.start for one in f]) for f in found]
            scores = metrics.score_documents([r["labels"] for r in rows], [f.labels for f in found])
            table[name][f"slivers{label}"] = np.concatenate(slivers).mean()
            table[name][f"WD{label}"] = scores["window_diff"]
        table[name]["slivers, published"] = np.concatenate(list(map(is_sliver, talks, true))).mean()
    print_table("Recordings", table)


def levels(arguments):
    for _levels.BONUS in arguments.bonus:
        table = {}
        for name in NESTED:
            rows = [r for r in rows_of(arguments.corpora, name, arguments.half, 30) if "fine" in r]
            counts = np.zeros(5)
            for row in rows:
                true = starts_of(row["fine"]) - {0}
                found = split(Document.from_units(row["units"]), levels=2)
                top = {one.start for one in found} - {0}
                both = top | {child.start for one in found for child in one.children} - {0}
                counts += len(true), len(top), len(top & true), len(both), len(both & true)
            n_true, n_top, top_hits, n_both, both_hits = counts
            table[name] = {
                "cuts / true, one level": n_top / n_true,
                "cuts / true, two": n_both / n_true,
                "F1, one level": 2 * top_hits / (n_top + n_true),
                "F1, two": 2 * both_hits / (n_both + n_true),
            }
        table["mean"] = {key: np.mean([r[key] for r in table.values()]) for key in table[NESTED[0]]}
        print_table(f"Bonus {_levels.BONUS}", table)


if __name__ == "__main__":
    parser = corpus_parser(__doc__)
    parser.add_argument("part", choices=("recordings", "levels"))
    parser.add_argument("--bonus", type=float, nargs="+", default=[_levels.BONUS])
    parser.set_defaults(half="check")
    given = parser.parse_args()
    {"recordings": recordings, "levels": levels}[given.part](given)
