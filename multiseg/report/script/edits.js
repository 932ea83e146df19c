// Every edit gives some units a topic, or a topic a title. A cut lies wherever the topic changes.
import { passagesOn } from "./model.js";
import { counted } from "./words.js";

/**
 * @param {Passage[]} passages
 * @param {number} topic
 * @returns {Edit["paint"]}
 */
const painting = (passages, topic) =>
  passages.map(({ source, start, stop }) => [source, start, stop, topic]);

/**
 * @param {Topic} topic
 * @param {string} title
 * @returns {Edit}
 */
export const renamed = (topic, title) => ({
  says: `Renamed “${topic.title}” to “${title}”`,
  title: [topic.id, title],
});

/**
 * @param {Topic} topic
 * @param {Topic} into
 * @returns {Edit}
 */
export function mergedInto(topic, into) {
  const says = `Merged “${topic.title}” into “${into.title}”`;
  const all = (/** @type {Topic} */ one) => passagesOn(one, [...one.passages.keys()]);
  // A listed topic stays on the checklist, even when it is empty.
  if (topic.found?.listed) return { says, paint: painting(all(topic), into.id) };
  // One of the model's topics lives on under the new one's title, so that new sources can join it.
  const [lost, kept] = topic.found && !into.found ? [into, topic] : [topic, into];
  return {
    says,
    paint: painting(all(lost), kept.id),
    merge: [lost.id, kept.id],
    title: kept === into ? undefined : [kept.id, into.title],
  };
}

/**
 * @param {Model} model
 * @param {Passage[]} passages
 * @param {Topic | string} to A topic, or a new one's title.
 * @returns {Edit}
 */
export function moved(model, passages, to) {
  const [id, title] = typeof to === "string" ? [model.nextTopic, to] : [to.id, to.title];
  return {
    says: `Moved ${counted(passages.length, "passage")} to “${title}”`,
    paint: painting(passages, id),
    title: typeof to === "string" ? [id, title] : undefined,
  };
}

/**
 * What follows the cut is a new topic.
 *
 * @param {Model} model
 * @param {Passage} passage
 * @param {number} unit
 * @returns {Edit}
 */
export const cutAt = (model, { source, stop }, unit) => ({
  says: "Added a cut",
  paint: [[source, unit, stop, model.nextTopic]],
});

/**
 * @param {Passage} before
 * @param {Passage} passage
 * @returns {Edit}
 */
export const joined = (before, passage) => ({
  says: "Removed a cut",
  paint: painting([passage], before.topic.id),
});

/**
 * @param {Passage} before
 * @param {Passage} passage
 * @param {number} unit Its new start.
 * @returns {Edit}
 */
export const startedAt = (before, { source, start, topic }, unit) => ({
  says: "Moved a cut",
  paint: [unit < start ? [source, unit, start, topic.id] : [source, start, unit, before.topic.id]],
});
