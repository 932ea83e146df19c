// The corrections file: those that the report was made with, and then a round for the reader's
// edits. A round describes the edited result, not the steps to it, so nothing in it conflicts.
import { answerCorrections } from "./answers.js";
import { foundLabels, partsOf, passageAt, passagesOn, writtenText } from "./model.js";

const OPENING_CHARS = 200;
const BEFORE_CHARS = 80;

/**
 * @param {Model} model
 * @param {Stretch} units
 */
function quotation(model, units) {
  const [position, start, stop] = units;
  const source = model.sources[position];
  const before = [...writtenText(source, Math.max(0, start - BEFORE_CHARS), start)]
    .slice(-BEFORE_CHARS)
    .join("");
  return { text: writtenText(source, start, stop).trim(), document: source.name, before, units };
}

/** @param {Model} model */
function cutCorrections(model) {
  return model.sources.flatMap((source, position) => {
    const found = new Set(source.runs.map((run) => run.start));
    const now = new Set(model.passages[position].map((passage) => passage.start));
    return [...found, ...now]
      .filter((unit) => found.has(unit) !== now.has(unit))
      .sort((a, b) => a - b)
      .map((unit) => {
        const end = passageAt(model, position, unit)?.stop ?? unit;
        let stop = unit + 1;
        while (stop < end && writtenText(source, unit, stop).length < OPENING_CHARS) stop++;
        return {
          kind: now.has(unit) ? "cut" : "no_cut",
          passage: { units: [position, unit, stop] },
        };
      });
  });
}

/**
 * For each of the model's topics, the passage that is likeliest to be on it in a later run: the
 * longest that the reader has left there, or else the longest of all.
 *
 * @param {Model} model
 */
function pointers(model) {
  const runs = model.sources.flatMap(({ runs, units }, source) =>
    runs.map(({ start, topic }, index) => {
      const stop = runs[index + 1]?.start ?? units.length;
      const isLeft = model.passages[source].some((one) => one.found === runs[index]);
      return { topic, units: [source, start, stop], rank: Number(isLeft) - 1 / (stop - start + 1) };
    }),
  );
  runs.sort((a, b) => a.rank - b.rank);
  return new Map(runs.map(({ topic, units }) => [topic, { units }]));
}

/** @param {Model} model */
function topicCorrections(model) {
  const labels = model.sources.map(foundLabels);
  const pointer = pointers(model);
  return [...model.topics.values()].flatMap((topic) => {
    const passages = passagesOn(topic, [...topic.passages.keys()])
      .filter(({ source, start, stop }) =>
        labels[source].subarray(start, stop).some((id) => id !== topic.id),
      )
      .map(({ source, start, stop }) => ({ units: [source, start, stop] }));
    const parts = partsOf(model, topic);
    if (!passages.length && !topic.renamed && parts.length < 2) return [];
    return {
      kind: "topic",
      title: topic.renamed || !topic.found ? topic.title : undefined,
      listed: topic.found?.listed ? topic.found.title : undefined,
      continues: parts.filter((part) => !part.listed).map((part) => pointer.get(part.id)),
      passages,
    };
  });
}

/** @param {Model} model */
export function correctionsFile(model) {
  const earlier = model.data.corrections ?? [];
  const last = earlier.reduce((most, { round = 1 }) => Math.max(most, round), 0);
  const own = [...cutCorrections(model), ...topicCorrections(model), ...answerCorrections(model)];
  const corrections = [...earlier, ...own.map((one) => (last ? { ...one, round: last + 1 } : one))];
  /** @type {(key: string, value: any) => unknown} */
  const quoted = (_, value) => (value?.units ? quotation(model, value.units) : value);
  return `${JSON.stringify({ format: 1, corrections }, quoted, 2)}\n`;
}
