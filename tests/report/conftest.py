"""The HTML page, in one shared Chromium. `npm ci` brings axe-core.

A missing tool skips its tests, unless REPORT_CHECKS is "required".
"""

import os
import shutil
from dataclasses import replace

import numpy as np
import pytest

from multiseg import Document
from multiseg.io import write
from multiseg.report import changes_page, index_page
from multiseg.results import Answer, Change, Edit, Passage, build_segmentation, topics_of

TITLES = ("Cats", "Banks", "Volcanoes", "Lava", "Tides")


@pytest.fixture(scope="session")
def need():
    def check(found, what):
        if not found:
            required = os.environ.get("REPORT_CHECKS") == "required"
            (pytest.fail if required else pytest.skip)(f"needs {what}")
        return found

    return check


@pytest.fixture(scope="package")
def context(need):
    # The shell draws no window around the page, which saves much of the CPU time.
    programs = map(shutil.which, ["chromium-headless-shell", "chromium", "chromium-browser"])
    chromium = need(next(filter(None, programs), None), "chromium")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        # With no graphics card, Chromium would emulate one, at a great cost in CPU time.
        flags = ["--disable-gpu", "--disable-gpu-rasterization", "--disable-software-rasterizer"]
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        yield browser.new_context(offline=True, permissions=["clipboard-read", "clipboard-write"])
        browser.close()


@pytest.fixture(scope="package")
def tab(context):
    """One tab serves every test, since a new one costs more than most tests do."""
    return context.new_page()


@pytest.fixture
def show(tab, tmp_path):
    """Open results, or a page's text. The test fails if the page logs or fetches anything."""
    faults, paths = [], []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: faults.append(message.text),
        "request": lambda r: (
            r.url.startswith((tmp_path.as_uri(), "blob:", "data:")) or faults.append(r.url)
        ),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def open_page(results, address="", width=1280, scheme="light"):
        path = tmp_path / f"report{len(paths)}.html"
        paths.append(path)
        text = results if isinstance(results, str) else write(results, format="html")
        path.write_text(text, "utf-8")
        tab.set_viewport_size({"width": width, "height": 800})
        tab.emulate_media(color_scheme=scheme)
        tab.goto(path.as_uri() + address)
        # All local files share one storage, so an earlier test's edits may be there.
        if len(paths) == 1 and tab.evaluate("localStorage.length"):
            tab.evaluate("localStorage.clear()")
            tab.reload()
        return tab

    yield open_page
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert faults == []


@pytest.fixture
def press(tab):
    """Press the first link or button of a name, with the keyboard."""

    def press_control(name, within=None):
        scope = within or tab
        link, button = (scope.get_by_role(r, name=name, exact=True) for r in ("link", "button"))
        link.or_(button).first.press("Enter")
        # A link's view is drawn in a task of its own.
        tab.evaluate("new Promise(requestAnimationFrame)")

    return press_control


@pytest.fixture
def download(tab, press, tmp_path):
    def download_file(button):
        with tab.expect_download() as started:
            press(button)
        path = tmp_path / started.value.suggested_filename
        started.value.save_as(path)
        return path

    return download_file


@pytest.fixture
def copied(tab, press):
    def read_clipboard(button, within=None):
        press(button, within)
        tab.locator("#status", has_text="Copied").wait_for()
        return tab.evaluate("navigator.clipboard.readText()")

    return read_clipboard


@pytest.fixture(scope="session")
def cut():
    """A segmentation from ``(label, units)`` runs, so that few tests need a model."""

    def build(name, *runs, n_shared=0, seconds=None, titles=TITLES, **structure):
        units = [unit for _, run in runs for unit in run]
        labels = np.repeat([label for label, _ in runs], [len(run) for _, run in runs])
        times = seconds and [(seconds * (i + 0.5), seconds * (i + 1)) for i in range(len(units))]
        document = replace(Document.from_units(units, times=times, name=name), **structure)
        scores = np.where(np.diff(labels) != 0, 0.9, 0.1)
        keywords = [(title.lower(),) for title in titles]
        found = build_segmentation(document, labels, keywords, n_shared=n_shared, gap_scores=scores)
        return replace(found, segments=tuple(replace(s, title=titles[s.topic]) for s in found))

    return build


@pytest.fixture(scope="session")
def claim():
    """Make segmentations a comparison. Each source's last unit is its nearest to any other."""

    def answers(topic, ends):
        found = []
        for position, end in enumerate(ends):
            if own := topic.passages.get(position):
                quotes = tuple(Passage(s.start_char, s.stop_char, s.text) for s in own)
                found.append(Answer("found", 0.91, quotes))
            else:
                lacks = topic.missing_from.get(position, 0.5)
                found.append(Answer("not in" if lacks > 0.7 else "unclear", 1 - lacks, (end,)))
        return tuple(found)

    def build(sources, only_here=(), missing_from=(), listed=()):
        only_here, missing_from = dict(only_here), dict(missing_from)
        ends = [Passage(*s.document.spans[-1].tolist(), s.units[-1]) for s in sources]
        claimed = []
        for position, source in enumerate(sources):
            nearest = {other: end for other, end in enumerate(ends) if other != position}
            segments = tuple(
                replace(s, nearest=nearest, only_here=only_here.get(s.topic), topic_confidence=0.91)
                for s in source
            )
            claimed.append(replace(source, segments=segments))
        topics = tuple(
            replace(topic, missing_from=missing_from.get(topic.id, {}), listed=topic.id in listed)
            for topic in topics_of(claimed)
        )
        topics = tuple(replace(t, answers=answers(t, ends)) if t.listed else t for t in topics)
        return [
            replace(source, topics=topics, position=position, n_sources=len(sources))
            for position, source in enumerate(claimed)
        ]

    return build


@pytest.fixture
def compared(cut, claim, cats, banks, volcanoes):
    """Four sources. All have cats, two have banks, and two have a passage of their own."""

    def build(folder="/home/ann/cases", listed=()):
        runs = {
            "a.txt": [(0, cats[:4]), (1, banks[:4]), (2, volcanoes[:3])],
            "b.txt": [(1, banks[4:8]), (0, cats[4:7])],
            "c.txt": [(3, volcanoes[3:6]), (0, cats[7:9])],
            "d.txt": [(0, cats[9:] + banks[8:9])],
        }
        sources = [cut(f"{folder}/{name}", *run, n_shared=2) for name, run in runs.items()]
        return claim(sources, {2: 0.96, 3: 0.699}, {1: {2: 0.88, 3: 0.41}}, listed)

    return build


@pytest.fixture
def talk(cut, cats, banks, volcanoes):
    return cut("/home/ann/talk.srt", (0, cats[:4]), (1, banks[:4]), (2, volcanoes[:4]), seconds=5)


@pytest.fixture
def versions():
    """The page of three changes."""
    old = Document.from_text("Pay in 30 days.\nNo pets.\n", name="/home/ann/v1/lease.txt")
    new = Document.from_text("Pay in 45 days.\nKeys are free.\n", name="/home/ann/v2/lease.txt")
    rent = [Passage(0, 15, d.text[:15], ("4. Rent",), (2,)) for d in (old, new)]
    changes = [
        Change("changed", *rent, (Edit("30", "45", 7, 7, ("number",)),)),
        Change("removed", Passage(16, 24, "No pets."), None),
        Change("added", None, Passage(16, 30, "Keys are free.")),
    ]
    return changes_page(old, new, changes)


@pytest.fixture
def pile():
    """The page that links to the sets of a pile."""
    sets = [
        {"title": title, "keywords": words, "documents": [f"/p/{title}{n}.txt" for n in (1, 2)]}
        | {"link": f"{title} #1.html"}
        for title, words in [("Cats", ("fur", "mice")), ("Banks", ("loans",))]
    ]
    return index_page(sets, ["/p/stray.txt"])
