// The dialog that chooses, orders and pins sources.
import { ask, bdi, button, field, h } from "./dom.js";
import { askedPassage, chosenSources, pinnedSource } from "./model.js";
import { go, here, param } from "./route.js";

/** @param {Model} model */
export function askForSources(model) {
  const chosen = new Set(chosenSources(model));
  const ticks = model.sources.map((_, source) =>
    h("input", { type: "checkbox", checked: chosen.has(source) }),
  );
  const list = h(
    "ol",
    "chooser",
    [...new Set([...chosen, ...model.sources.keys()])].map((source) => {
      const { name } = model.sources[source];
      // The neighbour moves, so that the pressed button keeps the focus.
      const up = () => row.previousElementSibling && row.after(row.previousElementSibling);
      const down = () => row.nextElementSibling && row.before(row.nextElementSibling);
      /** @type {HTMLLIElement} */
      const row = h(
        "li",
        { value: source },
        h("label", "choice", ticks[source], bdi(name)),
        button("↑", up, { "aria-label": `Move ${name} up` }),
        button("↓", down, { "aria-label": `Move ${name} down` }),
      );
      return row;
    }),
  );
  const pin = h(
    "select",
    {},
    h("option", { value: 0 }, "None"),
    model.sources.map(({ name }, source) =>
      h("option", { value: source + 1, selected: source === pinnedSource(model) }, name),
    ),
  );
  const tickAll = (/** @type {boolean} */ checked) => () =>
    ticks.forEach((tick) => {
      tick.checked = checked;
    });
  const fields = [
    h("div", "tools", button("All", tickAll(true)), button("None", tickAll(false))),
    list,
    field("Pin one, to read the others against", pin),
  ];
  ask("Choose and order the sources", fields, "Show", () => {
    const order = [...list.querySelectorAll("li")]
      .map((row) => row.value)
      .filter((source) => ticks[source].checked);
    if (!order.length) return "Tick at least one source.";
    const isDefault =
      order.length === ticks.length && order.every((source, index) => source === index);
    const show = isDefault ? null : order.map((source) => source + 1).join("-");
    const isNewPin = pin.selectedIndex > 0 && pin.selectedIndex - 1 !== pinnedSource(model);
    // A source that is hidden loses its pin, and the passage in it that was being read.
    const isPinned = isNewPin || order.includes(pin.selectedIndex - 1);
    const at = order.includes(askedPassage(model)?.source ?? -1) || param("view") !== "read";
    const choice = { show, pin: isPinned ? pin.selectedIndex : null };
    return () =>
      go(
        isNewPin
          ? { ...choice, view: "read" }
          : here({
              ...choice,
              at: at ? param("at") : null,
              sources: null,
              columns: null,
              passages: null,
            }),
      );
  });
}
