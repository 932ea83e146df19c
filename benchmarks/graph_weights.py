"""Fit the weights of GraphSegmenter's default, and write graphseg/_spans/weights.tsv.

Only the tuning half is read. The columns for an encoder are fitted with MiniLM.

    python benchmarks/graph_weights.py CORPORA [--cache FOLDER]
"""

import argparse

from _common import corpus_names
from _minilm import MiniLM
from _training import Case, examples_from, fit

from graphseg._spans._evidence import WEIGHTS_PATH, column_name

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

    columns, start = {}, None
    for lexicon in ("auto", None):
        # Other languages have no cues, so half the text without a lexicon is read without them.
        cases = (Case(e, lexicon, cues=bool(lexicon or i % 2)) for i, e in enumerate(examples))
        start = columns[column_name(bool(lexicon), False)] = fit(list(cases), start)
        cases = (Case(e, lexicon, encoder, bool(lexicon or i % 2)) for i, e in enumerate(encoded))
        columns[column_name(bool(lexicon), True)] = fit(list(cases), start, stay_near=True)

    rows = [["feature", *columns]]
    for name in columns[column_name(True, True)]:
        rows.append([name, *(f"{weights.get(name, 0):.3f}" for weights in columns.values())])
    table = "".join("\t".join(row) + "\n" for row in rows)
    WEIGHTS_PATH.write_text(HEADER + table, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
