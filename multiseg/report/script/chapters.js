// A recording's chapters, as the command line writes them.
import { clock, counted, padded } from "./words.js";

/**
 * They cover the recording from 0.
 *
 * @param {Model} model
 */
export function chaptersOf(model) {
  const times = model.sources[0].times ?? [];
  const starts = model.passages[0].map(({ start }) => (start ? times[start][0] : 0));
  const end = times.reduce((last, [, stop]) => Math.max(last, stop), 1);
  return model.passages[0].map(({ topic }, index) => ({
    start: starts[index],
    stop: starts[index + 1] ?? end,
    title: topic.title,
  }));
}

/**
 * A description may not hold angle brackets.
 *
 * @param {Model} model
 */
export const youtubeList = (model) =>
  chaptersOf(model)
    .map(({ start, title }) => `${clock(start)} ${title}\n`)
    .join("")
    .replaceAll("<", "‹")
    .replaceAll(">", "›");

/**
 * Why YouTube would not show these chapters, if it would not.
 *
 * @param {Model} model
 */
export function youtubeObjection(model) {
  const { leastChapters = 0, leastSeconds = 0 } = model.data.youtube ?? {};
  const chapters = chaptersOf(model);
  const short = chapters.findIndex(({ start, stop }) => stop - start < 1000 * leastSeconds);
  if (short >= 0)
    return `YouTube shows no chapters if one is under ${leastSeconds} seconds, as chapter ${short + 1} is.`;
  return (
    chapters.length < leastChapters &&
    `YouTube needs at least ${leastChapters} chapters, and this has ${counted(chapters.length, "chapter")}.`
  );
}

/** @param {Model} model */
export function webVtt(model) {
  const time = (/** @type {number} */ ms) =>
    `${padded(ms / 3_600_000)}:${padded((ms / 60_000) % 60)}:${padded((ms / 1000) % 60)}.${padded(ms % 1000, 3)}`;
  const escaped = (/** @type {string} */ title) =>
    title.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const cues = chaptersOf(model).map(
    ({ start, stop, title }, index) =>
      `\n${index + 1}\n${time(start)} --> ${time(stop)}\n${escaped(title)}\n`,
  );
  return `WEBVTT\n${cues.join("")}`;
}
