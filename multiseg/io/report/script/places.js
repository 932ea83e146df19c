// Where some units lie, in terms that a reader can look up.
import { clock, excerpt, oneLine } from "./words.js";

const CLAUSE = /^\s*(?:§\s*)?(\d{1,3}(?:\.\d{1,3})+(?=\.?\s+\p{Lu})|\d{1,3}(?=[.)]\s))/u;

/** @param {string} noun @param {number | string} first @param {number | string} last */
const span = (noun, first, last) => (first === last ? `${noun} ${first}` : `${noun}s ${first}–${last}`);

/** @param {Source} source @param {number} start @param {number} stop */
export function pagesOf({ pages }, start, stop) {
  return pages ? span("page", pages[start][0], pages[stop - 1][1]) : "";
}

/** @param {Source} source @param {number} start @param {number} stop */
export function placeOf(source, start, stop) {
  const { blocks, times, units } = source;
  if (times) return `${clock(times[start][0])}–${clock(times[stop - 1][1])}`;
  const opened = blocks.filter(([unit]) => unit <= start);
  const within = blocks.filter(([unit]) => unit > start && unit < stop);
  const title = opened.findLast(([, kind]) => kind === "heading")?.[2];
  const clauses = [...opened.slice(-1), ...within]
    .flatMap(([unit, kind]) => (kind === "heading" ? [] : CLAUSE.exec(units[unit])?.[1] ?? []));
  // Under a heading, bare numbers are only the items of a list.
  const isClause = clauses.length > 0 && (!title || clauses[0].includes("."));
  const known = [
    title && excerpt(oneLine(title), 70),
    isClause && span("clause", clauses[0], clauses[clauses.length - 1]),
    pagesOf(source, start, stop),
  ].filter(Boolean);
  if (known.length) return known.join(", ");
  if (blocks.length > 1) return span("paragraph", opened.length, opened.length + within.length);
  const lineOf = (/** @type {number} */ unit) => units.slice(0, unit).join("").split("\n").length;
  return lineOf(units.length - 1) > 1
    ? span("line", lineOf(start), lineOf(stop - 1) + units[stop - 1].trim().split("\n").length - 1)
    : span("sentence", start + 1, stop);
}

/** @param {Model} model @param {Passage} passage */
export const placeOfPassage = (model, { source, start, stop }) => placeOf(model.sources[source], start, stop);
