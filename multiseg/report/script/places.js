// Where some units lie, in terms that a reader can look up.
import { writtenText } from "./model.js";
import { clock, excerpt } from "./words.js";

/**
 * @param {string} noun
 * @param {number | string} first
 * @param {number | string} last
 */
const span = (noun, first, last) =>
  first === last ? `${noun} ${first}` : `${noun}s ${first}–${last}`;

/**
 * The headings and clauses that some units lie under.
 *
 * @param {Source} source
 * @param {number} start
 * @param {number} stop
 */
function inOutline({ blocks, places = [] }, start, stop) {
  const headings = new Set(blocks.flatMap(([unit, kind]) => (kind === "heading" ? unit : [])));
  // A heading with none of its text says nothing of the passage.
  while (start + 1 < stop && headings.has(stop - 1)) stop--;
  while (start + 1 < stop && headings.has(start)) start++;
  const [[, heading = "", clause = ""] = [], [, lastHeading = "", lastClause = ""] = []] = [
    start,
    stop - 1,
  ].map((unit) => places.findLast(([first]) => first <= unit));
  if (heading === lastHeading && Boolean(clause) === Boolean(lastClause))
    return [excerpt(heading, 70), clause && span("clause", clause, lastClause)];
  /** @type {(title: string, number: string) => string} */
  const end = (title, number) =>
    // "2.1" names its section itself.
    [!number.includes(".") && excerpt(title, 35), number && `clause ${number}`]
      .filter(Boolean)
      .join(", ");
  const last = end(lastHeading === heading && lastClause ? "" : lastHeading, lastClause);
  return [`${end(heading, clause) || "the opening"} to ${last || "the text after it"}`];
}

/**
 * @param {Source} source
 * @param {number} start
 * @param {number} stop
 */
export function placeOf(source, start, stop) {
  const { blocks, pages, times, units } = source;
  if (times) return `${clock(times[start][0])}–${clock(times[stop - 1][1])}`;
  const known = [
    ...inOutline(source, start, stop),
    pages && span("page", pages[start][0], pages[stop - 1][1]),
  ].filter(Boolean);
  if (known.length) return known.join(", ");
  const paragraph = (/** @type {number} */ unit) =>
    blocks.findLastIndex(([opener]) => opener <= unit) + 1;
  if (blocks.length > 1) return span("paragraph", paragraph(start), paragraph(stop - 1));
  const lines = lineStarts(source);
  const nLines = writtenText(source, stop - 1, stop)
    .trim()
    .split("\n").length;
  return lines[units.length - 1] > 1
    ? span("line", lines[start], lines[stop - 1] + nLines - 1)
    : span("sentence", start + 1, stop);
}

/** @type {WeakMap<Source, number[]>} */
const firstLines = new WeakMap();

/**
 * The line on which each unit starts.
 *
 * @param {Source} source
 */
function lineStarts(source) {
  const lines = firstLines.get(source) ?? [1];
  firstLines.set(source, lines);
  for (let unit = lines.length - 1; unit < source.units.length; unit++)
    lines.push(lines[unit] + writtenText(source, unit, unit + 1).split("\n").length - 1);
  return lines;
}

/**
 * @param {Model} model
 * @param {{ source: number; start: number; stop: number }} passage
 */
export const placeOfPassage = (model, { source, start, stop }) =>
  placeOf(model.sources[source], start, stop);
