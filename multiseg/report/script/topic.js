// Views that gather passages: one topic's, and those that a single source has.
import { absenceClaim, ownClaim } from "./claims.js";
import { tinted } from "./colours.js";
import { askToMerge, askToRename, askToSplit } from "./dialogs.js";
import { bdi, button, h, heading } from "./dom.js";
import { askedPassage, chosenSources, ownPassages, passagesOn, chosenTopics } from "./model.js";
import { absenceNote, card, citation, inSource, topicLabel, topicView } from "./passage.js";
import { link, paged } from "./route.js";
import { marked } from "./search.js";
import { counted, oneLine } from "./words.js";
/** @import {Draft} from "./history.js" */

const CARDS = 12;

/**
 * The least sure come first, since those are the ones to check.
 *
 * @param {Model} model
 * @param {Topic} topic
 */
export function sourcesWithout(model, topic) {
  const chance = (/** @type {number} */ source) => absenceClaim(model, topic, source).chance ?? 0;
  return chosenSources(model)
    .filter((source) => !topic.passages.has(source))
    .sort((a, b) => chance(a) - chance(b));
}

/**
 * @param {Draft} draft
 * @param {Topic} topic
 */
export function oneTopic(draft, topic) {
  const { model } = draft;
  const target = askedPassage(model);
  const passages = passagesOn(topic, chosenSources(model));
  const [shown, pager] = paged(
    passages,
    2 * CARDS,
    "passages",
    target ? passages.indexOf(target) : 0,
  );
  const [without, absencePager] = paged(
    topic.shared ? sourcesWithout(model, topic) : [],
    CARDS,
    "sources",
  );
  const topics = chosenTopics(model);
  /**
   * @param {string} name
   * @param {Topic | undefined} other
   */
  const step = (name, other) =>
    other && topics.includes(topic) && link(topicView(other), "button", name);
  const absences =
    without.length > 0 &&
    h(
      "div",
      "absences",
      absencePager,
      without.map((source) => absenceNote(model, topic, source)),
    );
  const cards = h(
    "div",
    "cards",
    shown.map((passage) => card(model, passage, { by: "source", isTarget: passage === target })),
  );
  const keywords = topic.found?.keywords ?? [];
  return h(
    "div",
    tinted(topic),
    heading(topic.shared ? topicLabel(topic) : bdi(topic.title)),
    h(
      "p",
      "muted",
      `Found in ${topic.passages.size} of ${counted(model.sources.length, "source")}. `,
      keywords.length > 0 && ["Keywords: ", bdi(keywords.join(", ")), ". "],
      cards.querySelector(".unmatched") && [
        h("span", "unmatched", "Underlined"),
        " sentences have no match in another source.",
      ],
    ),
    h(
      "div",
      "tools",
      button("Rename", () => askToRename(draft, topic)),
      model.topics.size > 1 && button("Merge", () => askToMerge(draft, topic)),
      passagesOn(topic, [...topic.passages.keys()]).length > 1 &&
        button("Split", () => askToSplit(draft, topic)),
      step("Previous topic", topics[topics.indexOf(topic) - 1]),
      step("Next topic", topics[topics.indexOf(topic) + 1]),
      pager,
    ),
    without.length <= 4 ? [absences, cards] : [cards, absences],
  );
}

/** @param {Model} model */
export function singleSource(model) {
  const sources = chosenSources(model);
  const own = sources.flatMap((source) => ownPassages(model, source));
  const sure = own.filter((passage) => ownClaim(model, passage).isSure);
  const unsure = own.filter((passage) => !ownClaim(model, passage).isSure);
  const sentences = sources.flatMap((source) => {
    const units = model.sources[source].unmatched ?? [];
    return model.passages[source]
      .filter(({ found, topic }) => found && topic.shared)
      .map((passage) => ({
        passage,
        units: units.filter((unit) => passage.start <= unit && unit < passage.stop),
      }))
      .filter((entry) => entry.units.length);
  });
  const nSentences = sentences.reduce((total, { units }) => total + units.length, 0);
  const nSources = new Set(sure.map((passage) => passage.source)).size;
  /**
   * @param {Passage[]} passages
   * @param {string} noun
   */
  function cardsOf(passages, noun) {
    const [shown, pager] = paged(passages, CARDS, noun);
    return [
      pager,
      h(
        "div",
        "cards",
        shown.map((passage) => card(model, passage, { by: "source" })),
      ),
    ];
  }
  const [listed, sentencePager] = paged(sentences, CARDS, "extracts");
  return [
    heading("What only one source says"),
    h(
      "p",
      "found",
      sure.length
        ? `Found ${counted(sure.length, "passage")} that no other source covers, in ${nSources} of ${counted(sources.length, "source")}.`
        : "No passage was found that only one source has.",
      unsure.length > 0 &&
        ` There is no clear match for ${counted(unsure.length, sure.length ? "more passage" : "passage")}.`,
      !own.length && " Every passage is on a topic that the overview lists.",
      nSentences > 0 &&
        ` Inside shared topics, no other source matches ${counted(nSentences, "sentence")}.`,
    ),
    cardsOf(sure, "passages"),
    unsure.length > 0 && [h("h2", {}, "Passages with no clear match"), cardsOf(unsure, "others")],
    nSentences > 0 && [
      h("h2", {}, "Sentences with no match, inside shared topics"),
      sentencePager,
      h(
        "ul",
        "results",
        listed.map(({ passage, units }) =>
          h(
            "li",
            tinted(passage.topic),
            link(
              inSource(passage),
              {},
              bdi(
                citation(model, { ...passage, start: units[0], stop: units[units.length - 1] + 1 }),
              ),
            ),
            " ",
            link(topicView(passage.topic), "muted", topicLabel(passage.topic)),
            units.map((unit) =>
              h("p", { dir: "auto" }, marked(oneLine(model.sources[passage.source].units[unit]))),
            ),
          ),
        ),
      ),
    ],
  ];
}
