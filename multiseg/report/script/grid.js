// The overview: topics by source.
import { absenceClaim, ownClaim } from "./claims.js";
import { tinted } from "./colours.js";
import { bdi, h, isNarrow } from "./dom.js";
import { chosenSources, ownPassages, passagesOn, chosenTopics, wordsIn } from "./model.js";
import { citation, inSource, nearestView, topicView } from "./passage.js";
import { link, paged } from "./route.js";
import { countHits, hitBadge, query } from "./search.js";
import { counted, likelihood } from "./words.js";

export const GRID_SOURCES = 12;
const GRID_TOPICS = 30;
const ROWS_IN_VIEW = 10;

/**
 * Arrow keys move between cells, which would be too many stops for Tab.
 *
 * @param {KeyboardEvent} event
 */
function moveInTable(event) {
  const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[
    event.key
  ];
  if (!step || event.altKey) return;
  event.preventDefault();
  const { rows } = /** @type {HTMLTableElement} */ (event.currentTarget);
  const target = /** @type {Element} */ (event.target);
  /** @type {HTMLTableCellElement | null | undefined} */
  let cell = target.closest("td") ?? target.closest("th");
  while (cell) {
    /** @type {number} */
    const row = /** @type {HTMLTableRowElement} */ (cell.parentElement).rowIndex;
    cell = rows[row + step[0]]?.cells[cell.cellIndex + step[1]];
    if (cell?.querySelector("a")) return cell.querySelector("a")?.focus();
  }
}

/**
 * @param {string} name
 * @param {string} label
 * @param {Child[]} columns
 * @param {Child} rows
 */
export function table(name, label, columns, rows) {
  return h(
    "div",
    { class: `grid ${name}`, role: "region", "aria-label": label, tabindex: 0 },
    h(
      "table",
      {
        style: `--count:${columns.length - 1}`,
        onkeydown: name === "against" ? null : moveInTable,
      },
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          columns.map((column) => h("th", { scope: "col" }, column)),
        ),
      ),
      h("tbody", {}, rows),
    ),
  );
}

/**
 * @param {Model} model
 * @param {Topic} topic
 * @param {number} source
 * @param {boolean} hasRoom Whether the cell can also say how sure its claim is.
 */
export function absentCell(model, topic, source, hasRoom = false) {
  const { label, why, isSure, chance } = absenceClaim(model, topic, source);
  const sureness = hasRoom && isSure && [" ", h("p", "muted", likelihood(chance ?? 0))];
  return h(
    "td",
    isSure ? "absent" : "absent unsure",
    link(nearestView(topic, source), { tabindex: -1, title: why }, label, sureness),
  );
}

/**
 * @param {Model} model
 * @param {Topic[]} topics
 * @param {number[]} sources
 */
export function gridTable(model, topics, sources) {
  const chosen = chosenSources(model);
  const longest = Math.max(
    1,
    ...topics.flatMap((topic) => sources.map((source) => wordsIn(passagesOn(topic, [source])))),
  );
  /** @param {Passage[]} passages */
  function filled(passages) {
    if (!passages.length) return h("td", "absent", h("span", {}, "none"));
    const words = wordsIn(passages);
    const first = passages.find((passage) => countHits(model, [passage])) ?? passages[0];
    const style = `--share:${Math.min(words / longest, 1).toFixed(2)}`;
    const title = `${counted(words, "word")}: ${citation(model, first)}`;
    return h(
      "td",
      {},
      link(
        inSource(first),
        { tabindex: -1, style, title },
        words,
        " ",
        hitBadge(countHits(model, passages)),
      ),
    );
  }
  /**
   * @param {string} name
   * @param {string} label That of its passages.
   */
  function ownRow(name, label = name) {
    const own = (/** @type {number} */ source) =>
      ownPassages(model, source).filter((p) => ownClaim(model, p).label === label);
    const passages = chosen.flatMap(own);
    return (
      (label === "Only here" || passages.length > 0) &&
      h(
        "tr",
        tinted(null),
        h(
          "th",
          { scope: "row" },
          link({ view: "own" }, {}, name, " ", hitBadge(countHits(model, passages))),
        ),
        sources.map((source) => filled(own(source))),
      )
    );
  }
  const rows = topics.map((topic) =>
    h(
      "tr",
      tinted(topic),
      h(
        "th",
        { scope: "row" },
        link(
          topicView(topic),
          {},
          h("span", "badge", topic.number),
          " ",
          h(
            "span",
            {},
            bdi(topic.title),
            " ",
            model.sources.length > 3 &&
              h("span", "muted count", counted(topic.passages.size, "source")),
            " ",
            hitBadge(countHits(model, query() ? passagesOn(topic, chosen) : [])),
          ),
        ),
      ),
      sources.map((source) => {
        const passages = topic.passages.get(source);
        return passages ? filled(passages) : absentCell(model, topic, source);
      }),
    ),
  );
  const corner = ["Topic ", h("span", "muted", "and its words in each source")];
  return table(
    sources.length > 6 ? "overview many" : "overview",
    "Topics by source",
    [corner, ...sources.map((source) => bdi(model.sources[source].name))],
    [rows, ownRow("Only in this source", "Only here"), ownRow("No clear match"), ownRow("Edited")],
  );
}

/**
 * While there is a search, what has hits comes first if it would not all fit.
 *
 * @template Item
 * @param {Item[]} items
 * @param {number} size
 * @param {(item: Item) => number} hits
 */
export function hitsFirst(items, size, hits) {
  return query() && items.length > size
    ? items.toSorted((a, b) => Math.sign(hits(b)) - Math.sign(hits(a)))
    : items;
}

/** @param {Model} model */
export function overviewGrid(model) {
  const chosen = chosenSources(model);
  const nSources = isNarrow() ? 3 : GRID_SOURCES;
  const [sources, sourcePager] = paged(
    hitsFirst(chosen, nSources, (source) => countHits(model, model.passages[source])),
    nSources,
    "sources",
  );
  const [topics, topicPager] = paged(
    hitsFirst(chosenTopics(model), ROWS_IN_VIEW, (topic) =>
      countHits(model, passagesOn(topic, chosen)),
    ),
    GRID_TOPICS,
    "topics",
  );
  return [h("div", "pagers", sourcePager, topicPager), gridTable(model, topics, sources)];
}
