// Where the reader is: the scroll positions and the focus, which outlive the elements drawn.
import { lineUp } from "./columns.js";
import { all } from "./dom.js";

/** @typedef {{ top: number; focus: string; nth: number; boxes: number[][] }} Position */

const CONTROLS = "a, button, summary";
const BOXES = ".scroller, .grid, .document > nav";

/** @param {HTMLElement} control */
const identity = (control) =>
  control.dataset.stay ??
  control.dataset.key ??
  control.getAttribute("href") ??
  control.textContent ??
  "";

/** @param {string} name */
const controlsCalled = (name) =>
  all(document, CONTROLS).filter((control) => identity(control) === name);

/** @returns {Position} */
export function currentPosition() {
  const active = /** @type {HTMLElement | null} */ (document.activeElement);
  const focus = active?.matches(CONTROLS) ? identity(active) : "";
  return {
    top: scrollY,
    focus,
    nth: active && focus ? controlsCalled(focus).indexOf(active) : 0,
    boxes: all(document, BOXES).map((box) => [
      box.scrollLeft,
      box.scrollTop,
      Number(box.matches(".lined-up")),
    ]),
  };
}

/**
 * @param {Position} position
 * @param {HTMLElement} view
 */
export function restorePosition({ top, focus, nth, boxes }, view) {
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
  for (const entry of all(view, "nav [aria-current]"))
    entry.closest("nav")?.scrollTo(0, entry.offsetTop - 150);
  (all(target, "[data-step]").find((control) => control.dataset.step === step) ?? target).focus({
    preventScroll: true,
  });
}
