// One change as marked text, as a card, and in its place in the whole document.
import { bdi, button, h } from "./dom.js";
import { copyText } from "./files.js";
import { here, link, param } from "./route.js";
import { marked } from "./search.js";
import { oneLine } from "./words.js";

/** @param {Wording | null} wording */
export const plainWording = (wording) =>
  (wording ?? []).map((piece) => (typeof piece === "string" ? piece : piece[0])).join("");

/**
 * Only a blank line stays a break, and the line separator that stands before a list's item.
 *
 * @param {string} text
 */
const unwrapped = (text) =>
  marked(
    text.replace(/\s+/g, (blanks) =>
      /\n\s*[\n\u2028]/.test(blanks) ? "\n\n" : blanks.includes("\u2028") ? "\n" : " ",
    ),
  );

/** @param {Wording} wording */
const redline = (wording) =>
  wording.map((piece) => {
    if (typeof piece === "string") return unwrapped(piece);
    const [text, side, hasAlert] = piece;
    const tag = side === "old" ? "del" : side === "new" ? "ins" : "span";
    return h(tag, { class: hasAlert && "alerted" }, unwrapped(text));
  });

/**
 * @param {Wording} wording
 * @param {string} kind
 */
const wordingOf = (wording, kind) =>
  h("p", { class: `wording ${kind}`, dir: "auto", lang: "und" }, redline(wording));

/** @param {Child} rows */
const rowTable = (rows) =>
  h("div", { class: "changed-rows", tabindex: 0 }, h("table", { dir: "auto" }, rows));

/** @param {Wording[]} cells */
const changedCells = (cells) => cells.map((cell) => h("td", {}, redline(cell)));

/** @param {Change} change */
export const changeBadges = ({ kind, moved, isSection, alerts }) => [
  h(
    "span",
    `badge ${kind}`,
    kind[0].toUpperCase() + kind.slice(1),
    isSection && " section",
    moved && kind !== "moved" && " and moved",
  ),
  " ",
  alerts.map((alert) => [h("span", "badge alert", alert), " "]),
];

/** @param {Change} change */
export const placeOfChange = ({ places }) => places[1] ?? places[0];

/**
 * @param {Changes} data
 * @param {Change} change
 */
export const toChange = (data, change) => here({ change: data.changes.indexOf(change) + 1 });

/** @param {Change} change */
const notesOf = ({ notes }) =>
  notes.length > 0 &&
  h(
    "ul",
    "notes",
    notes.map((note) => h("li", {}, "Check: ", bdi(note))),
  );

/**
 * @param {Changes} data
 * @param {Change} change
 * @param {Child} steps
 */
export function changeCard(data, change, steps = null) {
  const { kind, places, sides, table } = change;
  const number = data.changes.indexOf(change) + 1;
  const last = sides[1] ? 1 : 0;
  const cited = (/** @type {number} */ side) =>
    [data.names[side], places[side]].filter(Boolean).join(", ");
  const quoted = () => `${oneLine(plainWording(sides[last]))}\n\n— ${cited(last)}`;
  const [before, after] = change.context.map(
    (text) => text && h("p", { class: "muted context", dir: "auto" }, text),
  );
  const absent = kind === "added" ? "Not in this version" : "No longer there";
  const oneColumn = table
    ? rowTable([
        h(
          "tr",
          {},
          table.columns.map((name) => h(name ? "th" : "td", {}, name)),
        ),
        table.rows.map((row) => h("tr", {}, changedCells(row))),
      ])
    : param("view") && wordingOf(change.inline, kind);
  return h(
    "section",
    { class: steps ? "change target" : "change", tabindex: -1 },
    h(
      "header",
      "tools",
      h(
        "h2",
        {},
        link(
          toChange(data, change),
          {},
          h("span", {}, h("span", "muted", `#${number} `), changeBadges(change), bdi(places[last])),
        ),
      ),
      steps,
      button("Copy", () => copyText(quoted(), "the passage, with its source"), {
        class: "quiet",
        "data-key": `copy ${number}`,
      }),
    ),
    before,
    oneColumn
      ? [change.moved && h("p", "muted", "From ", bdi(cited(0))), oneColumn]
      : h(
          "div",
          "pair",
          sides.map((wording, side) =>
            h(
              "div",
              {},
              h("p", "muted", bdi(cited(side))),
              wording ? wordingOf(wording, kind) : h("p", "muted", absent),
            ),
          ),
        ),
    after,
    notesOf(change),
  );
}

/**
 * The new version, with every change in its place.
 *
 * @param {Changes} data
 * @param {Change | undefined} target
 * @param {Child} steps
 */
export function wholeDocument(data, target, steps) {
  /** @param {Change} change */
  const controls = (change) =>
    change === target &&
    h(
      "span",
      "tools in-text",
      changeBadges(change),
      change.notes.map((note) => h("span", "muted", bdi(note))),
      steps,
    );
  /** @param {Change} change */
  const attributes = (change) => ({
    class: `in-place ${change.kind}${change === target ? " target" : ""}`,
    tabindex: -1,
    title: change.notes.join("\n"),
  });
  /** @param {string | number} piece */
  function inPlace(piece) {
    if (typeof piece === "string") return unwrapped(piece);
    const change = data.changes[piece];
    const origin = change.moved && h("span", "badge moved", "Moved from ", bdi(change.places[0]));
    return h("span", attributes(change), origin, " ", redline(change.inline), controls(change));
  }
  /** @param {ChangedBlock} block */
  function rowsOf([kind, level, pieces]) {
    const change = data.changes[Number(pieces[0])];
    if (kind === "cells")
      return h(
        "tr",
        {},
        pieces.map((cell) => h(level && cell ? "th" : "td", {}, marked(String(cell)))),
      );
    if (pieces.length > 1 || !change?.table)
      return h("tr", {}, h("td", { colspan: 99 }, pieces.map(inPlace)));
    return h(
      "tbody",
      attributes(change),
      change.table.rows.map((row) => h("tr", {}, changedCells(row))),
      change === target && h("tr", {}, h("td", { colspan: 99 }, controls(change))),
    );
  }
  /** @type {HTMLElement[]} */
  const drawn = [];
  /** @type {Element | null} */
  let table = null;
  for (const block of data.whole) {
    const [kind, level, pieces] = block;
    if (kind === "cells" || kind === "row") {
      if (!table) drawn.push(rowTable([]));
      table ??= drawn[drawn.length - 1].firstElementChild;
      table?.append(rowsOf(block));
      continue;
    }
    table = null;
    const label = kind === "aside" && placeOfChange(data.changes[Number(pieces[0])]);
    drawn.push(
      h(
        kind === "heading" ? "h2" : "p",
        { class: `in-${kind} level-${Math.min(level, 3)}`, dir: "auto" },
        label && h("span", "muted", bdi(label), ": "),
        kind === "code" && pieces.length === 1 && typeof pieces[0] === "string"
          ? marked(pieces[0])
          : pieces.map(inPlace),
      ),
    );
  }
  return h("article", { class: "whole-text", lang: "und" }, drawn);
}
