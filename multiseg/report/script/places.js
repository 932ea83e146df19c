// Where some units lie, in terms that a reader can look up.
import { clock, excerpt } from "./words.js";

const NUMBER =
  /^\s*(?:§\s*)?(\d{1,3}(?:\.\d{1,3})+(?=\.?(?:\s+["“\p{Lu}]|\s*$))|\d{1,3}(?=[.)](?:\s|$)))/u;

/** @typedef {{ clauses: Map<number, string>; lines: number[] }} Landmarks */
/** @type {WeakMap<Source, Landmarks>} */
const landmarks = new WeakMap();

/**
 * The units that open a numbered clause, and each unit's first line.
 *
 * @param {Source} source
 */
function landmarksOf(source) {
  const known = landmarks.get(source);
  if (known) return known;
  const { blocks, units } = source;
  const numbered = blocks.flatMap(([unit, kind]) => {
    const number = kind !== "heading" && NUMBER.exec(units[unit])?.[1];
    return number ? [/** @type {const} */ ([unit, number])] : [];
  });
  // Plain numbers are only a list's, unless they count on through much of the text.
  const plain = numbered.filter(([, number]) => !number.includes("."));
  const areClauses =
    plain.length > 1 &&
    new Set(plain.map(([, number]) => number)).size === plain.length &&
    plain[plain.length - 1][0] - plain[0][0] > units.length / 3;
  const lines = [1];
  for (const unit of units) lines.push(lines[lines.length - 1] + unit.split("\n").length - 1);
  const found = {
    clauses: new Map(numbered.filter(([, number]) => areClauses || number.includes("."))),
    lines,
  };
  landmarks.set(source, found);
  return found;
}

/**
 * @param {string} noun
 * @param {number | string} first
 * @param {number | string} last
 */
const span = (noun, first, last) =>
  first === last ? `${noun} ${first}` : `${noun}s ${first}–${last}`;

/**
 * @param {Source} source
 * @param {number} start
 * @param {number} stop
 */
function placeOf(source, start, stop) {
  const { blocks, pages, times, units } = source;
  if (times) return `${clock(times[start][0])}–${clock(times[stop - 1][1])}`;
  const { clauses, lines } = landmarksOf(source);
  const outline = blocks.filter(([, kind]) => kind === "heading");
  // A text's title is no place in it.
  const isTitle = outline.length === 1 && outline[0][0] === 0;
  const headings = isTitle ? [] : outline.filter(([unit]) => unit < stop);
  // A passage may open with the last sentence of the section before its own, or with two headings.
  const opening = headings.findLast(([unit]) => unit === start || unit === start + 1);
  const [headingUnit = 0, , title] =
    opening ?? headings.findLast(([unit]) => unit < start) ?? headings[0] ?? [];
  const [lastUnit = 0, , lastTitle = ""] = headings.at(-1) ?? [];
  const since = [...clauses].filter(([unit]) => headingUnit <= unit && unit < stop);
  const first = since.findLast(([unit]) => unit <= start) ?? since[0];
  // A heading with no number may lie far above a clause, and say nothing about it.
  const hasTitle = title && (!first || /\d/.test(title) || start <= headingUnit);
  const isRange = lastUnit > headingUnit + 1;
  const known = [
    hasTitle &&
      (isRange ? `${excerpt(title, 35)} to ${excerpt(lastTitle, 35)}` : excerpt(title, 70)),
    first && !(hasTitle && isRange) && span("clause", first[1], since[since.length - 1][1]),
    pages && span("page", pages[start][0], pages[stop - 1][1]),
  ].filter(Boolean);
  if (known.length) return known.join(", ");
  const paragraph = (/** @type {number} */ unit) =>
    blocks.findLastIndex(([opener]) => opener <= unit) + 1;
  if (blocks.length > 1) return span("paragraph", paragraph(start), paragraph(stop - 1));
  return lines[units.length - 1] > 1
    ? span("line", lines[start], lines[stop - 1] + units[stop - 1].trim().split("\n").length - 1)
    : span("sentence", start + 1, stop);
}

/**
 * @param {Model} model
 * @param {Passage} passage
 */
export const placeOfPassage = (model, { source, start, stop }) =>
  placeOf(model.sources[source], start, stop);
