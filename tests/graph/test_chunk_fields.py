"""What a chunk says of itself: its context within the limit, its count, its kind and its id."""

import random

import pytest

from graphseg import split
from multiseg import Document


def count(text):
    return 2 + len(text.split())


def manual(rng, sentences):
    blocks = []
    for _ in range(rng.randint(2, 9)):
        title = " ".join(rng.choice(sentences).split()[: rng.randint(1, 9)])
        blocks += [f"{'#' * rng.randint(1, 4)} {title}", " ".join(rng.sample(sentences, 4))]
        if rng.random() < 0.4:
            rows = [f"| {rng.choice(sentences)} | {n} |" for n in range(rng.randint(2, 9))]
            blocks.append("\n".join([rows[0], "|---|---|", *rows[1:]]))
    return "\n" + "\n\n".join(blocks)


@pytest.mark.parametrize("seed", range(25))
def test_the_context_and_the_text_fit_together(cats, banks, seed):
    rng = random.Random(seed)
    text, most = manual(rng, cats + banks), rng.choice([6, 15, 40, 90])
    found = split(text, max_tokens=most, tokenizer=count, overlap=rng.choice([0, most // 4]))
    for chunk in found:
        assert count(f"{chunk.context}\n\n{chunk.text}") == chunk.n_tokens <= most
    assert most < 40 or all(
        chunk.headings[-1] in chunk.context for chunk in found if "|" not in chunk.context
    )
    assert found[-1].stop_char == len(text)


def test_tokens_are_counted_without_a_limit_on_them(cats):
    text = " ".join(cats)
    assert split(text, 1, tokenizer=count)[0].n_tokens == count(text)
    assert split(text, 1)[0].n_tokens is None


def test_kinds():
    table, code = "| a | b |\n|---|---|\n| 1 | 2 |", "```\nx = 1\n```"
    parts = [f"# A long heading of many words\n\n{body}\n" for body in ("Cats purr.", table, code)]
    assert [split(part, 1)[0].kind for part in parts] == ["prose", "table", "code"]


def test_an_id_survives_edits_elsewhere_and_is_never_shared(cats, banks):
    def ids(name, *parts):
        document = Document.from_units(parts, name=name)
        return [chunk.id for chunk in split(document, len(parts))]

    first = ids("a.md", cats[0], banks[0], cats[0])
    edited = ids("./a.md", banks[5], cats[0], banks[1], cats[0])
    assert (edited[1], edited[3]) == (first[0], first[2])
    assert len({*first, *edited, *ids("b.md", cats[0])}) == 6
