// A passage as a card, and the pieces that cards are made of.
import { absenceClaim, ownClaim } from "./claims.js";
import { tinted } from "./colours.js";
import { bdi, button, h, isNarrow } from "./dom.js";
import { copyText } from "./files.js";
import { chosenSources, textOf } from "./model.js";
import { placeOfPassage } from "./places.js";
import { address, go, link } from "./route.js";
import { hitsIn, marked } from "./search.js";
import { counted, likelihood, oneLine, printable } from "./words.js";

/** Some units, cut where a block opens. @param {Source} source @param {number} start @param {number} stop */
function blocksOf({ blocks, subtopics = [] }, start, stop) {
  const inner = [...blocks, ...subtopics].map(([unit]) => unit).filter((unit) => start < unit && unit < stop);
  const starts = [...new Set([start, ...inner])].sort((a, b) => a - b);
  let block = 0;
  return starts.map((first, index) => {
    while (blocks[block + 1]?.[0] <= first) block++;
    const [, kind, title] = blocks[block];
    return { start: first, stop: starts[index + 1] ?? stop, kind, title };
  });
}

/**
 * @param {Source} source @param {number} start @param {number} stop
 * @param {(unit: number) => string} classOf Marks some units.
 */
export function prose(source, start, stop, classOf = () => "") {
  const subtopics = new Map(source.subtopics);
  return h("div", { class: "text", lang: "und" }, blocksOf(source, start, stop).map((block) => {
    const text = printable(textOf(source, block.start, block.stop));
    const hits = hitsIn(text);
    let offset = 0;
    const units = source.units.slice(block.start, block.stop).map((unit, index) => {
      const words = marked(text, hits, offset, (offset += unit.length));
      const name = classOf(block.start + index);
      return name ? h("span", name, words) : words;
    });
    const isTurn = block.start === start || source.speakers?.[block.start] !== source.speakers?.[block.start - 1];
    const speaker = isTurn && source.speakers?.[block.start];
    const isMarkup = block.title && block.stop - block.start === 1 && /^\s*#|\n\s*[=-]+\s*$/.test(text);
    return [
      subtopics.has(block.start) && block.kind !== "heading" && h("h3", {}, bdi(subtopics.get(block.start))),
      h("p", { class: block.kind, dir: "auto" },
        speaker && !text.slice(0, speaker.length + 20).includes(speaker) && `${oneLine(speaker)}: `,
        isMarkup ? marked(printable(block.title ?? "")) : units),
    ];
  }));
}

/** A passage's paragraphs, without the breaks that only wrapped their lines. @param {Model} model @param {Passage} passage */
export function plainText(model, { source, start, stop }) {
  return blocksOf(model.sources[source], start, stop).map((block) => {
    const text = textOf(model.sources[source], block.start, block.stop);
    return block.kind === "code" ? printable(text).trimEnd() : oneLine(text);
  }).join("\n\n");
}

/** @param {Model} model @param {Passage} passage */
export const citation = (model, passage) => `${model.sources[passage.source].name}, ${placeOfPassage(model, passage)}`;

/** @param {Topic} topic */
export const topicLabel = (topic) => [h("span", "badge", topic.id + 1), " ", bdi(topic.title)];

/** @param {Topic} topic @returns {Params} */
export const topicView = (topic) => ({ view: "topic", topic: topic.id + 1 });

/** @param {{source: number, start: number}} passage @returns {Params} */
export const inSource = (passage) => ({ view: "read", at: address(passage) });

/** @param {Model} model @param {Passage} passage */
export function passageTools(model, passage) {
  const at = address(passage);
  const quoted = () => `${plainText(model, passage)}\n\n— ${citation(model, passage)}`;
  return [
    button("Copy", () => copyText(quoted(), "the passage, with its source"), { class: "quiet", "data-key": `copy ${at}` }),
    link({ view: "edit", at }, "button quiet", "Edit"),
  ];
}

/** A passage in a strip that maps its source: a shortcut for the mouse. @param {Passage} passage @param {number} size */
export const swatch = (passage, size) =>
  h("span", { ...tinted(passage.topic, "swatch", `flex-grow:${size}`), title: passage.topic.title, onclick: () => go(inSource(passage)) });

/** Every other source on a passage's topic. A long list is made only when it is opened. @param {Model} model @param {Passage} passage */
function alsoIn(model, { topic, source }) {
  const count = topic.passages.size - 1;
  const links = () => [...new Set([...chosenSources(model), ...topic.passages.keys()])].flatMap((other) => {
    const first = other !== source && topic.passages.get(other)?.[0];
    return first ? [link(inSource(first), {}, bdi(model.sources[other].name)), " "] : [];
  });
  if (count <= (isNarrow() ? 3 : 6)) return count > 0 && h("p", "also", "Also in ", links());
  const list = h("details", "also", h("summary", {}, `Also in ${counted(count, "other source")}`));
  list.addEventListener("toggle", () => list.append(h("p", {}, links())), { once: true });
  return list;
}

/**
 * @param {Model} model @param {Passage} passage
 * @param {{by?: "topic" | "source", isTarget?: boolean, classOf?: (unit: number) => string}} options
 *   `by` says what heads the card.
 */
export function card(model, passage, { by = "topic", isTarget = false, classOf } = {}) {
  const { topic, start, stop, found } = passage;
  const source = model.sources[passage.source];
  const claim = topic.shared ? null : ownClaim(model, passage);
  const badge = claim && [h("span", claim.isSure ? "badge sure" : "badge", claim.label), " "];
  const unmatched = new Set(found && topic.shared ? source.unmatched : []);
  const doubt = topic.shared && found?.confidence !== undefined
    && (topic.found?.listed || found.confidence < model.data.threshold)
    && `That it belongs to this topic is ${likelihood(found.confidence)}.`;
  const attributes = { tabindex: -1, "data-at": address(passage), "data-topic": topic.id };
  return h("section", { ...tinted(topic, isTarget ? "passage target" : "passage"), ...attributes },
    h("h3", {}, badge, by === "source" ? bdi(source.name) : claim ? bdi(topic.title) : link(topicView(topic), {}, topicLabel(topic))),
    h("div", "meta", link(inSource(passage), { class: "place", title: "Show in its source" }, bdi(placeOfPassage(model, passage))),
      passageTools(model, passage)),
    doubt && h("p", "muted claim", doubt),
    claim && model.sources.length > 1 && h("p", "muted claim", claim.why, " ",
      link({ view: "nearest", at: address(passage) }, {}, "Nearest passages elsewhere")),
    prose(source, start, stop, classOf ?? ((unit) => (unmatched.has(unit) ? "unmatched" : ""))),
    by === "topic" && alsoIn(model, passage));
}

/** @param {Topic} topic @param {number} source @returns {Params} */
export const nearestView = (topic, source) => ({ view: "nearest", topic: topic.id + 1, in: source + 1 });

/** Say that a source has no passage on a topic, and how sure that is. @param {Model} model @param {Topic} topic @param {number} source */
export function absenceNote(model, topic, source) {
  const { lead, why } = absenceClaim(model, topic, source);
  return h("p", "absence", h("b", {}, `${lead} `, bdi(model.sources[source].name), "."), " ", h("span", "muted", why), " ",
    link(nearestView(topic, source), {}, "Nearest passage"));
}
