// What changed between two versions: a summary, filters, and a list to step through.
import { bdi, h } from "./dom.js";
import {
  changeBadges,
  changeCard,
  placeOfChange,
  plainWording,
  toChange,
  wholeDocument,
} from "./redline.js";
import { fromOne, here, link, param } from "./route.js";
import { hitsIn, query } from "./search.js";
import { counted, excerpt } from "./words.js";

const CHANGE_KINDS = ["changed", "added", "removed", "moved"];
const CHANGES_A_PAGE = 50;

/** @param {Change[]} changes */
const kindTally = (changes) =>
  CHANGE_KINDS.flatMap((kind) => {
    const count = changes.filter((change) => change.kind === kind).length;
    return count ? `${count} ${kind}` : [];
  }).join(", ");

/** @param {Change[]} changes */
const alertsAmong = (changes) => [...new Set(changes.flatMap((change) => change.alerts))];

/**
 * @param {Change[]} changes
 * @param {"fold" | "section"} key
 */
function changesBy(changes, key) {
  /** @type {Map<string, Change[]>} */
  const groups = new Map(changes.map((change) => [change[key], []]));
  for (const change of changes) groups.get(change[key])?.push(change);
  return [...groups];
}

/** @param {Changes} data */
const alertWanted = (data) => param("alert") || (data.onlyAlerts ? "any" : "all");

/** @param {Changes} data */
const foldLines = (data) => [...new Set(data.changes.map(({ fold }) => fold).filter(Boolean))];

/**
 * Those that the filters and the search let through, folded or not.
 *
 * @param {Changes} data
 */
function filteredChanges(data) {
  const [kind, alert] = [param("kind"), alertWanted(data)];
  return data.changes.filter(
    (change) =>
      (!kind || change.kind === kind) &&
      (alert === "all" || change.alerts.some((name) => alert === "any" || name === alert)) &&
      (!query() || change.sides.some((wording) => hitsIn(plainWording(wording)).length)),
  );
}

/** @param {Changes} data */
function changeFilters(data) {
  /**
   * @param {string} label
   * @param {string} name
   * @param {string} current
   * @param {string[][]} choices
   */
  const group = (label, name, current, choices) =>
    h(
      "div",
      { class: "tools filters", role: "group", "aria-label": label },
      h("span", "muted", label),
      choices.map(([value, text]) =>
        link(
          here({ [name]: value, change: null }),
          {
            class: "button",
            "aria-current": value === current && "true",
            "data-stay": name + value,
          },
          text,
        ),
      ),
    );
  const kinds = CHANGE_KINDS.filter((kind) => data.changes.some((change) => change.kind === kind));
  const alerts = alertsAmong(data.changes).sort();
  return [
    kinds.length > 1 &&
      group("Kind", "kind", param("kind"), [["", "all"], ...kinds.map((kind) => [kind, kind])]),
    (alerts.length > 0 || data.onlyAlerts) &&
      group("Alert", "alert", alertWanted(data), [
        ["all", "with or without"],
        ["any", "any"],
        ...alerts.map((alert) => [alert, alert]),
      ]),
  ];
}

/**
 * A line for each section, and for each fold.
 *
 * @param {Changes} data
 * @param {Change[]} changes
 * @param {string} opened
 */
function changeSummary(data, changes, opened) {
  const folds = foldLines(data);
  const sections = changesBy(
    changes.filter(({ fold }) => !fold),
    "section",
  );
  /**
   * @param {Params} params
   * @param {string} name
   * @param {Change[]} own
   */
  const line = (params, name, own) =>
    h(
      "li",
      {},
      link(params, { "aria-current": name === opened && "true" }, bdi(name || "No heading")),
      h("span", "muted", ` ${kindTally(own)} `),
      alertsAmong(own).map((alert) => [h("span", "badge alert", alert), " "]),
    );
  const folded = changesBy(changes, "fold").filter(([fold]) => fold);
  return [
    sections.length > 1 &&
      h(
        "details",
        { class: "by-section", open: !param("change") && !opened },
        h("summary", {}, `By section (${sections.length})`),
        h(
          "ul",
          {},
          sections.map(([name, own]) =>
            line({ ...toChange(data, own[0]), fold: null }, name || "No heading", own),
          ),
        ),
      ),
    folded.length > 0 &&
      h(
        "ul",
        { class: "folds", "aria-label": "Folded changes" },
        folded.map(([fold, own]) =>
          line(here({ fold: folds.indexOf(fold) + 1, change: null }), fold, own),
        ),
      ),
    opened &&
      h("p", "tools", link(here({ fold: null, change: null }), "button", "Close this fold")),
  ];
}

/** @param {Changes} data */
export function changesHandout(data) {
  if (param("view") === "whole") return wholeDocument(data, undefined, null);
  const opened = foldLines(data)[fromOne(param("fold"))];
  return changesBy(data.changes, "fold").map(([fold, own]) => [
    fold && h("p", {}, "Folded: ", bdi(fold), ` (${kindTally(own)})`),
    (!fold || fold === opened || data.unfolded) && own.map((change) => changeCard(data, change)),
  ]);
}

/**
 * A change's words, less a row's outer bars and the heading that its place gives already.
 *
 * @param {Change} change
 */
function openingOf(change) {
  const text = plainWording(change.sides[1] ?? change.sides[0]).trim();
  if (change.table) return text.replace(/^\||\|$/g, "");
  const [first, ...rest] = text.split("\n");
  return rest.length && placeOfChange(change)?.includes(first.trim()) ? rest.join(" ") : text;
}

/**
 * @param {Changes} data
 * @param {Change} change
 * @param {boolean} isTarget
 */
const changeEntry = (data, change, isTarget) =>
  h(
    "li",
    {},
    link(
      toChange(data, change),
      { "aria-current": isTarget && "true" },
      h(
        "span",
        {},
        changeBadges(change),
        bdi(placeOfChange(change)),
        h("span", "muted", bdi(excerpt(openingOf(change), 60))),
      ),
    ),
  );

/**
 * @param {Changes} data
 * @returns {Frame}
 */
export function changesFrame(data) {
  if (!data.changes.length) {
    const body = h("p", "found", "The two versions have the same words, in the same order.");
    return { about: ["No changes.", ...data.remarks].join(" "), tabs: [], tools: null, body };
  }
  const target = data.changes[fromOne(param("change"))];
  const filtered = filteredChanges(data);
  const opened = foldLines(data)[fromOne(param("fold"))] ?? "";
  // A search or an alert reaches into the folds.
  const showsAll = data.unfolded || query() || alertWanted(data) !== "all" || target?.fold;
  const changes = filtered.filter(({ fold }) => fold === opened || (!opened && showsAll));
  const position = changes.indexOf(target);
  const first = Math.max(position, 0) - (Math.max(position, 0) % CHANGES_A_PAGE);
  const shown = changes.slice(first, first + CHANGES_A_PAGE);
  /**
   * @param {string} name
   * @param {Change | undefined} change
   * @param {string} next The step that Enter takes from there.
   */
  const step = (name, change, next = name) =>
    change && link(toChange(data, change), { class: "button", "data-step": next }, name);
  const steps = [
    step("Previous change", changes[position - 1]),
    step("Next change", changes[position + 1]),
  ];
  // Each page is entered at its first change, so that none is scrolled past.
  const pager = () =>
    changes.length > CHANGES_A_PAGE &&
    h(
      "div",
      "tools pager",
      h("span", "muted", `Changes: ${first + 1}–${first + shown.length} of ${changes.length}`),
      step("Previous page", changes[first - CHANGES_A_PAGE], "Next change"),
      step("Next page", changes[first + CHANGES_A_PAGE], "Next change"),
    );
  const own = data.changes.filter(({ fold }) => !fold);
  const nFolded = data.changes.length - own.length;
  const view = param("view");
  return {
    about: [
      own.length && `${counted(own.length, "change")}: ${kindTally(own)}.`,
      nFolded && `${nFolded} folded.`,
      ...data.remarks,
    ]
      .filter(Boolean)
      .join(" "),
    tabs: [
      ["Side by side", here({ view: null }), !view],
      ["Inline", here({ view: "inline" }), view === "inline"],
      ["Whole document", here({ view: "whole" }), view === "whole"],
    ],
    tools: position < 0 && step("First change", changes[0], "Next change"),
    body: [
      changeFilters(data),
      changeSummary(data, filtered, opened),
      query()
        ? h(
            "p",
            { class: "found", role: "status" },
            "Hits for “",
            bdi(query()),
            `” in ${counted(changes.length, "change")}.`,
          )
        : !filtered.length && h("p", { class: "found", role: "status" }, "No change fits."),
      h(
        "div",
        "document",
        h(
          "nav",
          { "aria-label": "Changes" },
          pager(),
          h(
            "ol",
            {},
            shown.map((change) => changeEntry(data, change, change === target)),
          ),
        ),
        view === "whole"
          ? wholeDocument(data, target, steps)
          : h(
              "div",
              {},
              shown.map((change) => changeCard(data, change, change === target && steps)),
              pager(),
            ),
      ),
    ],
  };
}
