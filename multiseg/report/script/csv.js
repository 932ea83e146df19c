// The grid, for a spreadsheet.
import { absenceClaim, ownClaim } from "./claims.js";
import { chosenSources, ownPassages, chosenTopics } from "./model.js";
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

/** @param {(string | number | null | undefined)[][]} rows */
export function csvOf(rows) {
  /**
   * A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
   *
   * @param {string} text
   */
  const quoted = (text) =>
    `"${/^(\s*[=+\-@]|[\t\r])/.test(text) ? "'" : ""}${printable(text).replaceAll('"', '""')}"`;
  const lines = rows.map((row) =>
    row.map((cell) => (typeof cell === "string" ? quoted(cell) : (cell ?? ""))).join(","),
  );
  // Without the mark, Excel takes the file for the system's own encoding.
  return `\ufeff${lines.join("\r\n")}\r\n`;
}

/** @param {Model} model */
export const gridCsv = (model) => csvOf(gridRows(model));
