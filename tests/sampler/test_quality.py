"""Floors for the default, on labelled texts that were written for the project."""

from dataclasses import replace

import numpy as np
import pytest

from multiseg import Document, MultiSegmenter, metrics
from multiseg.models import Network
from multiseg.sampler.default import _guided
from multiseg.sampler.default._weights import Fitted, Weights, shipped

# Three guides for visitors. They share subjects but few words, and each has a subject of its own.
GUIDES = [
    {
        "travel": "Trains leave the capital every hour and reach our station in ninety minutes. "
        "The nearest airport is forty kilometres away. A shuttle bus meets each flight. "
        "Drivers should take the coastal motorway and park outside the walls.",
        "weather": "Summers are hot and dry, with temperatures above thirty degrees. "
        "Most of the rain falls in November. Winter nights can bring frost. "
        "A cold wind blows from the north in early spring.",
        "food": "The harbour restaurants grill sardines over charcoal. "
        "Try the fish soup with garlic and saffron. Bakers sell almond cakes every morning. "
        "A dry white wine goes with most dishes.",
        "football": "The football club won the league twice in the last decade. "
        "Its stadium holds nine thousand fans. The team plays home matches on Sundays. "
        "Its young striker scored twenty goals last season.",
    },
    {
        "weather": "Expect snow from December until March. July is the warmest month, though "
        "afternoon thunderstorms are common. Fog fills the valley on autumn mornings. "
        "The climate is wetter than on the plain.",
        "food": "Local cooks melt cheese over potatoes and smoked ham. "
        "Every inn serves a barley soup at lunch. For dessert there is plum tart with cream. "
        "The brewery's dark beer suits these heavy meals.",
        "history": "Monks founded an abbey here in the ninth century. "
        "A duke besieged the town in 1340 and burned its castle. "
        "The emperor later granted it a charter. It joined the kingdom after the war of 1815.",
        "travel": "A mountain railway climbs from the junction six times a day. "
        "Coaches run from the airport at weekends. The road over the pass is narrow, so drive "
        "slowly. Tickets for the train are cheaper online.",
    },
    {
        "travel": "Ferries sail from the mainland twice a day and carry cars. "
        "Small planes land at the airfield on weekdays. Buses wait at the port for each boat. "
        "Taxis are scarce, so book your journey ahead.",
        "health": "The clinic has two doctors and a nurse. Patients who need surgery go to the "
        "regional hospital. The pharmacy fills prescriptions until six. "
        "Bring your medicines and your health insurance card.",
        "weather": "The ocean keeps the temperature mild all year. Gales and heavy showers are "
        "frequent in winter. May has the most hours of sunshine. Snow is almost unknown.",
        "food": "Crab and oysters are on every menu. Lamb is roasted with wild herbs. "
        "The tea room bakes scones and ginger cake. Most kitchens stop serving dinner at nine.",
    },
]
TRANSLATION = {
    "food": "Los restaurantes del puerto asan sardinas a la brasa. Pruebe la sopa de pescado con "
    "ajo y azafrán. Los panaderos venden pasteles de almendra cada mañana. "
    "Un vino blanco seco acompaña casi todos los platos.",
    "travel": "Los trenes salen de la capital cada hora y llegan a nuestra estación en noventa "
    "minutos. El aeropuerto más cercano está a cuarenta kilómetros. Un autobús espera cada vuelo. "
    "Los conductores deben tomar la autopista de la costa y aparcar fuera de las murallas.",
    "weather": "Los veranos son calurosos y secos, con temperaturas de más de treinta grados. "
    "Casi toda la lluvia cae en noviembre. Las noches de invierno pueden traer heladas. "
    "Un viento frío sopla del norte al comienzo de la primavera.",
}


def labelled(guide):
    """Bare sentences, so that no paragraph gives a cut away, and the subject of each."""
    pairs = [(u, name) for name, text in guide.items() for u in Document.from_text(text).units]
    return [unit for unit, _ in pairs], [name for _, name in pairs]


def b_cubed(guides):
    documents, true = zip(*map(labelled, guides), strict=True)
    return metrics.b_cubed(true, MultiSegmenter(random_state=0).fit_predict(documents)).f1


def test_guides_in_their_own_words_align():
    assert b_cubed(GUIDES) > 0.8


def test_the_floor_fails_without_the_weights(monkeypatch):
    weights, *networks = vars(shipped()).values()
    nothing = Weights({name: 1e-9 * abs(value) for name, value in weights.items()})
    zeros = [Network(0 * network.hidden, 0 * network.output) for network in networks]
    monkeypatch.setattr(_guided, "shipped", lambda: Fitted(nothing, *zeros))
    assert b_cubed(GUIDES) < 0.6


def test_a_translation_aligns_in_another_order():
    assert b_cubed([GUIDES[0], TRANSLATION]) > 0.8


def test_a_section_that_one_version_lacks_is_its_own_segment():
    longer = GUIDES[0] | {"health": GUIDES[2]["health"]} | {"history": GUIDES[1]["history"]}
    shorter = {name: text for name, text in longer.items() if name != "football"}
    model = MultiSegmenter(random_state=0).fit([labelled(longer)[0], labelled(shorter)[0]])
    first, second = model.labels_
    assert np.flatnonzero(first >= model.n_shared_topics_).tolist() == [12, 13, 14, 15]
    assert np.delete(first, np.s_[12:16]).tolist() == second.tolist()


def test_headings_open_segments_and_pair_them():
    titles = [["Getting here", "Climate", "Eating", "Sport"], ["Weather", "Food", "Past", "Travel"]]
    texts = [
        "\n\n".join(
            f"## {title}\n\n{text}" for title, text in zip(own, guide.values(), strict=True)
        )
        for own, guide in zip(titles, GUIDES, strict=False)
    ]
    first, second = MultiSegmenter(random_state=0).fit(texts).segmentations_
    assert [[s.headings[-1] for s in result] for result in (first, second)] == titles
    assert [s.topic for s in first[:3]] == [second[i].topic for i in (3, 0, 1)]


def test_topics_are_not_joined_where_their_author_gave_each_a_section(monkeypatch):
    merging = shipped().merging
    eager = Network(merging.hidden, np.append(0 * merging.output[:-1], np.float64(99)))
    monkeypatch.setattr(_guided, "shipped", lambda: replace(shipped(), merging=eager))
    headed = "\n\n".join(f"## {name.title()}\n\n{text}" for name, text in GUIDES[0].items())
    bare = labelled(GUIDES[0])[0]
    n_topics = [len(set(MultiSegmenter().fit_predict([text])[0])) for text in (headed, bare)]
    assert n_topics == [4, 1]


def test_a_new_document_on_another_subject_stays_whole(cats, banks, volcanoes):
    model = MultiSegmenter(random_state=0).fit([cats + volcanoes, volcanoes[::-1] + cats[::-1]])
    assert len(model.segment([banks])[0]) == 1


def test_a_topic_returns(banks, volcanoes):
    documents = [banks[:4] + volcanoes[:6] + banks[4:8], volcanoes[6:] + banks[8:]]
    first, second = MultiSegmenter(random_state=0).fit_predict(documents)
    assert first[0] == first[-1] == second[-1] != first[6]


@pytest.mark.parametrize("seed", range(6))
def test_the_order_and_the_names_of_documents_change_nothing(seed):
    random = np.random.default_rng(seed)
    pool = [unit for guide in [*GUIDES, TRANSLATION] for unit in labelled(guide)[0]]
    texts = [pool[start : start + 20] for start in random.integers(0, 50, size=4)] + [[]]
    texts.append(texts[0])

    def found(order):
        documents = [Document.from_units(texts[i], name=str(random.random())) for i in order]
        results = MultiSegmenter(random_state=seed).fit(documents).segmentations_
        return {
            i: [(s.stop, s.shared and s.topic, s.keywords, s.confidence) for s in result]
            for i, result in zip(order, results, strict=True)
        }

    assert found(range(6)) == found(random.permutation(6).tolist())
