// A passage as a card, and the pieces that cards are made of.
import { absenceClaim, membershipDoubt, ownClaim } from "./claims.js";
import { tinted } from "./colours.js";
import { bdi, button, h, isNarrow } from "./dom.js";
import { copyText } from "./files.js";
import { chosenSources } from "./model.js";
import { placeOfPassage } from "./places.js";
import { plainText, prose } from "./prose.js";
import { address, go, link } from "./route.js";
import { counted } from "./words.js";

/**
 * @param {Model} model
 * @param {Passage} passage
 */
export const citation = (model, passage) =>
  `${model.sources[passage.source].name}, ${placeOfPassage(model, passage)}`;

/** @param {Topic} topic */
export const topicLabel = (topic) => [h("span", "badge", topic.number), " ", bdi(topic.title)];

/**
 * @param {Topic} topic
 * @returns {Params}
 */
export const topicView = (topic) => ({ view: "topic", topic: topic.id + 1 });

/**
 * @param {{ source: number; start: number }} passage
 * @returns {Params}
 */
export const inSource = (passage) => ({ view: "read", at: address(passage) });

/**
 * @param {Model} model
 * @param {Passage} passage
 */
export function passageTools(model, passage) {
  const at = address(passage);
  const quoted = () => `${plainText(model, passage)}\n\n— ${citation(model, passage)}`;
  return [
    button("Copy", () => copyText(quoted(), "the passage, with its source"), {
      class: "quiet",
      "data-key": `copy ${at}`,
    }),
    link({ view: "edit", at }, "button quiet", "Edit"),
  ];
}

/**
 * A passage in a strip that maps its source: a shortcut for the mouse.
 *
 * @param {Passage} passage
 * @param {number} size
 */
export const swatch = (passage, size) =>
  h("span", {
    ...tinted(passage.topic, "swatch", `flex-grow:${size}`),
    title: passage.topic.title,
    onclick: () => go(inSource(passage)),
  });

/**
 * Every other source on a passage's topic. A long list is made only when it is opened.
 *
 * @param {Model} model
 * @param {Passage} passage
 */
function alsoIn(model, { topic, source }) {
  const others = chosenSources(model).filter((one) => one !== source && topic.passages.has(one));
  const count = others.length;
  const links = () =>
    others.flatMap((other) => {
      const first = topic.passages.get(other)?.[0];
      return first ? [link(inSource(first), {}, bdi(model.sources[other].name)), " "] : [];
    });
  if (count <= (isNarrow() ? 3 : 6)) return count > 0 && h("p", "also", "Also in ", links());
  const list = h("details", "also", h("summary", {}, `Also in ${counted(count, "other source")}`));
  list.addEventListener("toggle", () => list.append(h("p", {}, links())), { once: true });
  return list;
}

/**
 * @param {Model} model
 * @param {Passage} passage
 * @param {{ by?: "topic" | "source"; isTarget?: boolean }} options `by` says what heads the card.
 */
export function card(model, passage, { by = "topic", isTarget = false } = {}) {
  const { topic, start, stop, found } = passage;
  const source = model.sources[passage.source];
  const claim = topic.shared ? null : ownClaim(model, passage);
  const badge = claim && [h("span", claim.isSure ? "badge sure" : "badge", claim.label), " "];
  const title = claim ? bdi(topic.title) : link(topicView(topic), {}, topicLabel(topic));
  const place = bdi(placeOfPassage(model, passage));
  const permalink = link(inSource(passage), { class: "place", title: "Show in its source" }, place);
  const evidence = link({ view: "nearest", at: address(passage) }, {}, "Nearest passages");
  const note = claim ? [claim.why, " ", found && evidence] : membershipDoubt(model, passage);
  const unmatched = new Set(found && topic.shared ? source.unmatched : []);
  const attributes = { tabindex: -1, "data-topic": topic.id };
  return h(
    "section",
    { ...tinted(topic, isTarget ? "passage target" : "passage"), ...attributes },
    h("h3", {}, badge, by === "source" ? bdi(source.name) : title),
    h("div", "meta", permalink, h("span", {}, passageTools(model, passage))),
    note && model.sources.length > 1 && h("p", "muted claim", note),
    prose(source, start, stop, unmatched),
    by === "topic" && alsoIn(model, passage),
  );
}

/**
 * @param {Topic} topic
 * @param {number} source
 * @returns {Params}
 */
export const nearestView = (topic, source) => ({
  view: "nearest",
  topic: topic.id + 1,
  in: source + 1,
});

/**
 * Say that a source has no passage on a topic, and how sure that is.
 *
 * @param {Model} model
 * @param {Topic} topic
 * @param {number} source
 */
export function absenceNote(model, topic, source) {
  const { lead, why } = absenceClaim(model, topic, source);
  return h(
    "p",
    "absence",
    h("b", {}, `${lead} `, bdi(model.sources[source].name), "."),
    " ",
    h("span", "muted", why),
    " ",
    link(nearestView(topic, source), {}, "Nearest passage"),
  );
}
