"""Every view has an address that outlives Back, a reload and a move of the files."""

from playwright.sync_api import expect

from multiseg.io import write


def test_back_returns_to_the_overview_as_it_was_left(show, compared):
    page = show(compared())
    for key in ["ArrowDown", "Enter"]:
        page.keyboard.press(key) if key == "Enter" else page.locator("tbody a").first.press(key)
    expect(page.locator(".view-title")).to_have_text("2 Banks")
    expect(page.locator(".view-title")).to_be_focused()
    page.go_back()
    expect(page.locator("tbody th a").nth(1)).to_be_focused()
    for key in ["ArrowRight", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".source").nth(1).locator(".passage").first).to_be_focused()


def test_back_and_reload_keep_the_place_in_a_long_text(show, cut, cats, banks, press):
    page = show(cut("long.txt", (0, cats * 20), (1, banks * 20)))
    edit = page.get_by_role("link", name="Edit").last
    edit.scroll_into_view_if_needed()
    top = page.evaluate("scrollY")
    edit.click()
    expect(page.locator(".view-title")).to_contain_text("Banks")
    page.go_back()
    expect(edit).to_be_focused()
    assert page.evaluate("scrollY") == top > 800
    page.mouse.wheel(0, 300)
    page.wait_for_function(f"() => scrollY === {top + 300}")
    page.reload()
    assert page.evaluate("scrollY") == top + 300


def test_a_pasted_link_opens_the_same_view_of_moved_files(show, compared, press):
    page = show(compared())
    seen = {}
    steps = [
        "2 Banks 2 sources",
        "Nearest passage",
        "line 4: show in its source",
        "Edit",
        "Only in one source",
    ]
    for step in steps:
        press(step)
        seen["#" + page.url.partition("#")[2]] = page.inner_text("main")
    assert len(set(seen.values())) == len(steps)
    moved = write(compared("/mnt/elsewhere"), format="html")
    for address, text in seen.items():
        assert show(moved, address).inner_text("main") == text


def test_a_search_is_one_step_back(show, compared):
    page = show(compared(), "#view=own")
    page.get_by_role("searchbox").press_sequentially("cat")
    page.reload()
    expect(page.get_by_role("searchbox")).to_have_value("cat")
    page.go_back()
    expect(page.locator(".view-title")).to_have_text("What only one source says")
    expect(page.get_by_role("searchbox")).to_have_value("")


def test_an_address_that_names_nothing_says_so(show, compared):
    page = show(compared())
    start = page.url
    for address in ["view=topic&topic=99", "view=read&at=9.1", "view=edit&at=x&show=0-77&pin=8"]:
        page.goto(f"{start}#{address}")
        expect(page.locator(".found")).to_contain_text("no such topic or passage")
        expect(page.locator("thead th")).to_have_count(5)


def test_several_results_open_on_an_index(show, cut, talk, cats, press):
    page = show([talk, cut("notes.txt", (0, cats)), cut("copy.txt", (0, cats))])
    expect(page.locator(".pile h2")).to_have_text(["talk.srt", "notes.txt", "copy.txt"])
    press("copy.txt")
    page.reload()
    expect(page.locator("h1")).to_have_text("copy.txt")
    press("Index")
    page.get_by_role("searchbox").fill("volcano")
    expect(page.locator(".pile h2")).to_have_text(["talk.srt"])


def test_a_piles_index_links_to_each_sets_page(show, pile, compared, press, tmp_path):
    write(compared(), tmp_path / "Banks #1.html")
    page = show(pile)
    expect(page.locator(".banner")).to_contain_text("5 documents, 2 sets.")
    expect(page.locator(".pile li").last).to_contain_text("stray.txt")
    page.get_by_role("link", name="Banks").press("Enter")
    expect(page.locator("h1")).to_have_text("cases")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Related sets")
