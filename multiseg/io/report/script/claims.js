// What may be said about a passage with no match, or a source without a topic.
import { survivor } from "./model.js";
import { likelihood } from "./words.js";

/**
 * @param {Model} model
 * @param {Passage} passage
 * @returns {{ label: string; why: string; isSure: boolean }}
 */
export function ownClaim(model, { found }) {
  if (!found)
    return { label: "Edited", why: "No other source has a passage on its topic.", isSure: false };
  const chance = found.onlyHere;
  if (chance === undefined)
    return { label: "No clear match", why: "Another source may cover it.", isSure: false };
  const isSure = chance >= model.data.threshold;
  return isSure
    ? {
        label: "Only here",
        why: `That no other source covers this is ${likelihood(chance)}.`,
        isSure,
      }
    : {
        label: "No clear match",
        why: `Another source may cover this. That none does is ${likelihood(chance)}.`,
        isSure,
      };
}

/** @type {WeakMap<FoundTopic, Map<number, Absence>>} */
const absencesBySource = new WeakMap();

/**
 * @param {FoundTopic | undefined} found
 * @param {number} source
 */
export function absenceOf(found, source) {
  if (!found) return undefined;
  if (!absencesBySource.has(found))
    absencesBySource.set(found, new Map(found.absences?.map((a) => [a[0], a])));
  return absencesBySource.get(found)?.get(source);
}

/**
 * @param {Model} model
 * @param {Topic} topic
 * @param {number} source
 */
export function absenceClaim(model, topic, source) {
  // A source lacks a merged topic only if it lacks each part.
  const parts = [...model.merged.keys()].filter((id) => survivor(model, id) === topic.id);
  const chances = [
    topic.found,
    ...parts.map((id) => model.data.topics.find((found) => found.id === id)),
  ].map((found) => absenceOf(found, source)?.[1] ?? -1);
  const least = Math.min(...chances);
  const chance =
    least < 0
      ? null
      : Math.max(
          0,
          chances.reduce((left, one) => left - (100 - one), 100),
        );
  const isSure = chance !== null && chance >= model.data.threshold;
  const why =
    chance === null
      ? "It may still cover this topic."
      : isSure
        ? `That it lacks this topic is ${likelihood(chance)}.`
        : `It may still cover this topic. That it does not is ${likelihood(chance)}.`;
  return {
    label: isSure ? "Not in" : "No clear match",
    lead: isSure ? "Not in" : "No clear match in",
    why,
    isSure,
    chance,
  };
}

/**
 * How sure a passage's topic is, where that is in doubt or was asked for.
 *
 * @param {Model} model
 * @param {Passage} passage
 */
export function membershipDoubt(model, { topic, found }) {
  const chance = found?.confidence;
  if (chance === undefined || (chance >= model.data.threshold && !topic.found?.listed)) return "";
  return `That it belongs to this topic is ${likelihood(chance)}.`;
}
