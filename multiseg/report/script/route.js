// The part of the address after "#" says what is shown. It holds no file's name or folder.
import { h } from "./dom.js";

/** The reader's choices, which go with them from view to view. */
const CARRIED = ["set", "show", "pin", "q"];

let route = new URLSearchParams();

export function readRoute() {
  route = new URLSearchParams(location.hash.slice(1));
}

/** @param {string} name */
export const param = (name) => route.get(name) ?? "";

/**
 * The address counts from 1. This counts from 0, and gives -1 for no number.
 *
 * @param {string} text
 */
export const fromOne = (text) => (/^\d+$/.test(text) ? Number(text) - 1 : -1);

/** @param {{ source: number; start: number }} passage */
export const address = ({ source, start }) => `${source + 1}.${start + 1}`;

/**
 * The address of another view.
 *
 * @param {Params} params
 */
export function href(params) {
  const wanted = { ...Object.fromEntries(CARRIED.map((name) => [name, param(name)])), ...params };
  const given = Object.entries(wanted).filter(([, value]) => value);
  return `#${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/**
 * This view's parameters, with some changed.
 *
 * @param {Params} changes
 * @returns {Params}
 */
export const here = (changes) => ({ ...Object.fromEntries(route), ...changes });

/**
 * @param {Params} params
 * @param {Attributes | string} attributes
 * @param {Child[]} children
 */
export function link(params, attributes, ...children) {
  const named = typeof attributes === "string" ? { class: attributes } : attributes;
  return h("a", { href: href(params), ...named }, children);
}

/** @param {Params} params */
export function go(params) {
  location.hash = href(params);
}

/**
 * One page of many items, so that a large report draws no more than a small one.
 *
 * @template Item
 * @param {Item[]} items
 * @param {number} size
 * @param {string} noun Also its parameter's name.
 * @param {number} wanted An item to show, unless the address names a page.
 * @returns {[Item[], HTMLElement | null, number]} The items, links to the others, and the first's
 *   index.
 */
export function paged(items, size, noun, wanted = 0) {
  if (items.length <= size) return [items, null, 0];
  const asked = fromOne(param(noun));
  const index = Math.min(Math.max(asked < 0 ? wanted : asked, 0), items.length - 1);
  const first = index - (index % size);
  const last = Math.min(first + size, items.length);
  /**
   * @param {string} name
   * @param {number} to
   * @param {boolean} exists
   */
  const step = (name, to, exists) =>
    exists &&
    link(
      here({ [noun]: to + 1 }),
      { class: "button", "data-stay": `${name} ${noun}`, "aria-label": `${name} ${noun}` },
      name,
    );
  const range = last - first > 1 ? `${first + 1}–${last}` : last;
  const pager = h(
    "div",
    "tools pager",
    h("span", "muted", `${noun[0].toUpperCase()}${noun.slice(1)}: ${range} of ${items.length}`),
    step("Previous", first - size, first > 0),
    step("Next", last, last < items.length),
  );
  return [items.slice(first, last), pager, first];
}
