// A set of sources compared: which view an address means, and the printed handout.
import { againstPinned } from "./against.js";
import { answerRows, checklistFile, listedTopics } from "./answers.js";
import { answersOn } from "./cell.js";
import { checklistGrid, checklistTable } from "./checklist.js";
import { ownClaim } from "./claims.js";
import { tinted } from "./colours.js";
import { sideBySide } from "./columns.js";
import { correctionsFile } from "./corrections.js";
import { csvOf, gridCsv } from "./csv.js";
import { button, h } from "./dom.js";
import { editor } from "./editor.js";
import { download, stemOf } from "./files.js";
import { findingsSummary, findingsView, sentencesView } from "./findings.js";
import { GRID_SOURCES, gridTable, overviewGrid } from "./grid.js";
import {
  askedPassage,
  askedTopic,
  chosenSources,
  chosenTopics,
  ownPassages,
  passagesOn,
  pinnedSource,
  sharedTopics,
  wordsIn,
} from "./model.js";
import { nearestToPassage, nearestToTopic } from "./nearest.js";
import { absenceNote, card, topicLabel } from "./passage.js";
import { passagesWithHits, searchResults, searchSummary } from "./results.js";
import { fromOne, param } from "./route.js";
import { query } from "./search.js";
import { askForSources } from "./sources.js";
import { oneTopic, singleSource, sourcesWithout } from "./topic.js";
import { counted } from "./words.js";
/** @import {Draft} from "./history.js" */

/** @param {Model} model */
function aboutComparison(model) {
  const passages = model.passages.flat();
  const own = wordsIn(
    passages.filter((passage) => !passage.topic.shared && ownClaim(model, passage).isSure),
  );
  const share = Math.round((100 * own) / Math.max(wordsIn(passages), 1));
  const listed = listedTopics(model).length;
  const topics = listed
    ? counted(listed, "listed topic")
    : counted(sharedTopics(model).length, "shared topic");
  return (
    `${counted(model.sources.length, "source")}, ${topics}, ${counted(wordsIn(passages), "word")}.` +
    (own ? ` ${share || "Under 1"}% of the text is marked “Only here”.` : "")
  );
}

/**
 * @param {Draft} draft
 * @returns {Child} Nothing, if the address names what the report lacks.
 */
function comparisonView(draft) {
  const { model } = draft;
  const [view, passage, topic, source] = [
    param("view"),
    askedPassage(model),
    askedTopic(model),
    fromOne(param("in")),
  ];
  const pinned = pinnedSource(model);
  if (view === "read")
    return (
      (passage || !param("at")) && (pinned < 0 ? sideBySide(model) : againstPinned(model, pinned))
    );
  if (view === "findings") return findingsView(model);
  if (view === "sentences") return sentencesView(model, stemOf(draft.summary.title));
  if (view === "own") return singleSource(model);
  if ((view === "answer" || view === "nearest") && topic?.found?.answers)
    return answersOn(draft, topic, model.sources[source] ? source : -1);
  if (view === "topic") return topic && oneTopic(draft, topic);
  if (view === "edit") return passage && editor(draft, passage);
  if (view === "nearest" && topic && model.sources[source]) {
    return topic.passages.has(source)
      ? oneTopic(draft, topic)
      : nearestToTopic(draft, topic, source);
  }
  if (view === "nearest") return passage && nearestToPassage(draft, passage);
  return view ? null : overview(model, listedTopics(model).length > 0);
}

/**
 * @param {Model} model
 * @param {boolean} isChecklist
 */
function overview(model, isChecklist) {
  const grid = isChecklist ? checklistGrid(model) : overviewGrid(model);
  if (query()) return [searchSummary(model, passagesWithHits(model)), grid, searchResults(model)];
  return [
    !isChecklist && findingsSummary(model),
    grid,
    !isChecklist && pinnedSource(model) < 0 && sideBySide(model),
  ];
}

/**
 * @param {Draft} draft
 * @returns {Frame}
 */
export function comparisonFrame(draft) {
  const { model } = draft;
  const view = param("view");
  const isChecklist = listedTopics(model).length > 0;
  const nChosen = chosenSources(model).length;
  const stem = stemOf(draft.summary.title);
  const csv = () => (isChecklist ? csvOf(answerRows(model, chosenSources(model))) : gridCsv(model));
  /** @type {Frame["tabs"][number]} */
  const sentencesTab = ["Sentences", { view: "sentences" }, view === "sentences"];
  return {
    about: aboutComparison(model),
    tabs: [
      [isChecklist ? "Checklist" : "Overview", {}, !view],
      ["Side by side", { view: "read" }, view === "read"],
      ["Only in one source", { view: "own" }, view === "own"],
      ...(model.data.findings ? [sentencesTab] : []),
    ],
    tools: [
      model.sources.length > 1 &&
        button(
          nChosen < model.sources.length
            ? `Sources: ${nChosen} of ${model.sources.length}`
            : "Sources",
          () => askForSources(model),
          { "data-key": "sources" },
        ),
      button("Download CSV", () => download(`${stem}-grid.csv`, "text/csv", csv())),
      isChecklist &&
        button("Download checklist", () =>
          download("checklist.txt", "text/plain", checklistFile(model)),
        ),
      draft.edits.length > 0 &&
        button("Download corrections", () =>
          download("corrections.json", "application/json", correctionsFile(model)),
        ),
    ],
    body: comparisonView(draft) || [
      h("p", "found", "This report has no such topic or passage. An edit may have removed it."),
      overview(model, isChecklist),
    ],
  };
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {number} size
 */
const batches = (items, size) =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );

/**
 * The grid, then each topic with its passages.
 *
 * @param {Model} model
 */
export function comparisonHandout(model) {
  const sources = chosenSources(model);
  const listed = listedTopics(model);
  const own = sources.flatMap((source) => ownPassages(model, source));
  const cards = (/** @type {Passage[]} */ passages) =>
    passages.map((passage) => card(model, passage, { by: "source" }));
  return [
    !listed.length && findingsSummary(model, true),
    listed.length
      ? batches(listed, 4).map((topics) => checklistTable(model, topics, sources))
      : batches(sources, GRID_SOURCES).map((some) => gridTable(model, chosenTopics(model), some)),
    sources.some((source) => model.sources[source].unmatched?.length) &&
      h("p", "muted", "A dotted line marks a sentence that has no match in another source."),
    chosenTopics(model).map((topic) =>
      h(
        "section",
        tinted(topic),
        h("h2", {}, topicLabel(topic)),
        cards(passagesOn(topic, sources)),
        sourcesWithout(model, topic).map((source) => absenceNote(model, topic, source)),
      ),
    ),
    own.length > 0 && h("section", {}, h("h2", {}, "Passages on no shared topic"), cards(own)),
  ];
}
