"""A button acts on what the reader sees, once."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def places(tab, press):
    """The title and place of each passage of a source."""

    def read(source):
        press("Side by side")
        passages = tab.locator(".source").nth(source).locator(".passage")
        return passages.evaluate_all(
            """all => all.map(
                 p => ["h3 bdi", ".place"].map(part => p.querySelector(part).innerText).join(": ")
               )"""
        )

    return read


def test_the_buttons_under_a_nearest_passage_move_only_what_is_shown(show, compared, press, places):
    # The nearest is the last of three sentences on volcanoes, which no other source has.
    page = show(compared(), "#view=nearest&at=3.1")
    press("They are on one topic", page.locator(".nearest").first)
    assert places(0)[2:] == ["Volcanoes: lines 9–10", "Lava: line 11"]
    press("Undo")
    page.go_back()
    page.go_back()
    press("Move the passage to 1 Cats")
    assert (places(1), places(2)) == (["Banks: lines 1–4", "Cats: lines 5–7"], ["Cats: lines 1–5"])


@pytest.mark.parametrize(
    ("address", "opener", "verb"),
    [
        ("view=edit&at=3.1", "Move to another topic", "Move"),
        ("view=topic&topic=4", "Merge", "Merge"),
    ],
)
def test_a_passage_with_no_match_can_be_given_one(
    show, compared, press, places, address, opener, verb
):
    page = show(compared(), f"#{address}")
    press(opener)
    expect(page.locator("optgroup")).to_have_attribute("label", "With no match, in a.txt")
    page.get_by_role("combobox").select_option(label="Volcanoes")
    press(verb, page.get_by_role("dialog"))
    assert places(2)[0] == "Volcanoes: lines 1–3"
    expect(page.locator(".passage", has_text="Volcanoes").first).to_contain_text("Also in c.txt")


@pytest.mark.parametrize("unit", [1, 9])
def test_a_cut_leaves_no_claim_and_no_evidence_on_the_new_passage(show, compared, press, unit):
    page = show(compared(), f"#view=edit&at=1.{unit}")
    press("Cut here")
    page.goto(page.url.replace("view=edit", "view=nearest"))
    expect(page.locator(".claim")).to_have_text(
        "The model has not judged the passage as it is now."
    )
    expect(page.locator(".nearest")).to_have_count(0)
    press("Overview")
    expect(page.locator("tbody th").last).to_have_text("Edited")


def test_a_double_click_makes_one_edit(show, cut, cats, places):
    runs = [(topic, cats[2 * topic : 2 * topic + 2]) for topic in range(5)]
    page = show([cut(name, *runs, n_shared=5) for name in "ab"], "#view=edit&at=1.9")
    join = page.get_by_role("button", name="Join to the passage before")
    join.click()  # now the buttons lie where they will after the next edit
    if page.context.browser.browser_type.name == "chromium":
        join.dblclick()
    else:  # Playwright's two clicks reach Firefox as single ones
        join.click()
        join.dispatch_event("click", {"detail": 2})
    assert [place.split(": ")[1] for place in places(0)] == ["lines 1–2", "lines 3–4", "lines 5–10"]
    # Undo is meant to be pressed many times.
    for count in (1, 2):
        page.get_by_role("button", name="Undo").dispatch_event("click", {"detail": count})
    assert len(places(0)) == 5
