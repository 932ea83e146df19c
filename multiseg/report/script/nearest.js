// The evidence behind "Only here" and "Not in": the closest that other sources come.
import { absenceClaim, absenceOf, ownClaim } from "./claims.js";
import { tinted } from "./colours.js";
import { bdi, button, h, heading } from "./dom.js";
import { moved } from "./edits.js";
import { chosenSources, passageAt, passagesOn } from "./model.js";
import { card, inSource, topicLabel, topicView } from "./passage.js";
import { placeOfPassage } from "./places.js";
import { prose } from "./prose.js";
import { go, link } from "./route.js";
import { counted } from "./words.js";
/** @import {Draft} from "./history.js" */

/**
 * A stretch of a source, with the topic that it is under now.
 *
 * @param {Model} model
 * @param {Stretch} stretch
 * @param {(near: Passage) => Child} action
 */
function evidence(model, [source, start, stop], action) {
  const holder = passageAt(model, source, Math.floor((start + stop - 1) / 2));
  if (!holder) return null;
  const near = { ...holder, start, stop };
  const under =
    near.topic.shared &&
    link(topicView(near.topic), {}, h("span", {}, "Now under ", topicLabel(near.topic)));
  return h(
    "section",
    tinted(near.topic, "passage nearest"),
    h("h3", {}, bdi(model.sources[source].name)),
    h(
      "div",
      "meta",
      link(inSource(holder), "place", bdi(placeOfPassage(model, near)), ": show in its source"),
    ),
    prose(model.sources[source], start, stop),
    h("p", "tools", action(near), under),
  );
}

/**
 * @param {Model} model
 * @param {number} source
 */
function nothingNear(model, source) {
  const whole = link(inSource({ source, start: 0 }), {}, "Read ", bdi(model.sources[source].name));
  return h("p", {}, "No nearest passage is known. ", model.passages[source].length > 0 && whole);
}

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
  const others = chosenSources(model).filter((source) => source !== passage.source);
  const stretches = (passage.found?.nearest ?? []).filter(([source]) => others.includes(source));
  /**
   * @param {Passage} one
   * @param {Topic} topic
   */
  const move = (one, topic) => () => {
    draft.make(moved(model, [one], topic));
    go(topicView(topic));
  };
  // The passage around the nearest sentences is not shown, so no button moves it.
  const match = (/** @type {Passage} */ near) =>
    near.topic !== passage.topic && [
      button("They are on one topic", move(near, passage.topic), {
        title: "Moves just these sentences to the passage’s topic",
      }),
      near.topic.shared &&
        button(["Move the passage to ", topicLabel(near.topic)], move(passage, near.topic)),
    ];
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
  const chosen = passagesOn(topic, chosenSources(model));
  const example = chosen.find((passage) => passage === original) ?? chosen[0];
  /** @param {Passage} near */
  const adopt = (near) =>
    button("Move it to this topic", () => {
      draft.make(moved(model, [near], topic));
      go({ ...inSource(near), ...topicView(topic) });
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
      example ? card(model, example, { by: "source" }) : h("p", {}, "No chosen source has one."),
    ),
  );
}
