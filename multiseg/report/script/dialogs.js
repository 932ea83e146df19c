// The dialogs that edit topics.
import { ask, bdi, field, h } from "./dom.js";
import { mergedInto, moved, renamed } from "./edits.js";
import { passagesOn, textOf } from "./model.js";
import { citation, topicView } from "./passage.js";
import { go } from "./route.js";
import { excerpt, oneLine } from "./words.js";
/** @import {Draft} from "./history.js" */

/** @param {string} value */
const titleBox = (value) => h("input", { value, maxlength: 200, dir: "auto" });

/**
 * A corrections file may call a topic by its title, so two topics of a set cannot have the same.
 *
 * @param {Draft} draft
 * @param {HTMLInputElement} box
 * @param {Topic | null} owner
 * @param {(title: string) => void} use
 */
function withTitle(draft, box, owner, use) {
  const title = oneLine(box.value);
  const caseless = (/** @type {string} */ text) => text.toUpperCase().toLowerCase();
  const isTaken = (/** @type {Topic} */ other) =>
    other !== owner && (other.shared || other.renamed) && caseless(other.title) === caseless(title);
  if (!title) return "Type a title.";
  if (draft.isSet && [...draft.model.topics.values()].some(isTaken))
    return "Another topic has this title.";
  return () => use(title);
}

/**
 * A list of all the other topics: the shared ones, then each source's own.
 *
 * @param {Model} model
 * @param {Topic} except
 * @param {Child} more
 */
function topicList(model, except, more = null) {
  const others = [...model.topics.values()].filter((topic) => topic !== except);
  const option = (/** @type {Topic} */ topic) =>
    h("option", { value: topic.id }, topic.shared && `${topic.number}. `, topic.title);
  const groups = model.sources.map(({ name }, source) => {
    const own = others.filter((topic) => !topic.shared && topic.passages.has(source));
    return own.length > 0 && h("optgroup", { label: `With no match, in ${name}` }, own.map(option));
  });
  return h("select", {}, others.filter((topic) => topic.shared).map(option), more, groups);
}

/**
 * @param {Draft} draft
 * @param {Topic} topic
 */
export function askToRename(draft, topic) {
  const box = titleBox(topic.title);
  ask(draft.isSet ? "Rename the topic" : "Change the title", field("Title", box), "Save", () =>
    withTitle(
      draft,
      box,
      topic,
      (title) => title === topic.title || draft.make(renamed(topic, title)),
    ),
  );
  box.select();
}

/**
 * @param {Draft} draft
 * @param {Topic} topic
 */
export function askToMerge(draft, topic) {
  const list = topicList(draft.model, topic);
  ask(`Merge “${topic.title}”`, field("Into the topic", list), "Merge", () => () => {
    const into = draft.model.topics.get(Number(list.value));
    if (!into) return;
    draft.make(mergedInto(topic, into));
    go(topicView(draft.model.topics.get(into.id) ?? topic));
  });
}

/**
 * @param {Draft} draft
 * @param {Topic} topic
 */
export function askToSplit(draft, topic) {
  const { model } = draft;
  const passages = passagesOn(topic, [...topic.passages.keys()]);
  const ticks = passages.map(() => h("input", { type: "checkbox" }));
  const box = titleBox("");
  const list = h(
    "fieldset",
    {},
    h("legend", {}, "Passages for the new topic"),
    passages.map((passage, index) =>
      h(
        "label",
        "choice",
        ticks[index],
        h(
          "span",
          {},
          h("b", {}, bdi(citation(model, passage))),
          " ",
          bdi(excerpt(textOf(model.sources[passage.source], passage.start, passage.stop), 120)),
        ),
      ),
    ),
  );
  ask(`Split “${topic.title}”`, [field("Title of the new topic", box), list], "Split", () => {
    const chosen = passages.filter((_, index) => ticks[index].checked);
    if (!chosen.length || chosen.length === passages.length)
      return "Tick some of the passages, and leave some.";
    return withTitle(draft, box, null, (title) =>
      draft.make({
        ...moved(model, chosen, title),
        says: `Split “${title}” from “${topic.title}”`,
      }),
    );
  });
}

/**
 * @param {Draft} draft
 * @param {Passage} passage
 */
export function askToMove(draft, passage) {
  const { model } = draft;
  const list = topicList(model, passage.topic, h("option", { value: "new" }, "A new topic"));
  const box = titleBox("");
  const naming = field("Title of the new topic", box);
  const update = () => {
    naming.hidden = list.value !== "new";
  };
  list.addEventListener("change", update);
  update();
  const move = (/** @type {Topic | string} */ to) => draft.make(moved(model, [passage], to));
  ask("Move the passage", [field("To the topic", list), naming], "Move", () => {
    const topic = model.topics.get(Number(list.value));
    return topic ? () => move(topic) : withTitle(draft, box, null, move);
  });
}
