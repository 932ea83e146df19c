// Where the reader is: the scroll positions and the focus, which outlive the elements drawn.
import { lineUp } from "./columns.js";
import { all } from "./dom.js";
import { fromOne, param } from "./route.js";

/**
 * @typedef {{
 *   top: number;
 *   focus: string;
 *   nth: number;
 *   boxes: number[][];
 *   opened: number[];
 * }} Position
 */

const CONTROLS = "a, button, summary, input, [tabindex]";
const BOXES = ".scroller, .grid, .document > nav";

/** @param {HTMLElement} control */
const identity = (control) =>
  control.dataset.stay ??
  control.dataset.key ??
  control.getAttribute("href") ??
  (control.matches("button, summary") ? (control.textContent ?? "") : control.tagName);

/** @param {string} name */
const controlsCalled = (name) =>
  all(document, CONTROLS).filter((control) => identity(control) === name);

/**
 * @param {Element | null} active What counts as having the focus.
 * @returns {Position}
 */
export function currentPosition(active = document.activeElement) {
  const control = /** @type {HTMLElement | null} */ (active?.matches(CONTROLS) ? active : null);
  const focus = control ? identity(control) : "";
  return {
    top: scrollY,
    focus,
    nth: control ? Math.max(controlsCalled(focus).indexOf(control), 0) : 0,
    boxes: all(document, BOXES).map((box) => [
      box.scrollLeft,
      box.scrollTop,
      Number(box.matches(".lined-up")),
    ]),
    opened: all(document, "main details").flatMap((list, i) => (list.matches("[open]") ? i : [])),
  };
}

/**
 * @param {Position} position
 * @param {HTMLElement} view
 */
export function restorePosition({ top, focus, nth, boxes, opened = [] }, view) {
  const lists = all(document, "main details");
  for (const index of opened) {
    lists[index]?.setAttribute("open", "");
    // A long list is filled on this event, which the browser would send too late.
    lists[index]?.dispatchEvent(new Event("toggle"));
  }
  all(document, BOXES).forEach((box, index) => {
    const [left, down, isLinedUp] = boxes[index] ?? [0, 0, 0];
    box.classList.toggle("lined-up", Boolean(isLinedUp));
    box.scrollTo(left, down);
  });
  scrollTo(0, top);
  if (!focus) return;
  // A pager's last "Next" is gone once it is pressed, and so is its first "Previous".
  const opposite = focus.replace(/^(Next|Previous) /, (word) =>
    word === "Next " ? "Previous " : "Next ",
  );
  const [control] = [
    ...controlsCalled(focus).slice(nth),
    ...controlsCalled(opposite),
    ...all(view, ".view-title"),
    view,
  ];
  control.focus({ preventScroll: true });
}

/**
 * Scroll no further than it takes to show a sentence or a search's hit.
 *
 * @param {HTMLElement} mark
 */
function reveal(mark) {
  const { top, bottom, left, right } = mark.getClientRects()[0] ?? new DOMRect();
  const box = mark.closest(BOXES)?.getBoundingClientRect() ?? new DOMRect(0, 0, 1e9, 1e9);
  const isSeen =
    top >= Math.max(box.top, 0) &&
    bottom <= Math.min(box.bottom, innerHeight) &&
    left >= box.left &&
    right <= box.right;
  if (isSeen) return;
  mark.scrollIntoView({ block: "center", inline: "nearest" });
}

/**
 * Go to what a new address names.
 *
 * @param {HTMLElement} view
 * @param {string | undefined} step The stepping link that was pressed.
 */
export function arrive(view, step) {
  const [target] = all(view, ".target");
  if (!target) {
    scrollTo(0, 0);
    return (all(view, ".view-title")[0] ?? view).focus({ preventScroll: true });
  }
  lineUp(target);
  const board = target.closest(".columns");
  (board ?? target).scrollIntoView({ block: board ? "nearest" : "start" });
  // A link may name a sentence far down in its passage.
  const [source, unit] = param("at").split(".").map(fromOne);
  const sentence = all(target, "[data-sentence]").slice(1);
  const [wanted] = [
    ...sentence.filter(({ dataset }) => dataset.sentence === `${source} ${unit}`),
    ...all(target, "mark:not(.hits)"),
  ];
  if (wanted) reveal(wanted);
  for (const entry of all(view, "nav [aria-current]"))
    entry.closest("nav")?.scrollTo(0, entry.offsetTop - 150);
  (all(target, "[data-step]").find((control) => control.dataset.step === step) ?? target).focus({
    preventScroll: true,
  });
}
