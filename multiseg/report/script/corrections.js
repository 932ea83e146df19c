// The corrections file. It describes the edited result wherever the reader, or an earlier file,
// had a say. It never lists the steps that led there, so no two entries contradict each other.
import { foundLabels, passageAt, passagesOn, survivor, textOf } from "./model.js";

const OPENING_CHARS = 200;
const BEFORE_CHARS = 80;

/**
 * @param {Model} model
 * @param {Stretch} stretch
 */
function quotation(model, [position, start, stop]) {
  const source = model.sources[position];
  const before = [...textOf(source, Math.max(0, start - BEFORE_CHARS), start)]
    .slice(-BEFORE_CHARS)
    .join("");
  return { text: textOf(source, start, stop).trim(), document: source.name, before };
}

/** @param {Model} model */
function cutCorrections(model) {
  return model.sources.flatMap((source, position) => {
    const found = new Set(source.runs.map((run) => run.start));
    const now = new Set(model.passages[position].map((passage) => passage.start));
    const earlier = (model.data.settled?.gaps ?? [])
      .filter(([one]) => one === position)
      .map(([, unit]) => unit);
    const gaps = new Set([
      ...earlier,
      ...[...found, ...now].filter((unit) => found.has(unit) !== now.has(unit)),
    ]);
    return [...gaps]
      .sort((a, b) => a - b)
      .map((unit) => {
        const end = passageAt(model, position, unit)?.stop ?? unit;
        let stop = unit + 1;
        while (stop < end && textOf(source, unit, stop).length < OPENING_CHARS) stop++;
        return {
          kind: now.has(unit) ? "cut" : "no_cut",
          passage: quotation(model, [position, unit, stop]),
        };
      });
  });
}

/**
 * A checklist knows its topic by the name that it gave, whatever the topic's title is now.
 *
 * @param {Model} model
 * @param {FoundTopic} topic
 * @param {object[]} passages
 * @param {string | undefined} title
 */
function listedEntries(model, topic, passages, title) {
  const { titled = [], names = [] } = model.data.settled ?? {};
  const name = titled.includes(topic.id) ? new Map(names).get(topic.id) : topic.title;
  const placed = name
    ? passages.map((passage) => ({ kind: "move", passage, topic: name }))
    : [{ kind: "topic", passages }];
  return title && title !== name
    ? [...placed, { kind: "title", passage: passages[0], title }]
    : placed;
}

/** @param {Model} model */
function topicCorrections(model) {
  const labels = model.sources.map(foundLabels);
  const { stretches = [], titled = [] } = model.data.settled ?? {};
  const passagesOf = (/** @type {Topic} */ topic) => passagesOn(topic, [...topic.passages.keys()]);
  /**
   * The other topics that the model gave its units.
   *
   * @param {Passage} passage
   */
  const origins = ({ source, start, stop, topic }) =>
    [...new Set(labels[source].subarray(start, stop))].filter((id) => id !== topic.id);
  // The rest of a passage after a new cut is left for the model to place.
  const topics = [...model.topics.values()].filter(
    (topic) => topic.found || topic.renamed || passagesOf(topic).length > 1,
  );

  // A topic that lost a passage is named too, or the rest of it could follow. One that was
  // merged or split was judged as a whole, so all of its passages are named.
  const [lost, judged] = [
    new Set(),
    new Set([...model.merged.keys()].map((id) => survivor(model, id))),
  ];
  for (const topic of topics) {
    for (const id of passagesOf(topic).flatMap(origins))
      (topic.found ? lost : judged).add(survivor(model, id));
  }
  return topics.flatMap(
    /** @returns {object[]} */ (topic) => {
      const passages = passagesOf(topic);
      const named = passages.filter(
        (passage) =>
          judged.has(topic.id) ||
          origins(passage).length ||
          stretches.some(
            ([source, start, stop]) =>
              source === passage.source && start < passage.stop && passage.start < stop,
          ),
      );
      const hasTitle = topic.renamed || titled.includes(topic.id);
      if (!passages.length || !(named.length || hasTitle || lost.has(topic.id))) return [];
      const rest = passages.filter((passage) => !named.includes(passage));
      const needsAnchor = rest.length > 0 && named.every((passage) => origins(passage).length);
      const surest = (/** @type {Passage} */ { found, words }) =>
        (found?.confidence ?? 0) + words / 1e4;
      const anchor = needsAnchor ? [rest.reduce((a, b) => (surest(b) > surest(a) ? b : a))] : [];
      const quoted = [...anchor, ...named].map(({ source, start, stop }) =>
        quotation(model, [source, start, stop]),
      );
      const title = hasTitle ? topic.title : undefined;
      return topic.found?.listed
        ? listedEntries(model, topic.found, quoted, title)
        : [{ kind: "topic", title, passages: quoted }];
    },
  );
}

/** @param {Model} model */
export const correctionsFile = (model) =>
  `${JSON.stringify({ format: 1, corrections: [...cutCorrections(model), ...topicCorrections(model)] }, null, 2)}\n`;
