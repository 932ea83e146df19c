"""How much slower a report of 200 documents is than one of 12, in headless Chromium.

Both sets are drawn from one corpus. A time is the CPU time of the page's main thread, from the
click or the request until the view is painted, and the median of several trials.
"""

import shutil
import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path

from _common import corpus_parser, documents_of, load
from playwright.sync_api import Browser, Page, sync_playwright

import multiseg

SIZES = (12, 200)
MOST_RATIO = 3
PAINTED = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def click(selector: str) -> Callable[[Page], object]:
    # Playwright's own search for an element would be counted as the page's work.
    return lambda page: page.evaluate("found => document.querySelector(found).click()", selector)


STEPS: dict[str, Callable[[Page], object]] = {
    "Click on a topic": click("tbody th a"),
    "Click on a passage's place": click(".passage .place"),
    # Only a passage of several sentences can be cut.
    "Click on Edit": click(".passage:has(.text span + span) a[href*=edit]"),
    "Add a cut": click("ol.editor button:last-child"),
    "Click on Only in one source": click(".tabs a[href*=own]"),
    "Click on Sentences": click(".tabs a[href*=sentences]"),
    "Click on a sentence's status": click(".sentence-list button"),
    "Click on Overview": click(".tabs a"),
    "Search": lambda page: page.evaluate(
        """() => Object.assign(document.querySelector("[type=search]"), { value: "price" })
             .dispatchEvent(new Event("input"))"""
    ),
}


def trial(browser: Browser, path: Path) -> dict[str, float]:
    page = browser.new_page(offline=True, viewport={"width": 1280, "height": 900})
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")

    def cpu_seconds() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

    # The first local page starts a process, which says nothing about the report.
    page.goto(path.with_name("blank.html").as_uri())
    times = {}
    for name, step in {"Open": lambda page: page.goto(path.as_uri()), **STEPS}.items():
        start = cpu_seconds()
        step(page)
        page.evaluate(PAINTED)
        times[name] = cpu_seconds() - start
    page.close()
    return times


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--corpus", default="beigebook")
    parser.add_argument("--trials", type=int, default=5)
    arguments = parser.parse_args()
    documents = documents_of(load(arguments.corpora, arguments.corpus, arguments.half))
    if len(documents) < max(SIZES):
        raise SystemExit(f"{arguments.corpus} has fewer than {max(SIZES)} documents")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        Path(folder, "blank.html").write_text("<!DOCTYPE html>")
        paths = [Path(folder, f"{size}.html") for size in SIZES]
        for size, path in zip(SIZES, paths, strict=True):
            sources = [multiseg.Document.from_units(d.units) for d in documents[:size]]
            multiseg.align(sources).save(path)
            print(f"{size} documents: {path.stat().st_size / 1e6:.1f} MB")
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        trials = [[trial(browser, path) for path in paths] for _ in range(arguments.trials)]
    print(f"\n| Step | {SIZES[0]} documents | {SIZES[1]} documents | Ratio |\n|---|---|---|---|")
    ratios = []
    for name in trials[0][0]:
        small, large = (statistics.median(pair[i][name] for pair in trials) for i in (0, 1))
        ratios.append(large / small)
        print(f"| {name} | {1000 * small:.0f} ms | {1000 * large:.0f} ms | {ratios[-1]:.1f} |")
    if max(ratios) > MOST_RATIO:
        raise SystemExit(f"A step takes more than {MOST_RATIO} times as long")


if __name__ == "__main__":
    main()
