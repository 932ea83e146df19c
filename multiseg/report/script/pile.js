// The index of a page that holds several results, or that links to one page for each.
import { bdi, h } from "./dom.js";
import { href, paged } from "./route.js";
import { hitsIn, marked, query } from "./search.js";
import { counted, sum } from "./words.js";

const NAMES_SHOWN = 8;

/** @param {Summary} summary */
function indexEntry(summary) {
  const { kind, title, names, about } = summary;
  const target = kind === "link" ? summary.href : href({ set: summary.key, q: null });
  const list = h(
    "p",
    "names",
    names.map((name, index) => [index > 0 && ", ", bdi(marked(name))]),
  );
  return h(
    "li",
    {},
    h("h2", {}, target ? h("a", { href: target }, bdi(marked(title))) : bdi(title)),
    about && h("p", { dir: "auto" }, marked(about)),
    kind !== "document" &&
      (names.length > NAMES_SHOWN
        ? h(
            "details",
            { open: Boolean(query()) },
            h("summary", {}, counted(names.length, "document")),
            list,
          )
        : h("div", "muted", `${counted(names.length, "document")}: `, list)),
  );
}

/** @param {Summary[]} summaries */
export const indexHandout = (summaries) => h("ul", "pile", summaries.map(indexEntry));

/**
 * @param {Summary[]} summaries
 * @returns {Frame}
 */
export function indexFrame(summaries) {
  const matches = (/** @type {Summary} */ { title, about, names }) =>
    hitsIn([title, about, ...names].join("\n")).length;
  const found = query() ? summaries.filter(matches) : summaries;
  const [shown, pager] = paged(found, 60, "entries");
  const nSets = summaries.filter(
    ({ kind, names, href }) => href || (kind === "comparison" && names.length > 1),
  ).length;
  const nDocuments = counted(sum(summaries.map(({ names }) => names.length)), "document");
  return {
    about: nSets ? `${nDocuments}, ${counted(nSets, "set")}.` : `${nDocuments}.`,
    tabs: [],
    tools: null,
    body: [
      query() &&
        h(
          "p",
          { class: "found", role: "status" },
          `Titles, keywords or names match in ${found.length} of ${summaries.length}.`,
        ),
      pager,
      indexHandout(shown),
    ],
  };
}
