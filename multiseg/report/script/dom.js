// Users' text only ever becomes a text node or an attribute's value. Nothing is parsed as HTML.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} attributes A string is the class.
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  const named = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(named)) {
    if (typeof value === "function") made.addEventListener(name.slice(2), value);
    else if (value === true) made.setAttribute(name, "");
    else if (value || value === 0) made.setAttribute(name, String(value));
  }
  add(made, children);
  return made;
}

/**
 * @param {Element} parent
 * @param {Child} child
 */
function add(parent, child) {
  if (Array.isArray(child)) for (const one of child) add(parent, one);
  else if (child instanceof Node) parent.append(child);
  else if (child || child === 0) parent.append(String(child));
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren();
  add(parent, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
export function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export const all = (parent, selector) =>
  /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/**
 * A name or title, which cannot change the direction of the words around it.
 *
 * @param {Child} text
 */
export const bdi = (text) => h("bdi", {}, text);

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {Attributes} attributes
 */
export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

/**
 * A view's heading, which takes the focus when the view opens.
 *
 * @param {Child[]} children
 */
export const heading = (...children) => h("h2", { class: "view-title", tabindex: -1 }, children);

export const isNarrow = () => innerWidth < 700;

export const statusLine = h("p", { id: "status", role: "status" });
let statusTimer = 0;

/**
 * Say what just happened, to the eye and to a screen reader.
 *
 * @param {string} message
 */
export function announce(message) {
  statusLine.textContent = message;
  clearTimeout(statusTimer);
  statusTimer = setTimeout(() => statusLine.replaceChildren(), 3000 + 60 * message.length);
}

/**
 * Ask something in a dialog. It stays open if `accept` returns a complaint.
 *
 * @param {string} title
 * @param {Child} fields
 * @param {string} verb
 * @param {() => string | (() => void)} accept Gives the complaint, or what to do once it has
 *   closed.
 */
export function ask(title, fields, verb, accept) {
  const complaint = h("p", { class: "complaint", role: "alert" });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const outcome = accept();
    if (typeof outcome === "string") return fill(complaint, outcome);
    dialog.close();
    outcome();
  }
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h(
      "form",
      { onsubmit, autocomplete: "off" },
      h("h2", {}, title),
      fields,
      complaint,
      h(
        "div",
        "tools",
        h("button", "main", verb),
        button("Cancel", () => dialog.close()),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const field = (label, control) => h("label", "field", h("span", {}, label), control);
