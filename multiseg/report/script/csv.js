// The grid and the statements, for a spreadsheet.
import { absenceClaim, ownClaim } from "./claims.js";
import { chosenSources, ownPassages, chosenTopics, writtenText } from "./model.js";
import { placeOfPassage } from "./places.js";
import { plainText } from "./prose.js";
import { printable } from "./words.js";

/**
 * One row for each passage of each cell, and one for each empty cell.
 *
 * @param {Model} model
 */
function gridRows(model) {
  const sources = chosenSources(model);
  /**
   * @param {Passage} passage
   * @param {string} status
   * @param {number | undefined} chance
   */
  const row = (passage, status, chance) => [
    passage.topic.title,
    model.sources[passage.source].name,
    status,
    chance === undefined ? null : chance / 100,
    placeOfPassage(model, passage),
    passage.words,
    plainText(model, passage),
  ];
  return [
    ["topic", "source", "status", "probability", "place", "words", "text"],
    ...chosenTopics(model).flatMap((topic) =>
      sources.flatMap((source) => {
        const passages = topic.passages.get(source);
        if (passages)
          return passages.map((passage) =>
            row(
              passage,
              passage.found ? "found" : "edited",
              passage.found?.confidence ?? passage.found?.covered,
            ),
          );
        const { label, chance } = absenceClaim(model, topic, source);
        return [
          [
            topic.title,
            model.sources[source].name,
            label.toLowerCase(),
            chance === null ? null : chance / 100,
            null,
            0,
            null,
          ],
        ];
      }),
    ),
    ...sources
      .flatMap((source) => ownPassages(model, source))
      .map((passage) =>
        row(passage, ownClaim(model, passage).label.toLowerCase(), passage.found?.onlyHere),
      ),
  ];
}

/**
 * The rows of `--format statements`, without the sources that the reader has left out.
 *
 * @param {Model} model
 * @param {Statement[][]} statements
 */
export function statementRows(model, statements) {
  const chosen = new Set(chosenSources(model));
  const nameOf = (/** @type {number} */ source) => model.sources[source].name;
  /** @param {SentenceAt} at */
  function sentence([source, unit]) {
    const [, , , start, stop] = statements[source][unit];
    // Offsets count code points, and the first unit holds the blanks before it too.
    const first = unit ? 0 : start;
    const letters = [...writtenText(model.sources[source], unit, unit + 1)];
    return letters.slice(first, first + stop - start).join("");
  }
  const rows = [...chosen].flatMap((source) =>
    statements[source].map(([status, probability, matches, start, stop, ...differences], unit) => {
      const match = matches.find(([other]) => chosen.has(other));
      return [
        ...[nameOf(source), unit, start, stop, status, probability, sentence([source, unit])],
        ...(match ? [nameOf(match[0]), match[1], sentence(match)] : [null, null, null]),
        differences
          .filter(([other]) => chosen.has(other))
          .map(([other, here, there]) => `${here} | ${there} (${nameOf(other)})`)
          .join("; "),
      ];
    }),
  );
  const header = [
    ...["document", "unit", "start_char", "stop_char", "status", "probability", "text"],
    ...["match_document", "match_unit", "match", "differences"],
  ];
  return [header, ...rows];
}

// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
// One that splits on semicolons or tabs finds cells after those, and after line ends.
const FORMULA_START = /(?<=^|[;\t\r\n])(?=[ "]*[=+\-@])|^(?=[\t\r]|\s*[=+\-@])/g;

/** @param {(string | number | null | undefined)[][]} rows */
export function csvOf(rows) {
  /** @param {string} text */
  const quoted = (text) => `"${printable(text).replace(FORMULA_START, "'").replaceAll('"', '""')}"`;
  const lines = rows.map((row) =>
    row.map((cell) => (typeof cell === "string" ? quoted(cell) : (cell ?? ""))).join(","),
  );
  // Without the mark, Excel takes the file for the system's own encoding.
  return `\ufeff${lines.join("\r\n")}\r\n`;
}

/** @param {Model} model */
export const gridCsv = (model) => csvOf(gridRows(model));
