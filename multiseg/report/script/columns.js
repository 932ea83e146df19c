// The sources side by side. Each scrolls by itself, and bands join the passages on one topic.
import { all, bdi, h, isNarrow, shape } from "./dom.js";
import { askedPassage, chosenSources, wordsIn } from "./model.js";
import { card, swatch } from "./passage.js";
import { here, link, paged } from "./route.js";
import { counted } from "./words.js";

export const columnsThatFit = () => (isNarrow() ? 1 : Math.min(8, Math.floor(innerWidth / 205)));

/**
 * Where a passage shows in its column, squeezed to an edge if it is scrolled away.
 *
 * @param {HTMLElement} passage
 * @param {number} top
 */
function visibleSpan(passage, top) {
  const box = passage.getBoundingClientRect();
  const view = /** @type {HTMLElement} */ (passage.parentElement).getBoundingClientRect();
  return [box.top, box.bottom].map((y) => Math.min(Math.max(y, view.top), view.bottom) - top);
}

/**
 * @param {HTMLElement} board
 * @param {Element} bands
 */
function drawBands(board, bands) {
  const origin = board.getBoundingClientRect();
  const columns = all(board, ".source");
  bands.replaceChildren(
    ...columns.slice(1).flatMap((next, index) => {
      const left = columns[index].getBoundingClientRect().right - origin.left;
      const right = next.getBoundingClientRect().left - origin.left;
      const middle = (left + right) / 2;
      return all(columns[index], ".passage:not(.own)").flatMap((passage) =>
        all(next, `.passage[data-topic="${passage.dataset.topic}"]`).flatMap((partner) => {
          const [[a, b], [c, d]] = [
            visibleSpan(passage, origin.top),
            visibleSpan(partner, origin.top),
          ];
          return a === b && c === d
            ? []
            : shape("path", {
                d: `M${left} ${a}C${middle} ${a} ${middle} ${c} ${right} ${c}V${d}C${middle} ${d} ${middle} ${b} ${left} ${b}Z`,
                class: a === b || c === d ? "tinted distant" : "tinted",
                style: passage.style.cssText,
              });
        }),
      );
    }),
  );
}

/**
 * Bring the passages on the target's topic level with it.
 *
 * @param {HTMLElement} target
 */
export function lineUp(target) {
  for (const column of all(document, ".scroller")) {
    const [first] = column.contains(target)
      ? [target]
      : all(column, `.passage[data-topic="${target.dataset.topic}"]`);
    if (!first) continue;
    // Room at the end, so that a last passage can reach the top as well.
    column.classList.add("lined-up");
    column.scrollTop = first.offsetTop;
  }
}

/**
 * The chosen sources, and the one that a link leads to even if it was not chosen.
 *
 * @param {Model} model
 */
export function sourcesToRead(model) {
  const target = askedPassage(model);
  return [...new Set([...chosenSources(model), ...(target ? [target.source] : [])])];
}

/** @param {Model} model */
export function sideBySide(model) {
  const target = askedPassage(model);
  const chosen = sourcesToRead(model);
  const [sources, pager] = paged(
    chosen,
    columnsThatFit(),
    "columns",
    target ? chosen.indexOf(target.source) : 0,
  );
  const columns = sources.map((source) => {
    const { name } = model.sources[source];
    const passages = model.passages[source];
    const pin = here({ view: "read", pin: source + 1, columns: null });
    return h(
      "section",
      "source",
      h(
        "header",
        {},
        h("h2", {}, bdi(name)),
        h("span", "muted", counted(wordsIn(passages), "word")),
        model.sources.length > 1 &&
          link(pin, { class: "button quiet", "aria-label": `Pin ${name}` }, "Pin"),
      ),
      h(
        "div",
        { class: "strip", "aria-hidden": "true" },
        passages.map((passage) => swatch(passage, passage.words)),
      ),
      h(
        "div",
        { class: "scroller", tabindex: 0, role: "group", "aria-label": `Text of ${name}` },
        passages.length
          ? passages.map((passage) => card(model, passage, { isTarget: passage === target }))
          : h("p", "muted", "This source has no text."),
      ),
    );
  });
  const bands = shape("svg", { class: "bands", "aria-hidden": "true" });
  const board = h(
    "div",
    {
      class: innerWidth / sources.length < 280 ? "columns crowded" : "columns",
      style: `--count:${sources.length}`,
    },
    bands,
    columns,
  );
  let frame = 0;
  function redraw() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => drawBands(board, bands));
  }
  for (const name of ["scroll", "toggle"]) board.addEventListener(name, redraw, true);
  new ResizeObserver(redraw).observe(board);
  return [pager, board];
}
