// One cell of a checklist in full, where the reader confirms or corrects it.
import { answerOf, answered, quotedText, unitRuns } from "./answers.js";
import { tinted } from "./colours.js";
import { ask, bdi, button, field, h, heading } from "./dom.js";
import { chosenSources } from "./model.js";
import { inSource, topicLabel } from "./passage.js";
import { placeOfPassage } from "./places.js";
import { link, paged } from "./route.js";
import { marked } from "./search.js";
import { oneLine, printable } from "./words.js";
/** @import {Draft} from "./history.js" */

const ANSWER_WORDS = { found: "Found", "not in": "Not in", unclear: "Unclear" };

/**
 * @param {Topic} topic
 * @param {number} [source] Without one, the view has every source's answer.
 * @returns {Params}
 */
export const answerView = (topic, source = -1) => ({
  view: "answer",
  topic: topic.id + 1,
  in: source + 1,
});

/** @param {Answer} answer */
export const statusClass = ({ status }) => `answer ${status.replace(" ", "-")}`;

/**
 * @param {Answer} answer
 * @param {boolean} isDoubtful
 */
export const statusLabel = ({ status, confirmed }, isDoubtful = false) =>
  h(
    "span",
    "verdict",
    h("b", "status", ANSWER_WORDS[status], confirmed && " ✓ confirmed"),
    isDoubtful && h("i", {}, ", but check"),
  );

/**
 * A quote, with its values in bold.
 *
 * @param {string} text
 * @param {string[]} values
 */
export function withValues(text, values) {
  const pattern = values
    .toSorted((a, b) => b.length - a.length)
    .map((value) => value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"))
    .join("|");
  const pieces = pattern ? text.split(new RegExp(`(?<!\\d)(${pattern})(?!\\d)`)) : [text];
  return pieces.map((piece, i) => (i % 2 ? h("b", "value", marked(piece)) : marked(piece)));
}

/**
 * @param {Model} model
 * @param {number} source
 * @param {Quote} quote
 */
export const placeOfQuote = (model, source, { start, stop, place }) =>
  place || placeOfPassage(model, { source, start, stop });

/**
 * @param {Draft} draft
 * @param {Topic} topic
 * @param {number} source
 * @param {Answer} answer
 */
function askForSentences(draft, topic, source, answer) {
  const { model } = draft;
  const ticked = answer.confirmed && answer.status === "found" ? answer.quotes : [];
  const boxes = model.sources[source].units.map((_, unit) =>
    h("input", {
      type: "checkbox",
      checked: ticked.some(({ start, stop }) => start <= unit && unit < stop),
    }),
  );
  const lines = model.sources[source].units.map((text, unit) =>
    h("label", {}, boxes[unit], h("span", { dir: "auto" }, oneLine(text))),
  );
  /** @param {Event} event */
  function oninput({ target }) {
    const words = /** @type {HTMLInputElement} */ (target).value.toLowerCase().split(/\s+/);
    lines.forEach((line, unit) => {
      const text = line.textContent.toLowerCase();
      line.hidden = !boxes[unit].checked && !words.every((word) => text.includes(word));
    });
  }
  ask(
    `Which sentences answer “${topic.title}”?`,
    [
      field("Only those with these words", h("input", { type: "search", oninput })),
      h("div", { class: "sentences", role: "group", "aria-label": "Sentences" }, lines),
    ],
    "Use these",
    () => {
      const runs = unitRuns([...boxes.keys()].filter((unit) => boxes[unit].checked));
      if (!runs.length) return "Tick at least one sentence.";
      return () => draft.make(answered(model, topic, source, runs));
    },
  );
  lines[answer.quotes[0]?.start]?.scrollIntoView({ block: "center" });
}

/**
 * @param {Draft} draft
 * @param {Topic} topic
 * @param {number} source
 * @param {Answer} answer
 */
function answerTools(draft, topic, source, answer) {
  const { model } = draft;
  const settle = (/** @type {Quote[]} */ quotes) => () =>
    draft.make(
      answered(
        model,
        topic,
        source,
        quotes.map(({ start, stop }) => [start, stop]),
      ),
    );
  const key = (/** @type {string} */ name) => ({ "data-key": `${name} ${source}` });
  const { status, confirmed, quotes } = answer;
  const isAbsent = status === "not in";
  return h(
    "p",
    "tools",
    !confirmed &&
      (isAbsent || quotes.length > 0) &&
      button("Confirm", settle(isAbsent ? [] : quotes), { class: "main", ...key("settle") }),
    quotes.length > 0 &&
      button(
        "Choose another sentence",
        () => askForSentences(draft, topic, source, answer),
        // The focus comes here when the button that had it is gone.
        key(confirmed ? "settle" : "choose"),
      ),
    !isAbsent && button("Not in", settle([]), key("settle")),
  );
}

/** @param {Wording} wording */
const againstReference = (wording) =>
  wording.map((piece) => {
    if (typeof piece === "string") return printable(piece);
    const [text, side, hasAlert] = piece;
    return h(side === "old" ? "del" : "ins", hasAlert ? "watch" : "", printable(text));
  });

/**
 * @param {Draft} draft
 * @param {Topic} topic
 * @param {number} source
 */
function answerCard(draft, topic, source) {
  const { model } = draft;
  const answer = answerOf(model, topic, source);
  const { status, confirmed, probability, quotes, values, changes, wording } = answer;
  const chance = `The chance that it speaks to the topic is ${Math.round(100 * probability)}%.`;
  return h(
    "section",
    { class: statusClass(answer), "aria-label": model.sources[source].name },
    h("h3", {}, bdi(model.sources[source].name), " ", statusLabel(answer)),
    !confirmed && h("p", "muted", chance),
    quotes.map((quote) => [
      h(
        "p",
        "meta",
        h(
          "span",
          {},
          status !== "found" && "The nearest passage, in ",
          link(inSource({ source, ...quote }), "place", bdi(placeOfQuote(model, source, quote))),
        ),
      ),
      h("blockquote", { dir: "auto" }, withValues(quotedText(model, source, quote), values)),
    ]),
    changes && h("p", answer.hasAlerts ? "departs watch" : "departs", changes),
    wording?.length ? h("blockquote", { dir: "auto" }, againstReference(wording)) : null,
    answerTools(draft, topic, source, answer),
  );
}

/**
 * @param {Draft} draft
 * @param {Topic} topic
 * @param {number} source Or -1, for all of them.
 */
export function answersOn(draft, topic, source) {
  const all = chosenSources(draft.model);
  const [sources, pager] = paged(source < 0 ? all : [source], 20, "sources");
  const next = source < 0 ? undefined : all[all.indexOf(source) + 1];
  const { description, reference } = topic.found ?? {};
  return h(
    "div",
    tinted(topic, "answers"),
    heading(topicLabel(topic)),
    description && h("p", { dir: "auto" }, description),
    reference && h("p", { dir: "auto" }, h("b", {}, "The reference: "), reference),
    pager,
    sources.map((one) => answerCard(draft, topic, one)),
    h(
      "p",
      "tools",
      next !== undefined && link(answerView(topic, next), "button", "Next source"),
      source >= 0 && link(answerView(topic), "button", "Every source on this topic"),
      link({}, "button", "Back to the checklist"),
    ),
  );
}
