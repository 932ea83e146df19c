// The evidence behind "Only here" and "Not in": the closest that other sources come.
import { absenceClaim, absenceOf, ownClaim } from "./claims.js";
import { tinted } from "./colours.js";
import { bdi, button, h, heading } from "./dom.js";
import { moved } from "./edits.js";
import { passageAt, passagesOn } from "./model.js";
import { card, inSource, topicLabel, topicView } from "./passage.js";
import { go, link } from "./route.js";
import { counted } from "./words.js";
/** @import {Draft} from "./history.js" */

/**
 * The passages that hold a stretch, with the stretch marked.
 *
 * @param {Model} model
 * @param {Stretch} stretch
 * @param {(passage: Passage) => Child} action
 */
function evidence(model, [source, start, stop], action) {
  const classOf = (/** @type {number} */ unit) => (start <= unit && unit < stop ? "nearest" : "");
  return model.passages[source]
    .filter((passage) => passage.start < stop && start < passage.stop)
    .map((passage) =>
      h(
        "div",
        {},
        card(model, passage, { by: "source", classOf }),
        h(
          "p",
          { ...tinted(passage.topic, "tools") },
          passage.topic.shared &&
            link(
              topicView(passage.topic),
              {},
              h("span", {}, "Now under ", topicLabel(passage.topic)),
            ),
          action(passage),
        ),
      ),
    );
}

/**
 * @param {Model} model
 * @param {number} source
 */
const nothingNear = (model, source) =>
  h(
    "p",
    {},
    "No nearest passage is known. ",
    model.passages[source].length > 0 &&
      link(inSource({ source, start: 0 }), {}, "Read ", bdi(model.sources[source].name)),
  );

/**
 * @param {string} first
 * @param {Child} left
 * @param {string} second
 * @param {Child} right
 */
const pair = (first, left, second, right) =>
  h(
    "div",
    "pair",
    h("div", {}, h("h2", {}, first), left),
    h("div", {}, h("h2", {}, second), right),
  );

/**
 * @param {Draft} draft
 * @param {Passage} passage
 */
export function nearestToPassage(draft, passage) {
  const { model } = draft;
  const run = model.sources[passage.source].runs.findLast(({ start }) => start <= passage.start);
  const stretches = run?.nearest ?? [];
  const others = [...model.sources.keys()].filter((source) => source !== passage.source);
  /** @param {Passage} other */
  const match = (other) =>
    other.topic !== passage.topic &&
    button("They are on one topic", () => {
      draft.make(moved(model, [passage], other.topic));
      go(topicView(other.topic));
    });
  const isPartial = stretches.length > 0 && stretches.length < others.length;
  return [
    heading(
      passage.topic.shared ? "" : `${ownClaim(model, passage).label}: `,
      bdi(passage.topic.title),
    ),
    pair(
      "The passage",
      card(model, passage, { by: "source" }),
      isPartial
        ? `The nearest passages, from the closest ${counted(stretches.length, "source")}`
        : "The nearest passage of each other source",
      stretches.length
        ? stretches.map((stretch) => evidence(model, stretch, match))
        : others.slice(0, 12).map((source) => nothingNear(model, source)),
    ),
  ];
}

/**
 * @param {Draft} draft
 * @param {Topic} topic
 * @param {number} source
 */
export function nearestToTopic(draft, topic, source) {
  const { model } = draft;
  const { lead, why } = absenceClaim(model, topic, source);
  const [, , start, stop] = absenceOf(topic.found, source) ?? [];
  const original =
    topic.found?.example && passageAt(model, topic.found.example[0], topic.found.example[1]);
  const example =
    original?.topic === topic ? original : passagesOn(topic, [...topic.passages.keys()])[0];
  /** @param {Passage} passage */
  const adopt = (passage) =>
    button("Move it to this topic", () => {
      draft.make(moved(model, [passage], topic));
      go({ ...inSource(passage), ...topicView(topic) });
    });
  return h(
    "div",
    tinted(topic),
    heading(
      `${lead} `,
      bdi(model.sources[source].name),
      ": ",
      link(topicView(topic), {}, topicLabel(topic)),
    ),
    h("p", "found", why),
    pair(
      "Its nearest passage",
      start === undefined || stop === undefined
        ? nothingNear(model, source)
        : evidence(model, [source, start, stop], adopt),
      "A passage on the topic",
      example ? card(model, example, { by: "source" }) : h("p", {}, "No source has one."),
    ),
  );
}
