// One passage, sentence by sentence, with the means to cut it and to move its start.
import { tinted } from "./colours.js";
import { askToMove, askToRename } from "./dialogs.js";
import { all, bdi, button, h, heading } from "./dom.js";
import { cutAt, joined, startedAt } from "./edits.js";
import { citation, inSource, topicLabel } from "./passage.js";
import { address, href, link } from "./route.js";
import { marked } from "./search.js";
import { clock, oneLine } from "./words.js";
/** @import {Draft} from "./history.js" */

/**
 * @param {Draft} draft
 * @param {Passage} passage
 */
export function editor(draft, passage) {
  const { model } = draft;
  const source = model.sources[passage.source];
  const neighbours = model.passages[passage.source];
  const [before, after] = [-1, 1].map((step) => neighbours[neighbours.indexOf(passage) + step]);
  const noun = draft.isSet ? "passage" : source.times ? "chapter" : "section";
  /**
   * Make an edit, and stay with the passage that then starts at a unit.
   *
   * @param {Edit} edit
   * @param {number} start
   */
  function make(edit, start) {
    history.replaceState(
      history.state,
      "",
      href({ view: "edit", at: address({ source: passage.source, start }) }),
    );
    draft.make(edit);
    scrollTo(0, 0);
    all(document, ".view-title")[0].focus();
  }
  /** @param {Passage} shown */
  const rows = (shown) =>
    source.units.slice(shown.start, shown.stop).map((text, index) => {
      const unit = shown.start + index;
      const score = source.scores?.[unit - 1];
      const label = { "aria-describedby": `unit-${unit}`, class: "quiet" };
      return h(
        "li",
        "unit",
        h("span", "muted", source.times ? clock(source.times[unit][0]) : unit + 1),
        score === undefined
          ? h("span")
          : h("span", { class: "score", style: `--share:${score / 100}` }, `${score}%`),
        h("p", { dir: "auto", id: `unit-${unit}` }, marked(oneLine(text))),
        h(
          "span",
          "tools",
          index > 0 && [
            before &&
              button("Start here", () => make(startedAt(before, passage, unit), unit), label),
            shown === passage &&
              button("Cut here", () => make(cutAt(model, passage, unit), unit), label),
          ],
        ),
      );
    });
  const titleOf = (/** @type {Topic} */ topic) =>
    topic.shared ? topicLabel(topic) : bdi(topic.title);
  return [
    h("div", tinted(passage.topic), heading(`Edit the ${noun}: `, titleOf(passage.topic))),
    h(
      "p",
      "muted",
      bdi(citation(model, passage)),
      ". A cut goes before its line. ",
      source.scores && "A bar shows the model’s support for a cut there.",
    ),
    h(
      "div",
      "tools",
      link(inSource(passage), "button main", "Done"),
      button("Rename", () => askToRename(draft, passage.topic)),
      draft.isSet && button("Move to another topic", () => askToMove(draft, passage)),
      before &&
        button(`Join to the ${noun} before`, () => make(joined(before, passage), before.start)),
      before && link({ view: "edit", at: address(before) }, "button", `Previous ${noun}`),
      after && link({ view: "edit", at: address(after) }, "button", `Next ${noun}`),
    ),
    before &&
      h(
        "details",
        tinted(before.topic, "passage editor"),
        h("summary", {}, h("span", {}, "Start earlier, inside ", titleOf(before.topic))),
        h("ol", {}, rows(before)),
      ),
    h("ol", tinted(passage.topic, "passage editor"), rows(passage)),
  ];
}
