"""`multiseg diff` and `multiseg align --group`."""

import json
import shutil
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(autouse=True)
def examples(run):
    shutil.copytree(EXAMPLES / "terms", ".", dirs_exist_ok=True)
    shutil.copytree(EXAMPLES / "pile", "pile")


def test_diff_exits_as_diff_does(run):
    assert "No changes." in run("multiseg diff old.md old.md", 0).stdout
    assert "You may {+not+} lend" in run("multiseg diff old.md new.md", 1).stdout
    assert run("multiseg diff -q old.md -", 1, input="Other words.").stdout == ""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("old.md gone.md", "gone.md"),
        ("old.md pile", "pile: it is a folder"),
        ("- -", "only one"),
        ("old.md new.md -o new.md", "also an input"),
        ("old.md new.md -o changes.csv", "names no format"),
        ("old.md new.md -o nowhere/changes.md", "nowhere/changes.md"),
        ("old.md new.md --language elvish", "language must be"),
    ],
)
def test_trouble_is_one_line_and_status_2(run, arguments, cause):
    before = Path("new.md").read_bytes()
    (line,) = run(f"multiseg diff {arguments}", 2).stderr.splitlines()
    assert cause in line
    assert Path("new.md").read_bytes() == before


def test_a_crash_is_not_taken_for_a_change(run, monkeypatch):
    monkeypatch.setattr("multiseg.compare.changes.diff", lambda *_, **__: [][0])
    assert "internal error" in run("multiseg diff old.md new.md", 2).stderr


def test_the_suffix_chooses_the_format(run):
    for name in ("c.md", "c.html", "c.json"):
        run(f"multiseg diff old.md new.md -o {name}", 1)
    assert "<del>40</del><ins>45</ins>" in Path("c.md").read_text()
    assert "Your data" in Path("c.html").read_text(encoding="utf-8")
    assert json.loads(Path("c.json").read_text())["format"] == 1


def test_json_keeps_the_keys_of_format_1(run):
    def holds(found, saved):
        if isinstance(saved, dict):
            return all(holds(found[key], value) for key, value in saved.items())
        if isinstance(saved, list):
            return len(found) == len(saved) and all(map(holds, found, saved))
        return found == saved

    Path("a.txt").write_text("# Fees\n\nPay within 30 days.")
    Path("b.txt").write_text("# Fees\n\nPay within 14 days.")
    found = json.loads(run("multiseg diff a.txt b.txt -f json", 1).stdout)
    assert holds(found, json.loads(Path(__file__).with_name("changes-1.json").read_text()))


def test_group_opens_with_an_index_and_loses_no_document(run):
    result = run("multiseg align pile --group")
    assert result.stdout.startswith("8 documents in 4 sets, 1 of one document\n\n1 whale")
    assert result.stderr == ""
    rows = json.loads(run("multiseg align pile --group -f json").stdout)["documents"]
    assert sorted(row["set"][0] for row in rows) == list("11122334")


def test_a_folder_gets_an_index_that_links_each_set(run):
    for _ in range(2):
        run("multiseg align pile --group -f csv -o out/")
    index = json.loads(Path("out/index.json").read_text())
    assert index["format"] == 1
    assert [len(entry["documents"]) for entry in index["sets"]] == [3, 2, 2, 1]
    for entry in index["sets"]:
        assert list(entry) == ["title", "keywords", "documents", "link"]
        assert Path(entry["documents"][0]).name in Path("out", entry["link"]).read_text()
    run("multiseg align pile --group -f html -o out/")
    assert 'href="1%20whale' in Path("out/index.html").read_text(encoding="utf-8")


def test_a_bad_file_does_not_cost_the_index(run):
    Path("pile/bad.txt").write_bytes(bytes(range(256)))
    assert "bad.txt" in run("multiseg align pile --group -o out/", 2).stderr
    assert Path("out/index.txt").read_text().startswith("8 documents in 4 sets")


def test_the_index_replaces_no_file_of_the_users(run):
    Path("out").mkdir()
    Path("out/index.txt").write_text("My own list.")
    run("multiseg align pile --group -o out/", 2)
    assert [path.read_text() for path in Path("out").iterdir()] == ["My own list."]


def test_without_the_flag_a_pile_gets_a_warning(run):
    assert "--group" in run("multiseg align pile").stderr


def test_diff_can_list_only_alerts_and_write_a_workbook(run):
    listing = run("multiseg diff old.md new.md --alerts --context 1", 1).stdout
    assert "    > " in listing
    assert "is lost" not in listing
    run("multiseg diff old.md new.md -o changes.xlsx", 1)
    assert Path("changes.xlsx").read_bytes().startswith(b"PK")
    assert "write it to a file" in run("multiseg diff old.md new.md -f xlsx", 2).stderr
