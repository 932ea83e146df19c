"""A recording's page: its chapters, their downloads, and the player."""

import wave
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import expect

import graphseg.cli
from multiseg.io import write

TALK = Path(__file__).parents[2] / "examples" / "talk.srt"


def test_every_format_has_the_pages_chapters(show, copied, download, tmp_path):
    outputs = {}
    for format in ["html", "youtube", "vtt"]:
        path = tmp_path / format
        graphseg.cli.main(
            ["split", str(TALK), "-f", format, "-o", str(path)], standalone_mode=False
        )
        outputs[format] = path.read_text("utf-8")
    page = show(outputs["html"])
    titles = [line.split(" ", 1)[1] for line in outputs["youtube"].splitlines()]
    expect(page.locator(".passage h2 bdi")).to_have_text(titles)
    assert copied("Copy YouTube list") == outputs["youtube"]
    assert download("Download WebVTT").read_text("utf-8") == outputs["vtt"]


def test_edited_titles_and_cuts_reach_youtube_and_webvtt(show, talk, press, copied, download):
    page = show(talk)
    assert download("Download WebVTT").read_text("utf-8") == write(talk, format="vtt")
    second = page.locator(".passage").nth(1)
    press("Rename", second)
    page.keyboard.type("Loans\n")
    press("Edit", second)
    expect(page.locator("ol.editor .score")).to_have_text(["90%", "10%", "10%", "10%"])
    press("Start here", page.locator("ol.editor"))
    assert copied("Copy YouTube list") == "00:00 Cats\n00:27 Loans\n00:42 Volcanoes\n"
    assert "00:00:27.500 --> 00:00:42.500\nLoans\n" in download("Download WebVTT").read_text()
    press("Cut here")
    expect(page.locator(".found")).to_contain_text("under 10 seconds, as chapter 2 is")


def test_subchapters_and_speakers_show_in_the_text(show, cut, cats, banks):
    speakers = ("Ann",) * 3 + ("Bo",)
    parts = cut("talk.vtt", (0, cats[:2]), (1, banks[:2]), seconds=20, speakers=speakers)
    whole = replace(parts[0], stop=4, children=parts.segments)
    page = show(replace(parts, segments=(whole,)))
    expect(page.locator(".text > *")).to_have_text(
        ["Cats", f"Ann: {cats[0]} {cats[1]}", "Banks", banks[0], f"Bo: {banks[1]}"]
    )


def test_a_chapter_plays_from_its_start(show, talk, press, tmp_path):
    with wave.open(str(tmp_path / "talk.wav"), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(b"\x80" * 8000 * 60)
    (tmp_path / "broken.mp3").write_text("No sound.")
    page = show(talk)

    def choose(name):
        with page.expect_file_chooser() as chooser:
            press("Open audio or video")
        chooser.value.set_files(tmp_path / name)

    choose("broken.mp3")
    expect(page.locator("#status")).to_contain_text("cannot play")
    if page.context.browser.browser_type.name != "chromium":
        # Playwright never closes an input's dialog in Firefox, so the page draws a new input.
        page.locator("nav li a").first.click()
        expect(page.locator(".target")).to_be_visible()
    choose("talk.wav")
    page.locator("nav li a").last.click()
    video = page.locator("video").element_handle()
    page.wait_for_function("video => video.played.length", arg=video)
    assert video.evaluate("video => video.played.start(0)") == 42.5
    press("Edit")
    assert video.evaluate("video => video.isConnected && !video.error && video.currentTime") >= 42.5
