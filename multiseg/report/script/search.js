// Search ignores case, accents, the kind of quotation mark, and how lines were wrapped.
import { h } from "./dom.js";
import { param } from "./route.js";
import { counted } from "./words.js";

/**
 * Every letter keeps its offset.
 *
 * @param {string} text
 */
const folded = (text) =>
  text
    .replace(/[\u00c0-\u024f\u0386-\u03ce\u1e00-\u1eff]/g, (letter) => letter.normalize("NFD")[0])
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');

export const query = () => param("q").trim();

let compiled = { words: "", pattern: /$^/g };

/**
 * @param {string} text
 * @returns {[start: number, stop: number][]}
 */
export function hitsIn(text) {
  const words = query();
  if (!words) return [];
  if (words !== compiled.words) {
    const literal = folded(words.normalize()).replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
    compiled = { words, pattern: new RegExp(literal.replace(/\s+/g, "\\s+"), "giu") };
  }
  return [...folded(text).matchAll(compiled.pattern)].map((hit) => [
    hit.index,
    hit.index + hit[0].length,
  ]);
}

/**
 * Part of a text, with its hits marked.
 *
 * @param {string} text
 * @param {[number, number][]} hits
 * @returns {Child}
 */
export function marked(text, hits = hitsIn(text), start = 0, stop = text.length) {
  const pieces = [];
  for (const [from, to] of hits) {
    if (to <= start || from >= stop) continue;
    const [first, last] = [Math.max(from, start), Math.min(to, stop)];
    pieces.push(text.slice(start, first), h("mark", {}, text.slice(first, last)));
    start = last;
  }
  return [pieces, text.slice(start, stop)];
}

/** @type {WeakMap<Passage, [string, number]>} */
const hitCounts = new WeakMap();

/**
 * @param {Model} model
 * @param {Passage[]} passages
 */
export function countHits(model, passages) {
  const words = query();
  let total = 0;
  for (const passage of words ? passages : []) {
    if (hitCounts.get(passage)?.[0] !== words) {
      const text = model.sources[passage.source].units.slice(passage.start, passage.stop).join("");
      hitCounts.set(passage, [words, hitsIn(text).length]);
    }
    total += hitCounts.get(passage)?.[1] ?? 0;
  }
  return total;
}

/** @param {number} count */
export const hitBadge = (count) => count > 0 && h("mark", "hits", counted(count, "hit"));

/**
 * The first hit with the words around it.
 *
 * @param {string} text
 */
export function snippet(text) {
  const hits = hitsIn(text);
  const [from, to] = hits[0];
  const start = from > 90 ? Math.min(text.indexOf(" ", from - 90) + 1 || from, from) : 0;
  const stop = to + 160 < text.length ? Math.max(text.lastIndexOf(" ", to + 160), to) : text.length;
  return [start > 0 && "… ", marked(text, hits, start, stop), stop < text.length && " …"];
}
