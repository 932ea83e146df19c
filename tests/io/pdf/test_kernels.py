"""The two kernels beside their plain twins."""

import ctypes
import random
from itertools import groupby, pairwise
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium
import pytest

from multiseg.io.readers.documents._notation import lowered, raised, struck
from multiseg.io.readers.documents.pdf._glyphs import Glyphs
from multiseg.io.readers.documents.pdf._lines import Setter
from multiseg.io.readers.documents.pdf._page import Rule, Style
from multiseg.io.readers.documents.pdf._walk import SHAPE, glyphs_of, is_plain, shapes_of

STYLES = [Style(10.0, False, False, 0), Style(7.0, False, False, 0), Style(10.0, True, False, 0)]


@pytest.mark.parametrize("name", ["handbook-libreoffice.pdf", "handbook-columns.pdf"])
def test_the_walk_copies_what_pypdfium2_gives(name):
    page = pypdfium2.PdfDocument(Path(__file__).parents[1] / "documents" / name)[0]
    objects, text = list(page.get_objects()), page.get_textpage()
    shapes, points, looks = shapes_of(ctypes.addressof(page.raw.contents))
    assert shapes["kind"].tolist() == [own.type for own in objects]
    assert np.allclose(shapes["box"], [own.get_bounds() for own in objects], atol=0.01)
    assert len(points) == sum(max(pdfium.FPDFPath_CountSegments(own), 0) for own in objects)
    glyphs = glyphs_of(ctypes.addressof(text.raw.contents), shapes)
    assert len(glyphs) == text.count_chars() > 500
    for index, (code, shape, _, _, box) in enumerate(glyphs.tolist()):
        assert code == pdfium.FPDFText_GetUnicode(text, index)
        assert (shape < 0) == pdfium.FPDFText_IsGenerated(text, index)
        if shape >= 0:
            assert tuple(box) == text.get_charbox(index, loose=True)
            assert looks["size"][shapes["look"][shape]] == pdfium.FPDFText_GetFontSize(text, index)


def plain_is_plain(shapes, crop):
    def holds(a, b):
        return (a[:2] <= b[:2]).all() and (b[2:] <= a[2:]).all()

    def loses(cover, is_under, box, colour):
        is_near = (box[:2] <= cover["box"][2:]).all() and (cover["box"][:2] <= box[2:]).all()
        return is_near and (is_under or colour == cover["colour"])

    texts = [(at, own) for at, own in enumerate(shapes) if own["kind"] == 1]
    covers = [
        (at, own)
        for at, own in enumerate(shapes)
        if own["kind"] == 2 and own["mode"] & 1 and min(own["box"][2:] - own["box"][:2]) > 4
    ]
    return all(
        own["mode"] == 0
        and own["colour"] in (0xFF, 0xFF0000FF)
        and holds(own["clip"], own["box"])
        and holds(np.array(crop), own["box"])
        and not any(loses(c, at < later, own["box"], own["colour"]) for later, c in covers)
        for at, own in texts
    )


def test_a_plain_page_is_known_as_by_the_plain_twin():
    rng, crop, verdicts = np.random.default_rng(0), (0, 0, 55, 55), []
    for _ in range(300):
        shapes = np.zeros(3, SHAPE)
        shapes["kind"], shapes["mode"] = rng.choice([1, 2], 3), rng.choice([0, 0, 0, 1, 3], 3)
        shapes["colour"] = rng.choice([0xFF] * 6 + [0xFF0000FF, 0xFEFEFEFF, 0], 3)
        corners = rng.integers(0, 30, (3, 2))
        shapes["box"] = np.hstack([corners, corners + rng.integers(1, 30, (3, 2))])
        shapes["clip"] = 1, 1, 99, 99
        verdicts.append(is_plain(shapes, crop))
        assert verdicts[-1] == plain_is_plain(shapes, crop)
    assert 30 < sum(verdicts) < 270


def plain_runs(g, borders):
    ink, runs = g.ink.tolist(), []
    is_drawn = {at: g.text[at + 1 : at + 2] == " " and g.shape[at + 1] >= 0 for at in ink}
    spaced = [is_drawn[a] for a, b in pairwise(ink) if b > a + 1]
    for a, b in pairwise([None, *ink]):
        has_blank = has_border = False
        if a is not None:
            gap, em = g.left[b] - g.right[a], max(g.size[a], g.size[b])
            is_level, is_one = abs(g.y[b] - g.y[a]) <= 0.04 * g.size[b], g.shape[a] == g.shape[b]
            has_blank = is_drawn[a] or gap > 0.17 * em or (b > a + 1 and is_level)
            is_tab = 5 * sum(spaced) > 4 * len(spaced) and not is_drawn[a] and gap > 0.6 * em
            has_border = is_tab or (
                (gap > 0.03 * em or not is_one)
                and any(
                    g.left[a] + g.right[a] < 2 * at < g.left[b] + g.right[b]
                    and start < g.y[a] - 0.3 * g.size[a] < stop
                    for at, start, stop in borders
                )
            )
            widest = (3 if is_drawn[a] and is_one else 0.95) * g.size[b]
            is_alike = g.style[a] == g.style[b] and g.is_struck[a] == g.is_struck[b]
            if is_alike and is_level and -1.5 * em <= gap <= widest and not has_border:
                runs[-1].text += g.text[a + 1 : b + 1]
                runs[-1].right = g.right[b]
                continue
        place = {"left": g.left[b], "right": g.right[b], "y": g.y[b], "size": g.size[b]}
        runs.append(
            SimpleNamespace(
                text=g.text[b],
                is_struck=g.is_struck[b],
                has_blank=has_blank,
                has_border=has_border,
                **place,
            )
        )
    return runs


def plain_lines(runs):
    lines, base = [], None
    for run in runs:
        size = max(base.size, run.size) if base else 0
        if (
            not base or run.has_border or abs(run.y - base.y) > 0.6 * size
            or run.left - lines[-1][-1].right > 0.95 * (base.size if len(lines[-1]) == 1 else size)
        ):  # fmt: skip
            lines.append([])
            base = run
        lines[-1].append(run)
        base = run if run.size > 0.92 * base.size else base
    return lines


def plain_text(line):
    main = max(line, key=lambda run: len(run.text) * run.size**4)

    def notation(run):
        rise = (main.y - run.y) / main.size
        is_attached = run.size == main.size and not run.has_blank and abs(rise) > 0.2
        if -0.06 < rise < 0.2 or not (
            run.size < main.size or (is_attached and run.text.lstrip("+-−").isdecimal())
        ):
            return str
        return raised if rise > 0 else lowered

    return "".join(
        (struck if is_struck else str)(
            "".join(
                write("".join(" " * bool(run.has_blank) + run.text for run in own))
                for write, own in groupby(same, notation)
            )
        )
        for is_struck, same in groupby(line, lambda run: run.is_struck)
    ).lstrip()


@pytest.mark.parametrize("seed", range(20))
def test_lines_are_set_as_by_the_plain_twin(seed):
    rng, rows, x, baseline = random.Random(seed), [], 0, 0
    for shape in range(60):
        style, rise = rng.choice([(0, 0), (0, 0), (2, 0), (1, 4), (1, -2), (0, 3)])
        x, baseline = x + rng.choice([0, 0, 0, 3, 8, 20]), baseline + rng.choice([0] * 9 + [14])
        is_struck = rng.random() < 0.2
        for letter in rng.choice(["ab", "12", "a b", "7 "]):
            own = -1 if letter == " " and seed % 2 else shape
            rows.append(
                (
                    ord(letter),
                    own,
                    style,
                    STYLES[style].size,
                    x,
                    x + 5,
                    baseline - rise,
                    is_struck,
                    -1,
                )
            )
            x += 5
    kinds = "u4", "i4", np.intp, "f8", "f4", "f4", "f4", bool, np.intp
    glyphs = Glyphs(*map(np.array, zip(*rows, strict=True), kinds))
    borders = [Rule(rng.uniform(0, x), -10, baseline) for _ in range(9)]
    lines = Setter(glyphs, STYLES, [None] * 60, np.full(60, -1, "i4"), borders, [], True).lines(0)
    expected = plain_lines(plain_runs(glyphs, borders))
    assert [(line.text, line.left, line.right) for line in lines] == [
        (plain_text(line), line[0].left, line[-1].right) for line in expected
    ]
