// A copy of the page that carries the reader's edits.
import { all, bdi, fill, h } from "./dom.js";
import { download, stemOf } from "./files.js";
import { dataOf, savedEdits, summaryOf } from "./history.js";
import { buildModel } from "./model.js";
import { plainText } from "./prose.js";
/** @import {Draft} from "./history.js" */

/**
 * What a viewer that runs no script shows.
 *
 * @param {string} title
 * @param {Model} model
 */
const withoutScript = (title, model) => [
  h("h1", {}, bdi(title)),
  model.passages.map((passages, source) => [
    model.sources.length > 1 && h("h2", {}, bdi(model.sources[source].name)),
    passages.map((passage) => [
      h("h3", {}, bdi(passage.topic.title)),
      h("p", { dir: "auto" }, plainText(model, passage)),
    ]),
  ]),
];

/**
 * @param {string} title
 * @param {Map<HTMLElement, Draft>} drafts Those that were opened.
 */
export function downloadCopy(title, drafts) {
  const page = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
  for (const made of all(page, "body > :not(.result, script)")) made.remove();
  fill(all(page, "title")[0], title);
  const copies = all(page, ".result");
  all(document, ".result").forEach((holder, index) => {
    const edits = drafts.get(holder)?.edits ?? savedEdits(holder);
    if (!edits.length && !holder.dataset.edits) return;
    Object.assign(copies[index].dataset, { edits: JSON.stringify(edits), copy: Date.now() });
    const model = buildModel(dataOf(holder), edits, new Map(), true);
    fill(all(copies[index], "noscript")[0], withoutScript(summaryOf(holder).title, model));
  });
  download(`${stemOf(title)}-corrected.html`, "text/html", `<!DOCTYPE html>\n${page.outerHTML}\n`);
}
