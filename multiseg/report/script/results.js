// What a search found, in words and as a list.
import { tinted } from "./colours.js";
import { bdi, h, heading } from "./dom.js";
import { chosenSources, textOf } from "./model.js";
import { citation, inSource, topicLabel } from "./passage.js";
import { link, paged } from "./route.js";
import { countHits, query, snippet } from "./search.js";
import { counted, printable } from "./words.js";

/**
 * @param {Model} model
 * @param {Passage[]} passages Those with hits.
 */
export function searchSummary(model, passages) {
  const nSources = new Set(passages.map((passage) => passage.source)).size;
  const where = model.sources.length > 1 ? ` in ${counted(nSources, "source")}` : "";
  return h(
    "p",
    { class: "found", role: "status" },
    passages.length
      ? `${counted(countHits(model, passages), "hit")}${where} for “`
      : "No hits for “",
    bdi(query()),
    "”.",
  );
}

/** @param {Model} model */
export const passagesWithHits = (model) =>
  chosenSources(model)
    .flatMap((source) => model.passages[source])
    .filter((passage) => countHits(model, [passage]));

/** @param {Model} model */
export function searchResults(model) {
  const [passages, pager] = paged(passagesWithHits(model), 20, "passages");
  return (
    passages.length > 0 && [
      heading("Passages with hits"),
      pager,
      h(
        "ul",
        "results",
        passages.map((passage) =>
          h(
            "li",
            tinted(passage.topic),
            link(inSource(passage), {}, bdi(citation(model, passage))),
            " ",
            h(
              "span",
              "muted",
              passage.topic.shared ? topicLabel(passage.topic) : bdi(passage.topic.title),
            ),
            h(
              "p",
              { dir: "auto" },
              snippet(
                printable(textOf(model.sources[passage.source], passage.start, passage.stop)),
              ),
            ),
          ),
        ),
      ),
    ]
  );
}
