// Sources by the topics that the reader listed, with the answer in each cell.
import { answerOf, listedTopics, quotedText } from "./answers.js";
import { answerView, placeOfQuote, statusClass, statusLabel, withValues } from "./cell.js";
import { tinted } from "./colours.js";
import { bdi, h } from "./dom.js";
import { hitsFirst, table } from "./grid.js";
import { chosenSources, wordsIn } from "./model.js";
import { inSource, topicLabel } from "./passage.js";
import { link, paged } from "./route.js";
import { countHits, hitBadge, hitsIn } from "./search.js";
import { counted, excerpt, sum } from "./words.js";

const QUOTE_CHARS = 220;

/**
 * @param {Model} model
 * @param {Topic} topic
 * @param {number} source
 */
function listedCell(model, topic, source) {
  const answer = answerOf(model, topic, source);
  // Beside "Not in", the nearest sentence would be taken for an answer.
  const quotes = answer.status === "not in" ? [] : answer.quotes;
  const texts = quotes.map((quote) => quotedText(model, source, quote));
  const isFound = answer.status === "found";
  const values = answer.values.filter((value) => texts[0]?.includes(value));
  const notes = [
    quotes.length > 0 && placeOfQuote(model, source, quotes[0]),
    quotes.length > 1 && `and ${counted(quotes.length - 1, "more passage")}`,
  ];
  return h(
    "td",
    statusClass(answer),
    link(
      answerView(topic, source),
      { tabindex: -1 },
      statusLabel(answer, isFound && 100 * answer.probability < model.data.threshold),
      " ",
      isFound && h("b", "value", bdi(excerpt(values.join("; "), 50))),
      " ",
      hitBadge(sum(texts.map((text) => hitsIn(text).length))),
      answer.changes &&
        h("p", answer.hasAlerts ? "departs watch" : "departs", excerpt(answer.changes, 110)),
      texts.length > 0 &&
        h(
          "p",
          { dir: "auto" },
          !isFound && "Nearest: ",
          withValues(excerpt(texts[0], isFound ? QUOTE_CHARS : QUOTE_CHARS / 2), answer.values),
        ),
      h("p", "muted", bdi(notes.filter(Boolean).join(", "))),
    ),
  );
}

/**
 * @param {Model} model
 * @param {number} source
 */
function unlistedCell(model, source) {
  const passages = model.passages[source].filter(({ topic }) => !topic.found?.listed);
  if (!passages.length) return h("td", "absent", h("span", {}, "none"));
  const first = passages.find((passage) => countHits(model, [passage])) ?? passages[0];
  const amount = `${counted(passages.length, "passage")}, ${counted(wordsIn(passages), "word")} `;
  return h(
    "td",
    tinted(null),
    link(inSource(first), { tabindex: -1 }, amount, hitBadge(countHits(model, passages))),
  );
}

/**
 * @param {Model} model
 * @param {Topic[]} topics
 * @param {number[]} sources
 */
export function checklistTable(model, topics, sources) {
  const rows = sources.map((source) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        link(inSource({ source, start: 0 }), {}, bdi(model.sources[source].name)),
      ),
      topics.map((topic) => listedCell(model, topic, source)),
      unlistedCell(model, source),
    ),
  );
  /**
   * Alone, "found in 2" would say that the others lack it.
   *
   * @param {Topic} topic
   */
  function tally(topic) {
    const statuses = chosenSources(model).map((one) => answerOf(model, topic, one).status);
    const [nFound, nUnclear] = ["found", "unclear"].map(
      (wanted) => statuses.filter((status) => status === wanted).length,
    );
    return `found in ${nFound}${nUnclear ? `, unclear in ${nUnclear}` : ""}`;
  }
  // A reference's clause may have a number of its own, which the topic's would contradict.
  const label = (/** @type {Topic} */ topic) =>
    topic.found?.reference ? bdi(topic.title) : topicLabel(topic);
  const columns = topics.map((topic) =>
    link(
      answerView(topic),
      tinted(topic),
      h("span", {}, label(topic), " ", h("span", "muted count", tally(topic))),
    ),
  );
  return table(
    "checklist",
    "Sources by listed topic",
    [
      "Source",
      ...columns,
      topics[0]?.found?.reference ? "Not in the reference" : "On no listed topic",
    ],
    rows,
  );
}

/** @param {Model} model */
export function checklistGrid(model) {
  const hits = (/** @type {number} */ source) => countHits(model, model.passages[source]);
  const [sources, sourcePager] = paged(hitsFirst(chosenSources(model), 20, hits), 20, "sources");
  const [topics, topicPager] = paged(listedTopics(model), 12, "topics");
  return [h("div", "pagers", sourcePager, topicPager), checklistTable(model, topics, sources)];
}
