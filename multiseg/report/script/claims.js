// What may be said about a passage with no match, or a source without a topic.
import { answerOf } from "./answers.js";
import { partsOf } from "./model.js";
import { likelihood } from "./words.js";

/**
 * A claim's chance as a sentence.
 *
 * @param {number} chance
 * @param {number} threshold
 * @param {string} claim
 */
function explained(chance, threshold, claim) {
  if (chance >= threshold) return `It is ${likelihood(chance)} that ${claim}.`;
  if (100 - chance > threshold) return `The chance that ${claim} is only ${chance}%.`;
  return `Hard to say: the chance that ${claim} is ${chance}%.`;
}

/**
 * @param {Model} model
 * @param {Passage} passage
 */
export function ownClaim({ data }, { found }) {
  const chance = found?.onlyHere;
  const isSure = chance !== undefined && chance >= data.threshold;
  if (!found)
    return { label: "Edited", why: "The model has not judged the passage as it is now.", isSure };
  const why =
    chance === undefined
      ? "Another source may cover this."
      : explained(chance, data.threshold, "no other source covers this");
  return { label: isSure ? "Only here" : "No clear match", why, isSure };
}

/** @type {WeakMap<FoundTopic, Map<number, Absence>>} */
const absencesBySource = new WeakMap();

/**
 * @param {FoundTopic | undefined} found
 * @param {number} source
 */
export function absenceOf(found, source) {
  if (!found) return undefined;
  if (!absencesBySource.has(found)) {
    absencesBySource.set(found, new Map(found.absences?.map((absence) => [absence[0], absence])));
  }
  return absencesBySource.get(found)?.get(source);
}

/**
 * The chance that a source speaks to a listed topic, as the checklist's cell gives it.
 *
 * @param {Model} model
 * @param {Topic} topic
 * @param {number} source
 */
const answerChance = (model, topic, source) =>
  Math.round(100 * answerOf(model, topic, source).probability);

/**
 * The chance that a source lacks a topic, if the model gave one.
 *
 * @param {Model} model
 * @param {Topic} topic
 * @param {number} source
 */
function absenceChance(model, topic, source) {
  if (topic.found?.answers) return 100 - answerChance(model, topic, source);
  const parts = partsOf(model, topic);
  if (!parts.length) return null;
  // A source lacks a merged topic only if it lacks each part, so the doubts add up.
  let chance = 100;
  for (const part of parts) {
    const own = absenceOf(part, source)?.[1] ?? null;
    if (own === null) return null;
    chance -= 100 - own;
  }
  return Math.max(chance, 0);
}

/**
 * @param {Model} model
 * @param {Topic} topic
 * @param {number} source
 */
export function absenceClaim(model, topic, source) {
  const { threshold } = model.data;
  const chance = absenceChance(model, topic, source);
  const isSure = chance !== null && chance >= threshold;
  const why =
    chance === null
      ? "It may still cover this topic."
      : explained(chance, threshold, "this source lacks the topic");
  const [label, lead] = isSure ? ["Not in", "Not in"] : ["No clear match", "No clear match in"];
  return { label, lead, why, isSure, chance };
}

/**
 * How sure a passage's topic is, where that is in doubt or was asked for.
 *
 * @param {Model} model
 * @param {Passage} passage
 */
export function membershipDoubt(model, { topic, found, source }) {
  const { data } = model;
  const chance =
    found && topic.found?.answers ? answerChance(model, topic, source) : found?.confidence;
  if (chance === undefined || (chance >= data.threshold && !topic.found?.listed)) return "";
  return explained(chance, data.threshold, "this passage is on the topic");
}
