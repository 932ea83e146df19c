// One source pinned: its passages in order, each with what the others say on its topic.
import { columnsThatFit, sourcesToRead } from "./columns.js";
import { bdi, h, heading } from "./dom.js";
import { table } from "./grid.js";
import { askedPassage, ownPassages, passagesOn, sharedTopics } from "./model.js";
import { absenceNote, card } from "./passage.js";
import { here, link, paged } from "./route.js";

/**
 * @param {Model} model
 * @param {number} pinned
 */
export function againstPinned(model, pinned) {
  const target = askedPassage(model);
  const rest = sourcesToRead(model).filter((source) => source !== pinned);
  const [others, pager] = paged(
    rest,
    Math.max(1, columnsThatFit() - 1),
    "columns",
    target ? rest.indexOf(target.source) : 0,
  );
  /**
   * @param {Passage[]} passages
   * @param {"topic" | "source"} by
   */
  const cards = (passages, by) =>
    passages.map((passage) => card(model, passage, { by, isTarget: passage === target }));
  /**
   * @param {Child} first
   * @param {(source: number) => Child} cell
   */
  const row = (first, cell) =>
    h(
      "tr",
      {},
      h("td", {}, first),
      others.map((source) => h("td", {}, cell(source))),
    );
  /**
   * @param {Topic} topic
   * @returns {(source: number) => Child}
   */
  const onTopic = (topic) => (source) =>
    topic.passages.has(source)
      ? cards(passagesOn(topic, [source]), "source")
      : absenceNote(model, topic, source);

  const own = model.passages[pinned].map((passage) => {
    const { topic } = passage;
    const returns = topic.passages.get(pinned)?.[0] !== passage;
    const again = () => h("p", "muted", "See this topic’s first row.");
    return row(
      cards([passage], "topic"),
      !topic.shared ? () => null : returns ? again : onTopic(topic),
    );
  });
  const lacking = sharedTopics(model)
    .filter((topic) => !topic.passages.has(pinned) && passagesOn(topic, others).length)
    .map((topic) =>
      row([h("h3", {}, bdi(topic.title)), absenceNote(model, topic, pinned)], onTopic(topic)),
    );
  const unmatched =
    others.some((source) => ownPassages(model, source).length) &&
    row(h("h3", {}, "Passages that the others share with no source"), (source) =>
      cards(ownPassages(model, source), "topic"),
    );
  const { name } = model.sources[pinned];
  return [
    h(
      "div",
      "tools",
      heading("Read against ", bdi(name)),
      link(here({ pin: null, columns: null }), "button", "Unpin"),
      pager,
    ),
    table(
      "against",
      `Sources against ${name}`,
      [pinned, ...others].map((source) => bdi(model.sources[source].name)),
      [own, lacking, unmatched],
    ),
  ];
}
