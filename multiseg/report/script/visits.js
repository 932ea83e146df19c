// Each step of the browser's history keeps the reader's position, however they leave it.
import { currentPosition } from "./position.js";
/** @import {Position} from "./position.js" */

/**
 * Back and Forward give no notice, so by then the step's own state can no longer be written.
 *
 * @type {Map<number, Position>}
 */
const positions = new Map();
/** @type {number} */
let visit = history.state?.visit ?? Math.random();

/**
 * A change of address takes the focus away before any event tells of it.
 *
 * @type {Element | null}
 */
let lastFocused = null;
addEventListener("focusin", ({ target }) => {
  const control = /** @type {Element} */ (target);
  if (!control.closest?.("dialog")) lastFocused = control;
});

/** @param {Element | null} control The one that was pressed, which a click may not focus. */
export function remember(control = null) {
  lastFocused = control ?? lastFocused;
  positions.set(visit, currentPosition(lastFocused));
  history.replaceState({ visit, position: positions.get(visit) }, "");
}

/**
 * Note where the reader was, and give where they had been in the step that they have come to.
 *
 * @param {boolean} isRemembered A link to "#" has scrolled the page by now, so its click counts.
 * @returns {Position | undefined}
 */
export function changeVisit(isRemembered) {
  if (!isRemembered) positions.set(visit, currentPosition(lastFocused));
  const { state } = history;
  // A step that a link made has no state yet.
  visit = state?.visit ?? Math.random();
  if (!state) history.replaceState({ visit }, "");
  return positions.get(visit) ?? state?.position;
}
