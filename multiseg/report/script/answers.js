// A checklist's cells with the reader's edits, and the files that are made of them.
import { foundLabels, partsOf, sharedTopics, textOf, writtenText } from "./model.js";
import { placeOfPassage } from "./places.js";
import { counted, oneLine } from "./words.js";

// As in multiseg/results/_answers.py, so that both write one CSV.
const CELL_CHARS = 1500;

/** @param {Model} model */
export const listedTopics = (model) => sharedTopics(model).filter((topic) => topic.found?.answers);

/**
 * @param {Iterable<number>} units In order.
 * @returns {Units[]}
 */
export function unitRuns(units) {
  /** @type {Units[]} */
  const runs = [];
  for (const unit of units) {
    const last = runs.at(-1);
    if (last?.[1] === unit) last[1]++;
    else runs.push([unit, unit + 1]);
  }
  return runs;
}

/**
 * @param {Model} model
 * @param {number} source
 * @param {Quote} quote
 */
export const quotedText = (model, source, { start, stop, text }) =>
  text ?? oneLine(textOf(model.sources[source], start, stop));

/**
 * @param {Model} model
 * @param {number} source
 * @param {Answer} answer The model's.
 * @param {Units[]} runs
 * @returns {Answer}
 */
function withQuotes(model, source, answer, runs) {
  const { blocks, pages, places, times } = model.sources[source];
  const headings = new Set(blocks.flatMap(([unit, kind]) => (kind === "heading" ? unit : [])));
  const quotes = runs.map(([start, stop]) => {
    while (start + 1 < stop && headings.has(start)) start++;
    return (
      answer.quotes.find((quote) => quote.start === start && quote.stop === stop) ?? {
        start,
        stop,
        place: pages || places || times ? placeOfPassage(model, { source, start, stop }) : "",
        pages: [...new Set(pages?.slice(start, stop).flat())],
      }
    );
  });
  const text = quotes.map((quote) => quotedText(model, source, quote)).join(" ");
  const isSame =
    answer.status === "found" && quotes.every((quote, i) => quote === answer.quotes[i]);
  return {
    // Only a new run can compare other words with the reference's.
    ...(isSame && quotes.length === answer.quotes.length ? answer : {}),
    status: "found",
    probability: 1,
    confirmed: true,
    quotes,
    values: answer.values.filter((value) => text.includes(value)),
  };
}

/**
 * A cell after passages were moved to or from its topic in the other views.
 *
 * @param {Model} model
 * @param {Topic} topic
 * @param {number} source
 * @param {Answer} answer
 * @returns {Answer}
 */
function afterMoves(model, topic, source, answer) {
  if (!model.edits.some(({ paint }) => paint?.some(([painted]) => painted === source)))
    return answer;
  const before = foundLabels(model.sources[source]);
  const now = before.map(() => -1);
  for (const { start, stop } of topic.passages.get(source) ?? []) now.fill(topic.id, start, stop);
  const units = [...before.keys()];
  const moved = units.filter((unit) => (before[unit] === topic.id) !== (now[unit] === topic.id));
  if (!moved.length) return answer;
  const quotes = answer.status === "found" ? answer.quotes : [];
  const kept = units.filter(
    (unit) =>
      now[unit] === topic.id ||
      (before[unit] !== topic.id && quotes.some(({ start, stop }) => start <= unit && unit < stop)),
  );
  if (!kept.length) {
    const nearest = answer.quotes.slice(0, 1);
    return { status: "unclear", probability: 0.5, confirmed: false, quotes: nearest, values: [] };
  }
  const found = withQuotes(model, source, answer, unitRuns(kept));
  // Passages that only followed their topic into a merge confirm nothing.
  const isChosen = partsOf(model, topic).length < 2 && moved.some((unit) => now[unit] === topic.id);
  if (isChosen || answer.confirmed) return found;
  return { ...found, probability: Math.max(answer.probability, 0.5), confirmed: false };
}

/**
 * A cell as the reader has left it. An edit of one cell changes no other.
 *
 * @param {Model} model
 * @param {Topic} topic
 * @param {number} source
 * @returns {Answer}
 */
export function answerOf(model, topic, source) {
  const answer = /** @type {Answer[]} */ (topic.found?.answers)[source];
  const runs = model.edits.findLast(
    (edit) => edit.answer?.topic === topic.id && edit.answer.source === source,
  )?.answer?.runs;
  if (!runs) return afterMoves(model, topic, source, answer);
  if (runs.length) return withQuotes(model, source, answer, runs);
  const quotes = answer.quotes.slice(0, 1);
  return { status: "not in", probability: 0, confirmed: true, quotes, values: [] };
}

/**
 * The edit that settles a cell. With no units, the source lacks the topic.
 *
 * @param {Model} model
 * @param {Topic} topic
 * @param {number} source
 * @param {Units[]} runs
 * @returns {Edit}
 */
export const answered = (model, topic, source, runs) => ({
  says: `“${topic.title}” is ${runs.length ? "confirmed" : "not"} in ${model.sources[source].name}`,
  answer: { topic: topic.id, source, runs },
});

/**
 * What the checklist calls a topic, which earlier rounds of corrections may have renamed.
 *
 * @param {Model} model
 * @param {number} topic
 */
function listedName({ data, topics }, topic) {
  let name = topics.get(topic)?.found?.title;
  let before = Infinity;
  for (const { listed, title, round = 1 } of data.corrections?.toReversed() ?? [])
    if (listed && title === name && round < before) [name, before] = [listed, round];
  return name;
}

/**
 * An entry of the corrections file for each cell that the reader has settled.
 *
 * @param {Model} model
 */
export function answerCorrections(model) {
  const edits = model.edits.flatMap(({ answer }) => answer ?? []);
  const last = new Map(edits.map((edit) => [`${edit.topic} ${edit.source}`, edit]));
  return [...last.values()].map(({ topic, source, runs }) => ({
    kind: "answer",
    topic: listedName(model, topic),
    document: model.sources[source].name,
    passages: runs.map((run) => ({ units: [source, ...run] })),
  }));
}

/**
 * The list, with each confirmed answer as an example of its topic.
 *
 * @param {Model} model
 */
export function checklistFile(model) {
  const names = new Set();
  const topics = listedTopics(model).map((topic) => {
    // These signs would end a name, or make its line a comment, an example or a list's item.
    let name = oneLine(topic.title.replace(/:(\s|$)|：|\s[-–—]\s/g, " ")).replace(
      /^(?:[#>\s]|[-*+•]\s|\d{1,3}[.)]\s)+(?=.)/,
      "",
    );
    if (names.has(name.toLowerCase())) name += ` (${topic.id + 1})`;
    names.add(name.toLowerCase());
    const { description, examples = [], answers = [] } = topic.found ?? {};
    /** @type {(answer: Answer, source: number) => string[]} */
    const example = ({ confirmed, status, quotes }, source) =>
      confirmed && status === "found" ? [rawText(model, source, quotes[0])] : [];
    const earlier = new Set(answers.flatMap(example));
    const now = answers.flatMap((_, source) => example(answerOf(model, topic, source), source));
    const kept = new Set([...examples.filter((text) => !earlier.has(text)), ...now]);
    return [description ? `${name}: ${description}` : name, ...[...kept].map((one) => `> ${one}`)];
  });
  return `${topics.flat().join("\n")}\n`;
}

/**
 * @param {Model} model
 * @param {number} source
 * @param {Quote} quote
 */
const rawText = (model, source, { start, stop, text }) =>
  text ?? oneLine(writtenText(model.sources[source], start, stop));

/**
 * @param {Model} model
 * @param {Topic} topic
 * @param {number} source
 * @returns {Record<string, string | number>[]} A cell's first columns and its last, by suffix.
 */
function answerColumns(model, topic, source) {
  const answer = answerOf(model, topic, source);
  const { status, probability, confirmed } = answer;
  const quotes = status === "not in" ? [] : answer.quotes;
  const texts = quotes.map((quote) => rawText(model, source, quote));
  let length = 0;
  const shown = texts.filter((text, i) => (length += [...text].length) <= CELL_CHARS || !i);
  if (shown.length < texts.length)
    shown.push(`(and ${counted(texts.length - shown.length, "more passage")})`);
  const [text, pages, chance] = {
    found: [shown.join("\n\n"), pageList(quotes.flatMap((quote) => quote.pages)), probability],
    "not in": ["(not in this document)", "", Math.round(100 - 100 * probability) / 100],
    unclear: ["(no clear match)", "", ""],
  }[status];
  return [
    { "": text, ": pages": pages, ": probability": chance },
    {
      ": status": confirmed ? `${status} (confirmed)` : status,
      ": values": status === "found" ? answer.values.join("; ") : "",
      ": place": quotes[0]?.place ?? "",
      ": nearest": (status === "unclear" && texts[0]) || "",
      ...(topic.found?.reference ? { ": changes": answer.changes ?? "" } : {}),
    },
  ];
}

/** @param {number[]} pages */
const pageList = (pages) => [...new Set(pages)].sort((a, b) => a - b).join(", ");

/**
 * The grid as `-o grid.csv` has it.
 *
 * @param {Model} model
 * @param {number[]} sources
 */
export function answerRows(model, sources) {
  const topics = listedTopics(model);
  const names = (/** @type {number} */ part) =>
    topics.flatMap((topic) =>
      Object.keys(answerColumns(model, topic, 0)[part]).map((suffix) => topic.title + suffix),
    );
  const rows = sources.map((position) => {
    const source = model.sources[position];
    const cells = topics.map((topic) => answerColumns(model, topic, position));
    const others = model.passages[position].filter(({ topic }) => !topic.found?.listed);
    return [
      source.name,
      ...cells.flatMap(([first]) => Object.values(first)),
      others.map(({ start, stop }) => writtenText(source, start, stop).trim()).join("\n\n"),
      pageList(others.flatMap(({ start, stop }) => source.pages?.slice(start, stop).flat() ?? [])),
      ...cells.flatMap(([, last]) => Object.values(last)),
    ];
  });
  return [["document", ...names(0), "other text", "other text: pages", ...names(1)], ...rows];
}
