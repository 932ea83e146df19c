// One text in sections, or one recording in chapters.
import { chaptersOf, webVtt, youtubeList, youtubeObjection } from "./chapters.js";
import { tinted } from "./colours.js";
import { askToRename } from "./dialogs.js";
import { bdi, button, h, shape } from "./dom.js";
import { editor } from "./editor.js";
import { copyText, download, stemOf } from "./files.js";
import { askedPassage, wordsIn } from "./model.js";
import { inSource, passageTools, swatch } from "./passage.js";
import { placeOfPassage } from "./places.js";
import { openMediaButton, playFrom } from "./player.js";
import { prose } from "./prose.js";
import { passagesWithHits, searchResults, searchSummary } from "./results.js";
import { address, link, paged, param } from "./route.js";
import { countHits, hitBadge, query } from "./search.js";
import { clock, counted } from "./words.js";
/** @import {Draft} from "./history.js" */

const MOST_BARS = 400;

/**
 * The sections to scale, under the highest support for a cut in each stretch.
 *
 * @param {Model} model
 */
function chart(model) {
  const { scores = [], units } = model.sources[0];
  const width = Math.ceil(scores.length / MOST_BARS);
  let path = "";
  for (let first = 0; first < scores.length; first += width) {
    const stretch = scores.slice(first, first + width);
    const peak = Math.max(...stretch);
    path += `M${first + stretch.indexOf(peak) + 1} 100v-${peak}`;
  }
  const bars = shape("svg", { viewBox: `0 0 ${units.length} 100`, preserveAspectRatio: "none" });
  bars.append(shape("path", { d: path }));
  return h(
    "figure",
    {},
    h(
      "div",
      { class: "chart", "aria-hidden": "true" },
      model.passages[0].map((passage) => swatch(passage, passage.stop - passage.start)),
      bars,
    ),
    scores.length > 0 &&
      h("figcaption", "muted", "Each bar is the model’s support for a cut at that point."),
  );
}

/**
 * @param {Draft} draft
 * @param {boolean} isWhole Otherwise a very long text comes in pages.
 */
export function sections(draft, isWhole) {
  const { model } = draft;
  const [source] = model.sources;
  const target = askedPassage(model);
  const chapters = source.times && chaptersOf(model);
  const [passages, pager, first] = paged(
    model.passages[0],
    isWhole ? Infinity : 200,
    "sections",
    target ? model.passages[0].indexOf(target) : 0,
  );
  const entries = passages.map((passage, index) => {
    const chapter = chapters?.[first + index];
    const place = chapter
      ? `${clock(chapter.start)}–${clock(chapter.stop)}`
      : placeOfPassage(model, passage);
    /**
     * @param {Child} label
     * @param {string} name
     */
    const opener = (label, name = "") =>
      link(
        inSource(passage),
        { class: name, onclick: chapter && (() => playFrom(chapter.start)) },
        label,
      );
    const title = () => [h("span", "badge", first + index + 1), " ", bdi(passage.topic.title)];
    return [
      h(
        "li",
        tinted(passage.topic),
        opener([
          h("span", "badge", first + index + 1),
          " ",
          h(
            "span",
            {},
            bdi(passage.topic.title),
            " ",
            hitBadge(countHits(model, [passage])),
            place !== passage.topic.title && h("span", "muted", bdi(place)),
          ),
        ]),
      ),
      h(
        "section",
        {
          ...tinted(passage.topic, passage === target ? "passage target" : "passage"),
          tabindex: -1,
        },
        h(
          "header",
          {},
          h("h2", {}, opener(title())),
          h(
            "div",
            "meta",
            opener(bdi(place), "place"),
            button("Rename", () => askToRename(draft, passage.topic), {
              class: "quiet",
              "data-key": `rename ${address(passage)}`,
            }),
            passageTools(model, passage),
          ),
        ),
        prose(source, passage.start, passage.stop),
      ),
    ];
  });
  return h(
    "div",
    "document",
    h(
      "nav",
      { "aria-label": "Contents" },
      pager,
      h(
        "ol",
        {},
        entries.map(([entry]) => entry),
      ),
    ),
    h(
      "div",
      {},
      entries.map(([, section]) => section),
    ),
  );
}

/**
 * @param {Draft} draft
 * @returns {Frame}
 */
export function documentFrame(draft) {
  const { model } = draft;
  const [passages] = model.passages;
  const isRecording = Boolean(model.sources[0].times) && passages.length > 0;
  const edited = param("view") === "edit" && askedPassage(model);
  const objection = isRecording && youtubeObjection(model);
  return {
    about: `${counted(passages.length, isRecording ? "chapter" : "section")}, ${counted(wordsIn(passages), "word")}.`,
    tabs: [],
    tools: isRecording && [
      openMediaButton(),
      button("Copy YouTube list", () =>
        copyText(
          youtubeList(model),
          `the chapters${objection ? `. ${objection.slice(0, -1)}` : ""}`,
        ),
      ),
      button("Download WebVTT", () =>
        download(`${stemOf(draft.summary.title)}-chapters.vtt`, "text/vtt", webVtt(model)),
      ),
    ],
    body: [
      objection && h("p", "found", objection),
      !passages.length
        ? h("p", "found", "This document has no text.")
        : edited
          ? editor(draft, edited)
          : [
              query() && [searchSummary(model, passagesWithHits(model)), searchResults(model)],
              chart(model),
              sections(draft, false),
            ],
    ],
  };
}
