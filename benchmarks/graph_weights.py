"""Fit the weights of GraphSegmenter's default, and write graphseg/_spans/weights.tsv.

Only the tuning half is read. The columns for an encoder are fitted with MiniLM.

    python benchmarks/graph_weights.py CORPORA [--cache FOLDER]
"""

import argparse

from _common import corpus_names
from _minilm import MiniLM
from _training import Case, examples_from, fit

from graphseg.default._evidence import WEIGHTS_PATH
from multiseg import Lexicon

N_LEARNED_FROM = 25
HEADER = (
    "# The default's weights, for each kind of evidence. Written by benchmarks/graph_weights.py.\n"
)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", help="the folder that holds multi/ and single/")
    parser.add_argument("--cache", help="a folder that keeps MiniLM's vectors between runs")
    arguments = parser.parse_args()
    examples, minilm = examples_from(arguments.corpora), MiniLM(arguments.cache)

    # Only the corpora's own sentences are encoded, which takes most of the time as it is.
    vectors, singles = {}, corpus_names(arguments.corpora, "single")
    for example in examples:
        if example.group in singles:
            vectors.update(zip(example.units, minilm(example.units), strict=True))
    encoded = [example for example in examples if all(unit in vectors for unit in example.units)]

    def encoder(units):
        return [vectors[unit] for unit in units]

    # A small lexicon is what `lexicon="learn"` would count from a few documents of each corpus.
    learned = {}
    for origin in dict.fromkeys(example.origin for example in examples):
        texts = [e.units for e in examples if e.group == origin]
        learned[origin] = Lexicon.learn(texts[:N_LEARNED_FROM], n_dimensions=0)

    columns, weights = {}, None
    for lexicons in (dict.fromkeys(learned, "auto"), learned, dict.fromkeys(learned)):
        for chosen, evidence in ((examples, None), (encoded, encoder)):
            # Other languages have no cues, so half of the text that stands for them goes without.
            cases = [
                Case(e, lexicons[e.origin], evidence, lexicons[e.origin] == "auto" or i % 2)
                for i, e in enumerate(chosen)
            ]
            weights = columns[cases[0].column] = fit(cases, weights, stay_near=bool(evidence))
            del cases

    rows = [["feature", *columns]]
    for name in weights:
        rows.append([name, *(f"{column.get(name, 0):.3f}" for column in columns.values())])
    table = "".join("\t".join(row) + "\n" for row in rows)
    WEIGHTS_PATH.write_text(HEADER + table, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
