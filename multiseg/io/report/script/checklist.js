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
 * @param {Model} model
 * @param {Topic[]} topics
 * @param {number[]} sources
 */
export function checklistTable(model, topics, sources) {
  /**
   * @param {Passage[]} passages
   * @param {Topic | null} topic
   */
  function cell(passages, topic) {
    if (!passages.length) return h("td", "absent", h("span", {}, "none"));
    const first = passages.find((passage) => countHits(model, [passage])) ?? passages[0];
    const chance = topic ? first.found?.confidence : undefined;
    const isDoubtful = chance !== undefined && chance < model.data.threshold;
    const amount = topic
      ? passages.length > 1 && `and ${counted(passages.length - 1, "more passage")}`
      : `${counted(passages.length, "passage")}, ${counted(wordsIn(passages), "word")}`;
    const view =
      topic && passages.length > 1 ? { ...inSource(first), ...topicView(topic) } : inSource(first);
    return h(
      "td",
      tinted(topic, isDoubtful ? "unsure" : ""),
      link(
        view,
        { tabindex: -1 },
        h("b", {}, bdi(placeOfPassage(model, first))),
        " ",
        hitBadge(countHits(model, passages)),
        h(
          "p",
          { dir: "auto" },
          excerpt(textOf(model.sources[first.source], first.start, first.stop), 110),
        ),
        h(
          "p",
          "muted",
          [chance !== undefined && `Match: ${likelihood(chance)}`, amount]
            .filter(Boolean)
            .join(", "),
        ),
      ),
    );
  }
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
        return passages ? cell(passages, topic) : absentCell(model, topic, source);
      }),
      cell(
        model.passages[source].filter(({ topic }) => !topic.found?.listed),
        null,
      ),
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
