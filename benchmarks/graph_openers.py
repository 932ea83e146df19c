"""Count which words open English paragraphs, and write graphseg/_spans/openers.tsv.

A logistic regression tells a paragraph's first sentence from its others, by the words in each
zone of the sentence. It needs no labels, only text with blank lines between paragraphs.

    python benchmarks/graph_openers.py WIKIPEDIA.jsonl.xz...
"""

import argparse
import re

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from graphseg.default._cues import OPENERS_PATH, ZONES
from multiseg import Document
from multiseg.io.readers._read import Reader
from multiseg.text._terms import analyze

N_WORDS = 2000
SENTENCE_END = re.compile(r'(?<=[a-z)"0-9]{2}[.?!])\s+(?=[A-Z"])')
HEADER = """\
# Log odds that a sentence opens a paragraph, if the word is its 1st, 2nd, 3rd-6th or 7th-30th.
# Written by benchmarks/graph_openers.py from English Wikipedia (CC BY-SA 3.0).
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("text", nargs="+", help="files or folders of English text")
    sentences, is_first = [], []
    for record in Reader().records(parser.parse_args().text):
        # An article's first sentence is a definition, unlike that of other paragraphs.
        for paragraph in record.text.split("\n\n")[1:]:
            if len(found := SENTENCE_END.split(paragraph)) > 1:
                sentences += found
                is_first += [True] + [False] * (len(found) - 1)

    terms = analyze([Document.from_units(sentences)], "en")
    frequent = np.argsort(-np.bincount(terms.word_ids), kind="stable")[:N_WORDS]
    ranks = np.full(len(terms.words), N_WORDS)
    ranks[frequent] = np.arange(N_WORDS)
    units = terms.token_units()
    places = np.arange(len(units)) - terms.unit_starts[units]
    kept, n_zones = places < len(ZONES), ZONES[-1] + 1
    columns = ranks[terms.word_ids[kept]] * n_zones + ZONES[places[kept]]
    counts = sparse.csr_matrix((np.ones(len(columns)), (units[kept], columns)))
    model = LogisticRegression(C=0.05, solver="liblinear", random_state=0).fit(counts, is_first)

    # Every word is measured against a rare one, which then needs no line.
    odds = model.coef_.reshape(-1, n_zones)
    lines = [
        "\t".join([terms.words[word], *(f"{value:.2f}" for value in values)]) + "\n"
        for word, values in zip(frequent, odds[:-1] - odds[-1], strict=True)
    ]
    OPENERS_PATH.write_text(HEADER + "".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
