"""Sample text that every test can use. All of it was written for this project."""

import gc

import pytest
from hypothesis import settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=100, database=None
)
settings.load_profile("seeded")

# The libraries and the tests themselves never become garbage.
# Searching them again and again took a third of the time to collect the tests.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session")
def cats():
    return [
        "A young cat sleeps for most of the day and hunts at dusk.",
        "The kitten learns to stalk mice by watching its mother cat.",
        "Whiskers help a cat judge the gaps that a mouse slips through.",
        "Cats groom their fur with a rough tongue after every meal.",
        "A kitten sheds its soft fur and grows an adult coat.",
        "Sharp claws let the cat climb trees and pin its prey.",
        "Pet owners trim the claws so that the kitten spares the sofa.",
        "Purring often means that the cat is calm and content.",
        "A vet checks the teeth, paws and fur of each pet cat.",
        "Some breeds of cat have long fur and a bushy tail.",
        "The tail of a hunting cat twitches before it leaps on prey.",
        "Older cats hunt fewer mice and purr beside their owners.",
    ]


@pytest.fixture(scope="session")
def banks():
    return [
        "The central bank raised interest rates to slow inflation.",
        "Higher rates make loans dearer for firms and other borrowers.",
        "Each bank lends out most of the money held in deposits.",
        "Savers earn interest on the deposits in their bank accounts.",
        "A mortgage is a loan that the bank secures on a house.",
        "Lenders check the credit record of borrowers before a loan.",
        "Bad loans force a bank to set capital aside for losses.",
        "Regulators tell banks how much capital and cash to hold.",
        "Investors buy bonds when interest rates and inflation fall.",
        "Bank profits depend on the margin between loan and deposit rates.",
        "Credit dries up when lenders fear that debts will go unpaid.",
        "The treasury insures deposits so that savers trust the banks.",
    ]


@pytest.fixture(scope="session")
def volcanoes():
    return [
        "Magma collects in a chamber deep beneath the volcano.",
        "Gas in the magma builds pressure until the volcano erupts.",
        "An eruption throws ash and molten rock out of the crater.",
        "Lava flows down the slopes and cools into black basalt rock.",
        "Volcanic ash from a large eruption can darken the sky for weeks.",
        "Small earthquakes warn that magma is rising toward the crater.",
        "Geologists measure the gas that seeps from volcanic vents.",
        "Layers of lava and ash build the steep cone of a volcano.",
        "A caldera forms when the emptied magma chamber collapses.",
        "Many volcanoes stand where one tectonic plate sinks under another.",
        "Runny lava makes for a gentle eruption and a broad volcano.",
        "Geologists date old eruptions from the ash in layers of rock.",
    ]
