"""Alerts, and what they say."""

import re
from pathlib import Path

import pytest

from multiseg import diff
from multiseg.compare.changes import word_changes
from multiseg.results import Passage

EDIT = re.compile(r"\[([^|\]]*)\|([^\]]*)\]")
LISTS = Path(__file__).parents[2] / "benchmarks" / "edits"


def notes(sentence, language="en"):
    changes = word_changes(EDIT.sub(r"\1", sentence), EDIT.sub(r"\2", sentence), language)
    return [note for change in changes for note in change.notes]


@pytest.mark.parametrize(
    ("sentence", "alert", "note"),
    [
        ("Pay within 30 [days|months].", "unit", "30 days → 30 months"),
        ("Pay [USD|EUR] 500 now.", "number", "USD 500 → EUR 500"),
        ("It serves 5 [users|devices].", "unit", "5 users → 5 devices"),
        ("The carrier [shall|may] insure it.", "modal", "shall → may"),
        ("Bring at [least|most] two.", "bound", "at least → at most"),
        ("Bring [|no ]more than two.", "bound", "more than → no more than"),
        ("Prices [include|exclude] tax.", "opposite", "include → exclude"),
        ("The [Buyer|Seller] pays.", "party", "Buyer → Seller"),
        ("Then [Harwick|Delmar] shall pay.", "party", "Harwick → Delmar"),
        ("The law of [Peru|Chile] applies.", "name", "Peru → Chile"),
        ("It needs version [7.3.2011|7.3.2012] now.", "number", "7.3.2011 → 7.3.2012"),
        ("It is due on 3 [May|June].", "date", "3 May → 3 June"),
        ("It is [|not ]due.", "negation", "“not” added"),
        ("The maker shall [repair|replace] it.", "term", "repair → replace"),
        ("The fee is paid [to|by] the agent.", "term", "to → by"),
        ("They deliver it[| at their own risk].", "scope", "“at their own risk” added"),
        ("It is due [if|even if] it rains.", "condition", "if → even if"),
        ("We repay any [overdraft|underdraft].", "opposite", "overdraft → underdraft"),
        ("The [skipper|harbourmaster] shall pay.", "party", "skipper → harbourmaster"),
        ("[☐|☒] I agree.", "tick", "☐ → ☒"),
        ("Tea is [free|~~free~~].", "struck", "“free” is now struck out"),
    ],
)
def test_an_alert_says_what_changed(sentence, alert, note):
    assert notes(sentence) == [(alert, note)]


@pytest.mark.parametrize(
    "sentence",
    [
        "The maker shall [mend|repair] it.",
        "The maker [hereby |]sells it for [the sum of |]5 euros.",
        "The deed is [null and |]void.",
        "[The maker shall mend the gate|The gate shall be mended by the maker].",
        "All days count, [except|other than] holidays.",
        "The maker [pays|shall pay] the toll.",
    ],
)
def test_a_rewording_has_no_alert(sentence):
    assert notes(sentence) == []


def test_parties_that_change_places_have_an_alert():
    assert notes("[Buyer pays Seller|Seller pays Buyer] each spring.")


@pytest.mark.parametrize(("name", "least", "most"), [("duties", 0.95, 1), ("harmless", 0, 0.1)])
def test_the_share_of_edits_with_an_alert(name, least, most):
    lines = (LISTS / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    found = [bool(notes(line[3:], line[:2])) for line in lines if not line.startswith("#")]
    assert least <= sum(found) / len(found) <= most


def test_a_duty_that_comes_or_goes_has_an_alert(cats):
    old = " ".join(cats)
    (change,) = diff(old + " The owner shall pay the vet.", old)
    assert change.notes == (("duty", "“owner shall pay the…” removed"),)
    assert diff(old, old + " The vet lives nearby.")[0].alerts == ()


def test_short_texts_keep_their_offsets():
    old, new = Passage(100, 115, "Pay in 30 days."), Passage(7, 22, "Pay in 14 days.")
    ((edit,),) = (change.words for change in word_changes(old, new, "en"))
    assert (edit.old_start, edit.new_start) == (107, 14)
    assert word_changes("Pay  now.", "Pay\nnow.", "en") == ()
