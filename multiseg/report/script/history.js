// A result's edits: made, undone, and kept in the browser's storage.
import { announce, button } from "./dom.js";
import { buildModel } from "./model.js";

/**
 * @param {HTMLElement} holder
 * @returns {Summary}
 */
export const summaryOf = (holder) => JSON.parse(holder.dataset.summary ?? "");

/** @param {HTMLElement} holder */
export const dataOf = (holder) => JSON.parse(holder.querySelector("script")?.text ?? "");

/**
 * A corrected copy has a key of its own, so that it opens with the edits that it was sent with.
 *
 * @param {HTMLElement} holder
 */
const storageKey = (holder) =>
  `multiseg-edits-1:${summaryOf(holder).digest}:${holder.dataset.copy ?? ""}`;

/**
 * @param {HTMLElement} holder
 * @returns {Edit[]}
 */
export function savedEdits(holder) {
  const sent = holder.dataset.edits ?? "[]";
  try {
    return JSON.parse(localStorage.getItem(storageKey(holder)) ?? sent);
  } catch {
    return JSON.parse(sent);
  }
}

export class Draft {
  /**
   * @param {HTMLElement} holder
   * @param {() => void} redraw
   */
  constructor(holder, redraw) {
    this.holder = holder;
    this.redraw = redraw;
    this.summary = summaryOf(holder);
    this.isSet = this.summary.kind === "comparison";
    /** @type {Map<number, number>} */
    this.hues = new Map();
    this.edits = savedEdits(holder);
    /** @type {Edit[]} */
    this.undone = [];
    // The colours come from the unedited result, so that they are the same after a reload.
    this.model = buildModel(dataOf(holder), [], this.hues, this.isSet);
    if (this.edits.length) this.replay();
    addEventListener("storage", ({ key }) => {
      if (key !== storageKey(holder)) return;
      [this.edits, this.undone] = [savedEdits(holder), []];
      this.replay();
      redraw();
    });
  }

  replay() {
    this.model = buildModel(this.model.data, this.edits, this.hues, this.isSet);
  }

  /** @param {string} message */
  changed(message) {
    this.replay();
    try {
      localStorage.setItem(storageKey(this.holder), JSON.stringify(this.edits));
    } catch {
      message +=
        " This browser would not keep the edit: download a corrected copy before you leave.";
    }
    this.redraw();
    announce(message);
  }

  /** @param {Edit} edit */
  make(edit) {
    this.edits.push(edit);
    this.undone = [];
    this.changed(`${edit.says}.`);
  }

  /**
   * @param {Edit[]} from
   * @param {Edit[]} to
   * @param {string} word
   */
  shift(from, to, word) {
    const edit = from.pop();
    if (!edit) return;
    to.push(edit);
    this.changed(`${word}: ${edit.says}.`);
  }

  undo = () => this.shift(this.edits, this.undone, "Undone");
  redo = () => this.shift(this.undone, this.edits, "Redone");

  buttons() {
    return [
      this.edits.length > 0 &&
        button("Undo", this.undo, { title: this.edits.at(-1)?.says, "data-repeats": true }),
      this.undone.length > 0 &&
        button("Redo", this.redo, { title: this.undone.at(-1)?.says, "data-repeats": true }),
    ];
  }
}
