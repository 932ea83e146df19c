// What the overview opens with: where the sources differ, what only one says, and what all say.
import { csvOf, statementRows } from "./csv.js";
import { bdi, button, h, heading } from "./dom.js";
import { download } from "./files.js";
import { chosenSources } from "./model.js";
import { inSource } from "./passage.js";
import { prose } from "./prose.js";
import { fromOne, link, paged, param } from "./route.js";
import { STATUS_WORDS, citedAt, quotedSentence, sentenceText, showMatches } from "./sentence.js";
import { counted, likelihood, percent } from "./words.js";

/** How many of each kind the overview shows, and how many a page of one kind does. */
const [FIRST_FEW, FINDINGS_A_PAGE] = [3, 50];

/**
 * Each kind's title, and a way to draw each of its items among the chosen sources.
 *
 * @param {Model} model
 * @param {number} mostSentences Of one run. A long one would push the topics far down.
 * @returns {{ key: string; title: string; items: (() => Child)[] }[]}
 */
function kindsOfFinding(model, mostSentences = Infinity) {
  const { findings } = model.data;
  if (!findings || model.sources.length < 2) return [];
  const chosen = new Set(chosenSources(model));
  const disputes = findings.disputes.flatMap(([chance, all]) => {
    const sides = all.filter(([source]) => chosen.has(source));
    const draw = () => [
      h(
        "div",
        "sides",
        sides.map(([source, unit, marks]) => quotedSentence(model, [source, unit], marks)),
      ),
      h("p", "muted", `A real difference: ${likelihood(chance)}`),
    ];
    return sides.length > 1 ? [draw] : [];
  });
  /** @type {(stretch: Stretch, note?: string) => Child} */
  const run = ([source, start, stop], note) => [
    h("p", "cited", citedAt(model, [source, start, stop]), " ", h("span", "muted", note)),
    prose(model.sources[source], start, Math.min(stop, start + mostSentences)),
    stop - start > mostSentences &&
      h(
        "p",
        "cited",
        link(
          inSource({ source, start: start + mostSentences }),
          "muted",
          `and ${counted(stop - start - mostSentences, "more sentence")}`,
        ),
      ),
  ];
  const longestFirst = findings.alone
    .filter(([source]) => chosen.has(source))
    .sort((a, b) => b[2] - b[1] - (a[2] - a[1]) || b[3] - a[3]);
  // The sources take turns, or the longest of them would have all of the first few.
  const nTaken = model.sources.map(() => 0);
  const alone = longestFirst
    .map((one) => ({ one, turn: nTaken[one[0]]++ }))
    .sort((a, b) => a.turn - b.turn)
    .map(
      ({ one: [source, start, stop, chance] }) =>
        () =>
          run([source, start, stop], likelihood(chance)),
    );
  const common = findings.common
    .filter(([source]) => chosen.has(source))
    .map(
      ([source, unit]) =>
        () =>
          run([source, unit, unit + 1]),
    );
  return [
    { key: "differ", title: "Where they differ", items: disputes },
    { key: "alone", title: "What only one says", items: alone },
    { key: "all", title: "What all say, wholly or in part", items: common },
  ];
}

/** @param {(() => Child)[]} items */
const findingList = (items) =>
  h(
    "ul",
    "finding-list",
    items.map((draw) => h("li", {}, draw())),
  );

/**
 * @param {Model} model
 * @param {boolean} isPrinted On paper there is nothing to click, so all of them are given.
 */
export function findingsSummary(model, isPrinted = false) {
  const kinds = kindsOfFinding(model, isPrinted ? Infinity : 2).filter(({ items }) => items.length);
  const sections = kinds.map(({ key, title, items }) =>
    h(
      "section",
      key,
      h("h2", {}, title),
      findingList(isPrinted ? items : items.slice(0, FIRST_FEW)),
      !isPrinted &&
        items.length > FIRST_FEW &&
        link(
          { view: "findings", kind: key },
          { class: "button", "aria-label": `All ${items.length}: ${title}` },
          `All ${items.length}`,
        ),
    ),
  );
  return kinds.length > 0 && h("div", "findings", sections);
}

/**
 * All the findings of the kind that the address names.
 *
 * @param {Model} model
 */
export function findingsView(model) {
  const kind = kindsOfFinding(model).find(({ key }) => key === param("kind"));
  if (!kind) return null;
  const [items, pager] = paged(kind.items, FINDINGS_A_PAGE, "items");
  return [heading(kind.title), pager, findingList(items), !items.length && h("p", {}, "None.")];
}

/**
 * A source's sentences with their statuses. It is also the keyboard's way to their matches.
 *
 * @param {Model} model
 * @param {string} stem The start of its download's name.
 */
export function sentencesView(model, stem) {
  const sources = chosenSources(model);
  const source = sources.find((one) => one === fromOne(param("in"))) ?? sources[0];
  const { findings } = model.data;
  if (!findings) return null;
  const statements = findings.statements[source];
  const csv = () => csvOf(statementRows(model, findings.statements));
  const [shown, pager, first] = paged(statements, FINDINGS_A_PAGE, "sentences");
  const choices = sources.map((one) =>
    link(
      { view: "sentences", in: one + 1 },
      { class: "button", "aria-current": one === source && "true" },
      bdi(model.sources[one].name),
    ),
  );
  const rows = shown.map(([status, probability], index) =>
    h(
      "li",
      {},
      button(
        status === "unclear" ? status : `${status} ${Math.min(percent(probability), 99)}%`,
        () => showMatches(model, [source, first + index]),
        {
          class: percent(probability) >= model.data.threshold && "sure",
          "data-status": status,
          title: `${STATUS_WORDS[status]}. Show its matches`,
        },
      ),
      sentenceText(model, [source, first + index]),
    ),
  );
  return [
    heading(bdi(model.sources[source].name), `: ${counted(statements.length, "sentence")}`),
    h("div", "tools filters", choices),
    h(
      "div",
      "tools",
      pager,
      button("Download sentences", () => download(`${stem}-statements.csv`, "text/csv", csv())),
    ),
    h("ul", "sentence-list", rows),
  ];
}
