// Draws whatever the address names, and again whenever it changes.
import { changesFrame, changesHandout } from "./changes.js";
import { columnsThatFit, lineUp } from "./columns.js";
import { comparisonFrame, comparisonHandout } from "./comparison.js";
import { downloadCopy } from "./copy.js";
import { documentFrame, sections } from "./document.js";
import { all, bdi, button, fill, h, statusLine } from "./dom.js";
import { Draft, dataOf, summaryOf } from "./history.js";
import { indexFrame, indexHandout } from "./pile.js";
import { closeMedia, player } from "./player.js";
import { arrive, currentPosition, restorePosition } from "./position.js";
import { changeVisit, remember } from "./visits.js";
import { here, href, link, param, readRoute } from "./route.js";
import { listenToSentences } from "./sentence.js";

const pageTitle = document.title;
const holders = all(document, ".result");
const summaries = holders.map(summaryOf);
/** @type {Map<string, HTMLElement>} */
const holdersByKey = new Map();
summaries.forEach((summary, index) => {
  if (holdersByKey.has(summary.key)) summary.key += `-${index}`;
  holdersByKey.set(summary.key, holders[index]);
});
/** @type {Map<HTMLElement, Draft>} */
const drafts = new Map();

const searchBox = h("input", {
  type: "search",
  placeholder: "Search",
  "aria-label": "Search",
  dir: "auto",
});
const [banner, tabBar, toolBar] = [
  h("div", "banner"),
  h("nav", { class: "tabs", "aria-label": "Views" }),
  h("div", "tools"),
];
const viewport = h("main", { tabindex: -1 });
const handout = h("div", { id: "handout" });
document.body.prepend(
  h(
    "header",
    "top",
    banner,
    h("div", "bar", tabBar, h("div", { role: "search" }, searchBox), toolBar),
  ),
  viewport,
  player,
  statusLine,
  handout,
);

/**
 * @returns {{
 *   title: string;
 *   holder?: HTMLElement;
 *   draft?: Draft;
 *   frame: () => Frame;
 *   printed: () => Child;
 * }}
 */
function subject() {
  const holder =
    holders.length === 1 && summaries[0].kind !== "link"
      ? holders[0]
      : holdersByKey.get(param("set"));
  const { kind, title } = holder ? summaryOf(holder) : { kind: "link", title: "" };
  if (!holder || kind === "link")
    return {
      title: summaries[0]?.kind === "link" ? pageTitle : "Index",
      frame: () => indexFrame(summaries),
      printed: () => indexHandout(summaries),
    };
  if (kind === "changes")
    return {
      title,
      holder,
      frame: () => changesFrame(dataOf(holder)),
      printed: () => changesHandout(dataOf(holder)),
    };
  const draft = drafts.get(holder) ?? new Draft(holder, redraw);
  drafts.set(holder, draft);
  return draft.isSet
    ? {
        title,
        holder,
        draft,
        frame: () => comparisonFrame(draft),
        printed: () => comparisonHandout(draft.model),
      }
    : {
        title,
        holder,
        draft,
        frame: () => documentFrame(draft),
        printed: () => sections(draft, true),
      };
}

/** @type {ReturnType<typeof subject> | undefined} */
let shown;
let aboutShown = "";

function draw() {
  readRoute();
  const previous = shown;
  shown = subject();
  const { title, holder, draft } = shown;
  if (holder !== previous?.holder) closeMedia();
  const { about, tabs, tools, body } = shown.frame();
  aboutShown = draft?.edits.length ? `${about} Edited by a reader.` : about;
  fill(
    banner,
    holder && holders.length > 1 && h("a", { href: "#", class: "button" }, "Index"),
    h("h1", {}, bdi(title)),
    h("p", "muted", aboutShown),
  );
  fill(
    tabBar,
    tabs.map(([name, params, isCurrent]) =>
      link(params, { "aria-current": isCurrent && "page" }, name),
    ),
  );
  tabBar.hidden = !tabs.length;
  fill(
    toolBar,
    draft?.buttons(),
    tools,
    Boolean(draft?.edits.length) &&
      button("Download corrected page", () => downloadCopy(pageTitle, drafts)),
    button("Print", () => print()),
  );
  fill(viewport, body);
  if (searchBox.value !== param("q")) searchBox.value = param("q");
  const [viewTitle] = param("view") ? all(viewport, ".view-title") : [];
  document.title = viewTitle ? `${viewTitle.textContent} – ${title}` : title;
}

/** Draw again, and leave the reader where they were. */
function redraw() {
  const position = currentPosition();
  draw();
  restorePosition(position, viewport);
}

/** @type {HTMLElement | null} */
let pressed = null;

function navigated() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const position =
    changeVisit(Boolean(pressed)) ??
    (pressed?.dataset.stay && { ...currentPosition(pressed), boxes: [], opened: [] });
  draw();
  if (position) restorePosition(position, viewport);
  else arrive(viewport, pressed?.dataset.step);
  if (pressed?.dataset.stay) all(viewport, ".scroller .target").forEach(lineUp);
  pressed = null;
}

listenToSentences(() => shown?.draft?.model);
history.scrollRestoration = "manual";
addEventListener("hashchange", navigated);
addEventListener("beforeunload", () => remember());

/** @type {Element | null} */
let firstClicked = null;
// After a button has redrawn the page, a double click's second half would press whatever lies there.
addEventListener(
  "click",
  (event) => {
    const control = /** @type {Element} */ (event.target).closest("a, button");
    if (event.detail < 2) firstClicked = control;
    else if (
      control &&
      control !== firstClicked &&
      (control.matches("button") || firstClicked?.matches("button")) &&
      !(control.matches("[data-repeats]") && control.textContent === firstClicked?.textContent)
    ) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  },
  true,
);
addEventListener(
  "click",
  (event) => {
    const control = /** @type {Element} */ (event.target).closest("a, main button");
    if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
    remember(control);
    if (!control.getAttribute("href")?.startsWith("#")) return;
    pressed = /** @type {HTMLElement} */ (control);
    // A link to the present address fires no event, and should still lead to its passage.
    if (control.getAttribute("href") === (location.hash || "#")) {
      event.preventDefault();
      control.closest("dialog")?.close();
      arrive(viewport, undefined);
      pressed = null;
    }
  },
  true,
);

searchBox.addEventListener("input", () => {
  // A search is one step for Back, however many letters it took.
  const isNew = !param("q") || Boolean(shown?.draft && param("view"));
  if (isNew) remember();
  history[isNew ? "pushState" : "replaceState"](
    isNew ? null : history.state,
    "",
    href({ ...(shown?.holder && !shown.draft && here({ change: null })), q: searchBox.value }),
  );
  if (isNew) changeVisit(true);
  draw();
});

addEventListener("keydown", (event) => {
  if (
    document.querySelector("dialog[open]") ||
    /** @type {Element} */ (event.target).matches("input")
  )
    return;
  const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
  if (isUndo) shown?.draft?.[event.shiftKey ? "redo" : "undo"]();
  else if (event.key === "/") searchBox.focus();
  else return;
  event.preventDefault();
});

let nColumns = columnsThatFit();
addEventListener("resize", () => {
  if (nColumns !== columnsThatFit() && !handout.hasChildNodes()) redraw();
  nColumns = columnsThatFit();
});

function makeHandout() {
  if (handout.hasChildNodes()) return;
  fill(handout, h("h1", {}, bdi(shown?.title)), h("p", "muted", aboutShown), shown?.printed());
  for (const list of handout.querySelectorAll("details")) list.open = true;
  for (const anchor of all(handout, "a")) anchor.removeAttribute("href");
}

addEventListener("beforeprint", makeHandout);
addEventListener("afterprint", () => fill(handout));
// A preview of the print styles fires neither of those.
matchMedia("print").addEventListener("change", ({ matches }) =>
  matches ? makeHandout() : fill(handout),
);

draw();
if (history.state?.position) restorePosition(history.state.position, viewport);
else if (location.hash) arrive(viewport, undefined);
remember();
