"""The HTML page, in one shared browser: Chromium, or Firefox if REPORT_BROWSER is "firefox".

`npm ci` brings axe-core. A missing tool skips its tests, unless REPORT_CHECKS is "required".
"""

import os
import shutil
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from multiseg import Document, align
from multiseg.io import write
from multiseg.report import changes_page, index_page
from multiseg.results import Answer, Change, Edit, Passage, build_segmentation, topics_of

TITLES = ("Cats", "Banks", "Volcanoes", "Lava", "Tides")
BROWSER = os.environ.get("REPORT_BROWSER", "chromium")
SET_SCHEME = """([old, now]) => {
  for (const { media } of document.styleSheets[0].cssRules)
    if (media) media.mediaText = media.mediaText.replace(`scheme: ${old}`, `scheme: ${now}`);
}"""
FIREFOX_PREFERENCES = {
    # Playwright turns off most of Firefox's own traffic. This is the rest.
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.region.update.enabled": False,
    "dom.push.connection.enabled": False,
    "extensions.blocklist.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    # As for a user, where Playwright would let one file read another's storage.
    "security.fileuri.strict_origin_policy": True,
    # Playwright loses hold of a page that comes back from this cache.
    "browser.sessionhistory.max_total_viewers": 0,
    "browser.download.alwaysOpenPanel": False,  # it would take the focus from the page
    "browser.download.panel.shown": True,
    "dom.events.testing.asyncClipboard": True,
    "layout.css.prefers-color-scheme.content-override": 1,  # light
    "media.default_volume": "0.0",  # any louder, and a machine with no sound card plays nothing
}


@pytest.fixture(scope="session")
def need():
    def check(found, what):
        if not found:
            required = os.environ.get("REPORT_CHECKS") == "required"
            (pytest.fail if required else pytest.skip)(f"needs {what}")
        return found

    return check


def step_in_history(page, steps):
    page.evaluate("steps => { window.left = location.href; history.go(steps); }", steps)
    page.wait_for_function("() => window.left !== location.href")
    page.evaluate("new Promise(requestAnimationFrame)")


def program(need, *names):
    return need(next(filter(None, map(shutil.which, names)), None), names[0])


def chromium_context(playwright, need, downloads):
    # The shell draws no window around the page, which saves much of the CPU time.
    path = program(need, "chromium-headless-shell", "chromium", "chromium-browser")
    # With no graphics card, Chromium would emulate one, at a great cost in CPU time.
    flags = ["--disable-gpu", "--disable-gpu-rasterization", "--disable-software-rasterizer"]
    browser = playwright.chromium.launch(executable_path=path, args=flags, downloads_path=downloads)
    return browser.new_context(offline=True, permissions=["clipboard-read", "clipboard-write"])


def firefox_context(playwright, need, downloads):
    # This channel drives a stock Firefox, over WebDriver BiDi.
    browser = playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=program(need, "firefox-esr", "firefox"),
        downloads_path=downloads,
        firefox_user_prefs=FIREFOX_PREFERENCES,
        env={**os.environ, "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},  # or its server cannot be set
    )
    context = browser.new_context(offline=True)
    context.set_default_timeout(60_000)  # it starts a process for a page, beside a busy lane
    return context


@pytest.fixture(scope="package")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="package")
def context(need, downloads):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    start = {"chromium": chromium_context, "firefox": firefox_context}[BROWSER]
    with sync_playwright() as playwright:
        started = start(playwright, need, downloads)
        yield started
        started.browser.close()


@pytest.fixture(scope="package")
def tab(context):
    """One tab serves every test, since a new one costs more than most tests do."""
    page = context.new_page()
    if BROWSER == "firefox":
        # Playwright sends the paper's size in inches, and Firefox takes it for centimetres.
        page.pdf = partial(page.pdf, width="21in", height="29.7in")
        # Playwright would wait for a load, which a step in a page lacks.
        page.go_back, page.go_forward = (partial(step_in_history, page, n) for n in (-1, 1))
    return page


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

    def open_page(results, address="", width=1280, name=None):
        path = tmp_path / (name or f"report{len(paths)}.html")
        paths.append(path)
        text = results if isinstance(results, str) else write(results, format="html")
        path.write_text(text, "utf-8")
        if tab.viewport_size != (size := {"width": width, "height": 800}):
            tab.set_viewport_size(size)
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
def in_the_dark(tab):
    """A context in which the open page has its dark colours."""

    @contextmanager
    def darken():
        if BROWSER == "chromium":
            tab.emulate_media(color_scheme="dark")
        else:  # Firefox takes no such order, so the page's rule for the dark is made to hold
            tab.evaluate(SET_SCHEME, ["dark", "light"])
        try:
            yield
        finally:
            if BROWSER == "chromium":
                tab.emulate_media(color_scheme="light")
            else:
                tab.evaluate(SET_SCHEME, ["light", "dark"])

    return darken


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
def download(tab, press, tmp_path, downloads):
    def await_file(button):
        """Firefox saves the file, and tells Playwright nothing of it."""
        press(button)
        for _ in range(400):
            files = list(downloads.iterdir())
            if len(files) == 1 and files[0].suffix != ".part" and files[0].stat().st_size:
                return files[0].replace(tmp_path / files[0].name)
            tab.wait_for_timeout(50)
        pytest.fail(f"{button} saved {files}")

    def download_file(button):
        with tab.expect_download() as started:
            press(button)
        path = tmp_path / started.value.suggested_filename
        started.value.save_as(path)
        return path

    return download_file if BROWSER == "chromium" else await_file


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


@pytest.fixture(scope="session")
def reports():
    """The page of two reports, with one figure that differs and a passage of its own in each."""
    folder, documents = Path(__file__).parents[2] / "examples" / "bridge", []
    for name, fare in (("courier", 2), ("post", 3)):
        opening = f"On the 😀 ferry, **2** adults pay {fare} euros for a <b>ticket.\n\n"
        text = opening + (folder / f"{name}.txt").read_text("utf-8")
        documents.append(Document.from_text(text, name=name))
    return write(align(documents).segmentations, format="html")
