// One sentence with its matches in the other sources, shown when it is clicked.
import { bdi, button, h } from "./dom.js";
import { chosenSources } from "./model.js";
import { inSource } from "./passage.js";
import { placeOf } from "./places.js";
import { link } from "./route.js";
import { likelihood, percent, printable } from "./words.js";

export const STATUS_WORDS = {
  shared: "Another source says this too",
  partly: "Another source says part of this",
  "only here": "Only this source says this",
  differs: "Another source differs",
  unclear: "No clear verdict",
};

/**
 * A sentence's text, with the words that differ marked.
 *
 * @param {Model} model
 * @param {SentenceAt} at
 * @param {MarkedWords[]} marks
 */
export function sentenceText(model, [source, unit], marks = []) {
  const text = printable(model.sources[source].units[unit]).trimEnd();
  /** @type {Child[]} */
  const pieces = [];
  let done = 0;
  for (const [words, nBefore] of marks) {
    const parts = text.split(words);
    const start = parts.slice(0, nBefore + 1).join(words).length;
    if (parts.length <= nBefore + 1 || start < done) continue;
    pieces.push(text.slice(done, start), h("mark", "differing", words));
    done = start + words.length;
  }
  return h("p", { dir: "auto", lang: "und" }, pieces, text.slice(done));
}

/**
 * The name of some sentences' source, and a link to their place in it.
 *
 * @param {Model} model
 * @param {Stretch} stretch
 */
export const citedAt = (model, [source, start, stop]) => [
  h("b", {}, bdi(model.sources[source].name)),
  " ",
  link(inSource({ source, start }), "place", bdi(placeOf(model.sources[source], start, stop))),
];

/**
 * @param {Model} model
 * @param {SentenceAt} at
 * @param {MarkedWords[]} marks
 */
export const quotedSentence = (model, at, marks = []) =>
  h(
    "div",
    "quoted",
    h("p", "cited", citedAt(model, [...at, at[1] + 1])),
    sentenceText(model, at, marks),
  );

/**
 * @param {Model} model
 * @param {SentenceAt} at
 */
export function showMatches(model, [source, unit]) {
  const { findings } = model.data;
  if (!findings) return;
  const [status, probability, matches] = findings.statements[source][unit];
  const sides = findings.disputes
    .map(([, own]) => own)
    .filter((own) => own.some((side) => side[0] === source && side[1] === unit))
    .flat();
  const quoted = (/** @type {SentenceAt} */ at) =>
    quotedSentence(model, at, sides.find((side) => side[0] === at[0] && side[1] === at[1])?.[2]);
  const chosen = new Set(chosenSources(model));
  const shown = matches.filter(([other]) => chosen.has(other));
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: "matches", "aria-label": "Matches", onclose: () => dialog.remove() },
    h(
      "h2",
      {},
      STATUS_WORDS[status],
      status !== "unclear" && `: ${likelihood(percent(probability))}`,
    ),
    quoted([source, unit]),
    shown.length > 0 && h("h3", {}, "The closest sentences elsewhere"),
    shown.map(quoted),
    h(
      "div",
      "tools",
      button("Close", () => dialog.close()),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * Show the matches of any sentence that `prose` drew, unless the click selected some text.
 *
 * @param {() => Model | undefined} shownModel
 */
export function listenToSentences(shownModel) {
  addEventListener("click", ({ target }) => {
    const sentence = target instanceof Element && target.closest("main [data-sentence]");
    const model = shownModel();
    if (!sentence || !model || getSelection()?.isCollapsed === false) return;
    const [source, unit] = String(sentence.getAttribute("data-sentence")).split(" ").map(Number);
    showMatches(model, [source, unit]);
  });
}
