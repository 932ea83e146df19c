// A result as the model found it, with the reader's edits replayed on it.
import { colourTopics } from "./colours.js";
import { fromOne, param } from "./route.js";
import { excerpt, sum } from "./words.js";

/**
 * @param {Source} source
 * @param {number} start
 * @param {number} stop
 */
export const textOf = (source, start, stop) => source.units.slice(start, stop).join("");

/**
 * Some units as their file has them.
 *
 * @param {Source} source
 * @param {number} start
 * @param {number} stop
 */
export const writtenText = ({ units, written }, start, stop) =>
  units
    .slice(start, stop)
    .map((unit, index) => written?.[start + index] ?? unit)
    .join("");

/**
 * The topic of each unit, as the model found it.
 *
 * @param {Source} source
 */
export function foundLabels({ runs, units }) {
  const labels = new Int32Array(units.length);
  runs.forEach((run, index) => labels.fill(run.topic, run.start, runs[index + 1]?.start));
  return labels;
}

/**
 * @param {Source} source
 * @param {Int32Array} labels
 * @returns {Run[]}
 */
function runsOf(source, labels) {
  const stops = new Map(
    source.runs.map((run, i) => [source.runs[i + 1]?.start ?? labels.length, run]),
  );
  const runs = [];
  for (let start = 0, stop = 1; stop <= labels.length; stop++) {
    if (labels[stop] === labels[start]) continue;
    const found = stops.get(stop);
    runs.push(
      found?.start === start && found.topic === labels[start]
        ? found
        : { start, topic: labels[start] },
    );
    start = stop;
  }
  return runs;
}

/**
 * @param {Segmented} data
 * @param {Edit[]} edits
 * @param {Map<number, number>} hues
 * @param {boolean} isSet Whether sources are compared. Otherwise every topic has a colour.
 * @returns {Model}
 */
export function buildModel(data, edits, hues, isSet) {
  /** @type {Map<number, Int32Array>} */
  const painted = new Map();
  const titles = new Map(edits.flatMap((edit) => (edit.title ? [edit.title] : [])));
  const found = new Map(data.topics.map((topic) => [topic.id, topic]));
  let nextTopic = data.topics.reduce((most, topic) => Math.max(most, topic.id + 1), 0);
  for (const [source, start, stop, topic] of edits.flatMap((edit) => edit.paint ?? [])) {
    const labels = painted.get(source) ?? foundLabels(data.sources[source]);
    painted.set(source, labels.fill(topic, start, stop));
    nextTopic = Math.max(nextTopic, topic + 1);
  }
  const merged = new Map(edits.flatMap((edit) => (edit.merge ? [edit.merge] : [])));

  /** @type {Map<number, Topic>} */
  const topics = new Map();
  /**
   * @param {number} id
   * @param {() => string} opening The title of a topic that a cut made.
   */
  function topicOf(id, opening) {
    const topic = topics.get(id) ?? {
      id,
      number: 0,
      title: titles.get(id) ?? found.get(id)?.title ?? opening(),
      renamed: titles.has(id),
      found: found.get(id),
      passages: new Map(),
      shared: false,
      colour: -1,
    };
    topics.set(id, topic);
    return topic;
  }
  for (const { id, listed } of data.topics) if (listed) topicOf(id, String);
  const passages = data.sources.map((source, position) => {
    const labels = painted.get(position);
    const runs = labels ? runsOf(source, labels) : source.runs;
    const kept = new Set(source.runs.filter((run) => !run.edited));
    return runs.map((run, index) => {
      const { start } = run;
      const stop = runs[index + 1]?.start ?? source.units.length;
      const topic = topicOf(run.topic, () => excerpt(textOf(source, start, stop), 40) || "…");
      const words = sum(source.words.slice(start, stop));
      const passage = {
        source: position,
        start,
        stop,
        topic,
        words,
        found: kept.has(run) ? run : undefined,
      };
      topic.passages.set(position, [...(topic.passages.get(position) ?? []), passage]);
      return passage;
    });
  });
  const ordered = [...topics.values()].sort((a, b) => a.id - b.id);
  for (const topic of ordered)
    topic.shared = topic.passages.size > 1 || Boolean(topic.found?.listed);
  ordered
    .toSorted((a, b) => Number(b.shared) - Number(a.shared))
    .forEach((topic, index) => (topic.number = index + 1));
  colourTopics(
    ordered.filter((topic) => topic.shared || !isSet),
    passages,
    hues,
  );
  const byId = new Map(ordered.map((topic) => [topic.id, topic]));
  return { data, sources: data.sources, passages, topics: byId, merged, nextTopic, edits };
}

/** @param {Model} model */
export const sharedTopics = (model) => [...model.topics.values()].filter((topic) => topic.shared);

/**
 * The shared topics that a chosen source has, and the listed ones.
 *
 * @param {Model} model
 */
export function chosenTopics(model) {
  const sources = chosenSources(model);
  return sharedTopics(model).filter(
    ({ found, passages }) => found?.listed || sources.some((source) => passages.has(source)),
  );
}

/** @param {Passage[]} passages */
export const wordsIn = (passages) => sum(passages.map((passage) => passage.words));

/**
 * The passages of a source that are on no shared topic.
 *
 * @param {Model} model
 * @param {number} source
 */
export const ownPassages = (model, source) =>
  model.passages[source].filter(({ topic }) => !topic.shared);

/**
 * @param {Topic} topic
 * @param {number[]} sources
 */
export const passagesOn = (topic, sources) =>
  sources.flatMap((source) => topic.passages.get(source) ?? []);

/**
 * @param {Model} model
 * @param {number} source
 * @param {number} unit
 */
export const passageAt = (model, source, unit) =>
  model.passages[source]?.find(({ start, stop }) => start <= unit && unit < stop);

/**
 * The passage that the address names. One that an edit has joined to another is still found.
 *
 * @param {Model} model
 */
export function askedPassage(model) {
  const [source, unit] = param("at").split(".").map(fromOne);
  return passageAt(model, source, unit);
}

/**
 * Where a topic went, if it was merged.
 *
 * @param {Model} model
 * @param {number} id
 * @returns {number}
 */
export function survivor(model, id) {
  const into = model.merged.get(id);
  return into === undefined ? id : survivor(model, into);
}

/**
 * The model's topics that a topic continues: its own, then those that were merged into it.
 *
 * @param {Model} model
 * @param {Topic} topic
 */
export function partsOf(model, { id, found }) {
  const mergedIn = model.merged.size
    ? model.data.topics.filter((one) => one.id !== id && survivor(model, one.id) === id)
    : [];
  return found ? [found, ...mergedIn] : mergedIn;
}

/** @param {Model} model */
export const askedTopic = (model) => model.topics.get(survivor(model, fromOne(param("topic"))));

/**
 * The pinned source, or -1.
 *
 * @param {Model} model
 */
export const pinnedSource = (model) =>
  model.sources[fromOne(param("pin"))] ? fromOne(param("pin")) : -1;

/**
 * The sources that the reader chose, in their order, after the pinned one.
 *
 * @param {Model} model
 */
export function chosenSources(model) {
  const listed = param("show")
    .split("-")
    .map(fromOne)
    .filter((source) => model.sources[source]);
  const chosen = listed.length ? listed : [...model.sources.keys()];
  return [...new Set([pinnedSource(model), ...chosen])].filter((source) => source >= 0);
}
