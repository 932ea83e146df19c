// A source's text in its paragraphs, for the page and for the clipboard.
import { bdi, h } from "./dom.js";
import { textOf } from "./model.js";
import { hitsIn, marked } from "./search.js";
import { oneLine, printable } from "./words.js";

const STRUCK = /~~(?=[^\s~])[^]*?[^\s~]~~/g;

/**
 * Some units, cut where a block opens.
 *
 * @param {Source} source
 * @param {number} start
 * @param {number} stop
 */
function blocksOf({ blocks, subtopics = [] }, start, stop) {
  const inner = [...blocks, ...subtopics]
    .map(([unit]) => unit)
    .filter((unit) => start < unit && unit < stop);
  const starts = [...new Set([start, ...inner])].sort((a, b) => a - b);
  let block = 0;
  return starts.map((first, index) => {
    while (blocks[block + 1]?.[0] <= first) block++;
    return { start: first, stop: starts[index + 1] ?? stop, kind: blocks[block][1] };
  });
}

/**
 * Who starts to speak at a unit, unless the text says so itself.
 *
 * @param {Source} source
 * @param {number} unit
 * @param {boolean} opensPassage
 */
function speakerLabel({ speakers = [], units }, unit, opensPassage) {
  const speaker = speakers[unit];
  if (!speaker || (speaker === speakers[unit - 1] && !opensPassage)) return "";
  return units[unit].slice(0, speaker.length + 20).includes(speaker) ? "" : `${oneLine(speaker)}: `;
}

/**
 * Part of a block's text, with its hits marked and a line through the words between "~~".
 *
 * @param {string} text
 * @param {[number, number][]} hits
 * @param {RegExpExecArray[]} struck
 * @param {number} start
 * @param {number} stop
 * @returns {Child}
 */
function styled(text, hits, struck, start, stop) {
  /** @type {Child[]} */
  const pieces = [];
  for (const { index, 0: words } of struck) {
    const end = index + words.length;
    if (end <= start || index >= stop) continue;
    const inner = marked(text, hits, Math.max(index + 2, start), Math.min(end - 2, stop));
    pieces.push(marked(text, hits, start, Math.max(index, start)), h("s", {}, inner));
    start = Math.min(end, stop);
  }
  return [pieces, marked(text, hits, start, stop)];
}

/**
 * @param {Source} source
 * @param {number} start
 * @param {number} stop
 * @param {Set<number>} unmatched The units to underline.
 */
export function prose(source, start, stop, unmatched = new Set()) {
  const subtopics = new Map(source.subtopics);
  const paragraphs = blocksOf(source, start, stop).map(({ start: first, stop: end, kind }) => {
    const text = printable(textOf(source, first, end));
    const hits = hitsIn(text);
    const struck = kind === "code" ? [] : [...text.matchAll(STRUCK)];
    let offset = 0;
    const units = source.units.slice(first, end).map((unit, index) => {
      const drawn = styled(text, hits, struck, offset, (offset += unit.length));
      const at = source.position !== undefined && `${source.position} ${first + index}`;
      const words = at ? h("span", { "data-sentence": at }, drawn) : drawn;
      return unmatched.has(first + index)
        ? h("span", { class: "unmatched", title: "No other source matches this sentence" }, words)
        : words;
    });
    const subtopic = kind !== "heading" && subtopics.get(first);
    return [
      subtopic && h("h3", {}, bdi(subtopic)),
      h("p", { class: kind, dir: "auto" }, speakerLabel(source, first, first === start), units),
    ];
  });
  return h("div", { class: "text", lang: "und" }, paragraphs);
}

/**
 * A passage's paragraphs, without the breaks that only wrapped their lines.
 *
 * @param {Model} model
 * @param {Passage} passage
 */
export function plainText(model, { source, start, stop }) {
  return blocksOf(model.sources[source], start, stop)
    .map((block) => {
      const text = textOf(model.sources[source], block.start, block.stop);
      return block.kind === "code" ? printable(text).trimEnd() : oneLine(text);
    })
    .filter(Boolean)
    .join("\n\n");
}
