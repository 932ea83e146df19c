// Sources by the topics that the reader listed, with the passage in each cell.
import { tinted } from "./colours.js";
import { bdi, h } from "./dom.js";
import { absentCell, hitsFirst, table } from "./grid.js";
import { chosenSources, sharedTopics, textOf, wordsIn } from "./model.js";
import { inSource, topicLabel, topicView } from "./passage.js";
import { placeOfPassage } from "./places.js";
import { link, paged } from "./route.js";
import { countHits, hitBadge } from "./search.js";
import { counted, excerpt, likelihood } from "./words.js";

/** @param {Model} model */
export const listedTopics = (model) => sharedTopics(model).filter((topic) => topic.found?.listed);

/**
 * A passage's first words, after any heading.
 *
 * @param {Model} model
 * @param {Passage} passage
 */
function openingOf(model, { source, start, stop }) {
  const { blocks } = model.sources[source];
  const isHeading = (/** @type {number} */ unit) =>
    blocks.some(([opener, kind]) => opener === unit && kind === "heading");
  while (start + 1 < stop && isHeading(start)) start++;
  return excerpt(textOf(model.sources[source], start, stop), 90);
}

/**
 * @param {Model} model
 * @param {Passage[]} passages Those of one source on a listed topic.
 */
function listedCell(model, passages) {
  const rank = (/** @type {Passage} */ one) =>
    Math.sign(countHits(model, [one])) * 1000 + (one.found?.confidence ?? 100);
  const best = passages.reduce((a, b) => (rank(b) > rank(a) ? b : a));
  const chance = best.found?.confidence;
  const isDoubtful = chance !== undefined && chance < model.data.threshold;
  const hasMore = passages.length > 1;
  const notes = [
    chance !== undefined && `Match: ${likelihood(chance)}`,
    hasMore && `and ${counted(passages.length - 1, "more passage")}`,
  ];
  return h(
    "td",
    tinted(best.topic, isDoubtful ? "unsure" : ""),
    link(
      { ...inSource(best), ...(hasMore ? topicView(best.topic) : {}) },
      { tabindex: -1 },
      h("b", {}, bdi(placeOfPassage(model, best))),
      " ",
      hitBadge(countHits(model, passages)),
      h("p", { dir: "auto" }, openingOf(model, best)),
      h("p", "muted", notes.filter(Boolean).join(", ")),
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
      topics.map((topic) => {
        const passages = topic.passages.get(source);
        return passages ? listedCell(model, passages) : absentCell(model, topic, source, true);
      }),
      unlistedCell(model, source),
    ),
  );
  const columns = topics.map((topic) =>
    link(
      topicView(topic),
      tinted(topic),
      h(
        "span",
        {},
        topicLabel(topic),
        " ",
        h("span", "muted count", counted(topic.passages.size, "source")),
      ),
    ),
  );
  return table(
    "checklist",
    "Sources by listed topic",
    ["Source", ...columns, "On no listed topic"],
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
