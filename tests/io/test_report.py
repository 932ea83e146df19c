"""The HTML pages, in a real browser. Set REPORT_SCREENSHOTS to a folder to keep pictures."""

import os
import shutil
from pathlib import Path

import pytest

from multiseg.io import write

sync_api = pytest.importorskip("playwright.sync_api")
expect = sync_api.expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on the PATH")

ARABIC = ["تنام القطة معظم النهار وتصطاد عند الغروب.", "يقرض البنك المال ويحفظ ودائع الناس."]
# The contrast, as WCAG defines it, of the least readable text against the colour behind it.
LEAST_CONTRAST = """() => {
  const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const linear = (c) => (c /= 255) <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4;
  const light = (rgb) => [0.2126, 0.7152, 0.0722].reduce((s, w, i) => s + w * linear(rgb[i]), 0.05);
  const behind = (node) => {
    const colour = channels(getComputedStyle(node).backgroundColor);
    return colour[3] === 0 ? behind(node.parentElement) : colour;
  };
  return Math.min(...[...document.querySelectorAll("p, a, .badge, .muted")].map((node) => {
    const ratio = light(channels(getComputedStyle(node).color)) / light(behind(node));
    return Math.max(ratio, 1 / ratio);
  }));
}"""


@pytest.fixture(scope="module")
def browser():
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def show(browser, tmp_path, request):
    """Open a page of results. The test fails if it logs an error or asks for any other file."""
    page, faults = browser.new_page(offline=True), []
    path = tmp_path / "report.html"
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda asked: asked.url == path.as_uri() or faults.append(asked.url))

    def open_page(results, width=1280, scheme="light"):
        write(results, path)
        page.set_viewport_size({"width": width, "height": 900})
        page.emulate_media(color_scheme=scheme)
        page.goto(path.as_uri())
        return page

    yield open_page
    if folder := os.environ.get("REPORT_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{request.node.name}.png"))
    page.close()
    assert faults == []


@pytest.fixture
def sources(cut, cats, banks, volcanoes):
    return [
        cut("a.txt", (0, cats), (1, banks[:4]), (2, volcanoes[:3]), n_shared=2),
        cut("b.txt", (1, banks[4:]), (0, cats[:3]), n_shared=2),
        cut("c.txt", (3, volcanoes[3:]), (0, cats[3:] * 9), n_shared=2),
    ]


def test_it_opens_with_an_overview_and_linked_columns(show, sources):
    page = show(sources)
    rows = page.locator("tbody tr")
    assert [row.locator("a").count() for row in rows.all()] == [3, 2, 2]
    tops = {column.bounding_box()["y"] for column in page.locator(".source").all()}
    assert len(tops) == 1
    assert tops.pop() > rows.last.bounding_box()["y"]
    expect(page.locator(".links path")).to_have_count(3)
    # Colour is never the only sign of a topic.
    badges = page.locator(".source .badge").all_inner_texts()
    assert badges == ["1", "2", "Only here", "2", "1", "Only here", "1"]


def test_a_topic_is_chosen_and_left_by_keyboard(show, sources, banks):
    page = show(sources)
    for key in ["Tab", "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".gathered h2")).to_be_focused()
    expect(page.locator(".gathered h2")).to_have_text("2 topic 1, more")
    expect(page.locator(".segment:visible h3")).to_have_text(["a.txt", "b.txt"])
    expect(page.locator(".gathered")).to_contain_text(banks[-1])
    expect(page.locator(".gathered")).to_contain_text("Not in: c.txt")
    page.keyboard.press("Escape")
    expect(page.locator(".segment:visible")).to_have_count(7)
    for key in ["ArrowRight", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".source").nth(1).locator(".segment").first).to_be_focused()


def test_the_switch_shows_only_what_a_single_source_says(show, sources, volcanoes):
    page = show(sources)
    page.get_by_role("switch").press("Space")
    expect(page.locator(".segment:visible")).to_contain_text([volcanoes[0], volcanoes[3]])
    expect(page.locator(".segment:visible")).to_have_count(2)
    expect(page.locator(".links path")).to_have_count(0)
    page.select_option("[name=source]", label="c.txt")
    expect(page.locator(".segment:visible")).to_have_count(1)


def test_a_link_lines_up_the_passages_on_its_topic(show, cut, cats, banks):
    runs = [(0, cats * 5), (1, banks * 5)]
    page = show([cut("a", *runs, n_shared=2), cut("b", *runs[::-1], n_shared=2)])
    page.get_by_role("link", name="Also in b").first.click()
    first, second = page.locator('.segment[data-topic="0"]').all()
    expect(second).to_be_focused()
    assert first.bounding_box()["y"] == pytest.approx(second.bounding_box()["y"], abs=1)


@pytest.mark.parametrize("n_sources", [1, 2, 50])
@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_it_fits_the_screen_and_is_legible(show, cut, cats, n_sources, width, scheme):
    runs = [(label, [sentence]) for label, sentence in enumerate(cats)]
    names = [f"{'a-long-name-' * 6}{n}.txt" for n in range(n_sources)]
    page = show([cut(name, *runs, n_shared=11 * (n_sources > 1)) for name in names], width, scheme)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator(".segment").last.bounding_box()["width"] > 250
    assert page.evaluate(LEAST_CONTRAST) >= 4.5
    background = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert (background == "rgb(255, 255, 255)") == (scheme == "light")


def test_each_paragraph_runs_in_its_own_direction(show, cut, cats):
    titles = [("القطة", "النهار"), ("البنك", "ودائع")]
    runs = [[(0, ARABIC[:1]), (1, ARABIC[1:])], [(0, cats[:1])]]
    names = ["مقال.txt", "b.txt"]
    page = show([cut(n, *r, n_shared=1, titles=titles) for n, r in zip(names, runs, strict=True)])
    directions = "nodes => nodes.map(node => getComputedStyle(node).direction)"
    assert page.locator(".text p").evaluate_all(directions) == ["rtl", "rtl", "ltr"]


def test_markup_in_names_texts_and_keywords_stays_text(show, cut):
    markup = "\"'><img src=x><script>console.log(1)</script>"
    page = show([cut(markup + n, (0, [markup]), n_shared=1, titles=[(markup,)]) for n in "ab"])
    page.select_option("[name=topic]", index=1)
    expect(page.locator(".gathered .text")).to_have_text([markup] * 2)
    assert page.locator("main img, main script").count() == 0


def test_one_document_is_shown_beside_its_scores(show, cut, cats, banks):
    page = show(cut("talk.srt", (0, cats), (1, banks), seconds=10))
    opening = page.locator(".segment").nth(1).locator(".unit").first
    expect(opening.locator("> *")).to_have_text(["02:05", "0.90", banks[0]])
    assert page.locator(".score").count() == 23
    page.locator("nav a").last.press("Enter")
    expect(page.locator(".segment").nth(1)).to_be_focused()
