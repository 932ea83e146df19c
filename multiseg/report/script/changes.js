// What changed between two versions, side by side or inline, with a list to step through.
import { bdi, button, h } from "./dom.js";
import { copyText } from "./files.js";
import { fromOne, here, link, paged, param } from "./route.js";
import { hitsIn, marked, query } from "./search.js";
import { counted, excerpt, oneLine } from "./words.js";

/**
 * @param {Wording} wording
 * @param {number} side
 */
const sideText = (wording, side) =>
  wording.map((piece) => (typeof piece === "string" ? piece : piece[side])).join("");

/**
 * Only a blank line stays a break.
 *
 * @param {string} text
 */
const unwrapped = (text) =>
  text.replace(/\s+/g, (blanks) => (/\n\s*\n/.test(blanks) ? "\n\n" : " "));

/**
 * The new wording, with the old one's blanks around words that were only taken out.
 *
 * @param {Wording} old
 * @param {Wording} now
 */
function bothWordings(old, now) {
  const isTakenOut = (/** @type {number} */ index) => now[index]?.[1] === "";
  return now.map((piece, index) => {
    const was = old[index];
    if (typeof piece !== "string" || typeof was !== "string") return piece;
    const opened = isTakenOut(index - 1) ? was.match(/^\s*/) + piece.trimStart() : piece;
    return isTakenOut(index + 1) ? opened.trimEnd() + was.slice(was.trimEnd().length) : opened;
  });
}

/**
 * @param {Change} change
 * @param {number[]} shown The sides whose changed words appear.
 */
function redline({ kind, sides }, shown) {
  const [old, now] = sides;
  const wording =
    shown.length === 1 ? sides[shown[0]] : old && now ? bothWordings(old, now) : (now ?? old);
  if (!wording)
    return h("p", "muted", kind === "added" ? "Not in this version" : "No longer there");
  const pieces = wording.map((piece) =>
    typeof piece === "string"
      ? marked(unwrapped(piece))
      : shown.map(
          (side) => piece[side] && h(side ? "ins" : "del", {}, marked(unwrapped(piece[side]))),
        ),
  );
  const whole = kind === "added" ? "ins" : kind === "removed" ? "del" : "span";
  return h("p", { class: "wording", dir: "auto", lang: "und" }, h(whole, {}, pieces));
}

/** @param {Change} change */
const changeBadges = ({ kind, moved, isSection, alerts }) => [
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

/**
 * @param {Changes} data
 * @param {Change} change
 * @param {Child} steps
 */
function changeCard(data, change, steps = null) {
  const { places, sides } = change;
  const number = data.changes.indexOf(change) + 1;
  const last = sides[1] ? 1 : 0;
  const cited = (/** @type {number} */ side) =>
    [data.names[side], places[side]].filter(Boolean).join(", ");
  const quoted = () => `${oneLine(sideText(sides[last] ?? [], last))}\n\n— ${cited(last)}`;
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
          here({ change: number, changes: null }),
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
    param("view") === "inline"
      ? [change.moved && h("p", "muted", "From ", bdi(cited(0))), redline(change, [0, 1])]
      : h(
          "div",
          "pair",
          [0, 1].map((side) =>
            h("div", {}, h("p", "muted", bdi(cited(side))), redline(change, [side])),
          ),
        ),
  );
}

/** @param {Changes} data */
export const changesHandout = (data) => data.changes.map((change) => changeCard(data, change));

/**
 * @param {Changes} data
 * @returns {Frame}
 */
export function changesFrame(data) {
  const hasHits = (/** @type {Change} */ { sides }) =>
    sides.some((wording, side) => wording && hitsIn(sideText(wording, side)).length);
  const changes = query() ? data.changes.filter(hasHits) : data.changes;
  const target = data.changes[fromOne(param("change"))];
  const position = changes.indexOf(target);
  const [shown, pager] = paged(changes, 50, "changes", position);
  const to = (/** @type {Change} */ change) =>
    here({ change: data.changes.indexOf(change) + 1, changes: null });
  /**
   * @param {string} name
   * @param {Change | undefined} change
   */
  const step = (name, change) =>
    change && link(to(change), { class: "button", "data-step": name }, name);
  const steps = [
    step("Previous change", changes[position - 1]),
    step("Next change", changes[position + 1]),
  ];
  const tally = ["changed", "added", "removed", "moved"].flatMap((kind) => {
    const count = data.changes.filter((change) => change.kind === kind).length;
    return count ? `${count} ${kind}` : [];
  });
  const isInline = param("view") === "inline";
  return {
    about: tally.length
      ? `${counted(data.changes.length, "change")}: ${tally.join(", ")}.`
      : "No changes.",
    tabs: tally.length
      ? [
          ["Side by side", here({ view: null }), !isInline],
          ["Inline", here({ view: "inline" }), isInline],
        ]
      : [],
    tools: position < 0 && step("First change", changes[0]),
    body: !tally.length
      ? h("p", "found", "The two versions have the same words, in the same order.")
      : [
          query() &&
            h(
              "p",
              { class: "found", role: "status" },
              `Hits for “`,
              bdi(query()),
              `” in ${counted(changes.length, "change")}.`,
            ),
          h(
            "div",
            "document",
            h(
              "nav",
              { "aria-label": "Changes" },
              pager,
              h(
                "ol",
                {},
                shown.map((change) => {
                  const side = change.sides[1] ? 1 : 0;
                  return h(
                    "li",
                    {},
                    link(
                      to(change),
                      { "aria-current": change === target && "true" },
                      h(
                        "span",
                        {},
                        changeBadges(change),
                        bdi(change.places[side]),
                        h(
                          "span",
                          "muted",
                          bdi(excerpt(sideText(change.sides[side] ?? [], side), 60)),
                        ),
                      ),
                    ),
                  );
                }),
              ),
            ),
            h(
              "div",
              {},
              shown.map((change) => changeCard(data, change, change === target && steps)),
            ),
          ),
        ],
  };
}
