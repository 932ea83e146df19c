"use strict";
// The page reads without this script, which adds the controls and the bands between passages.
// Users' text is only ever cloned or set as text, never parsed as HTML.

const all = (parent, selector) => [...parent.querySelectorAll(selector)];
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const onTopic = (parent, topic) => all(parent, `.segment[data-topic="${topic}"]`);
const nameOf = (source) => source.querySelector("h2").textContent;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Where a segment shows in its column, squeezed to an edge where it is scrolled out of view. */
function visibleSpan(segment, origin) {
  const box = segment.getBoundingClientRect();
  const view = segment.parentElement.getBoundingClientRect();
  const clamp = (y) => Math.min(Math.max(y, view.top), view.bottom) - origin.top;
  return { top: clamp(box.top), bottom: clamp(box.bottom) };
}

function band(segment, left, right, from, to) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  const middle = (left + right) / 2;
  path.setAttribute("d",
    `M${left} ${from.top}C${middle} ${from.top} ${middle} ${to.top} ${right} ${to.top}` +
    `V${to.bottom}C${middle} ${to.bottom} ${middle} ${from.bottom} ${left} ${from.bottom}Z`);
  path.classList.add("tinted");
  path.classList.toggle("distant", from.top === from.bottom || to.top === to.bottom);
  path.style.setProperty("--hue", segment.style.getPropertyValue("--hue"));
  return path;
}

/** Join the passages on one topic in each pair of neighbouring columns that is on screen. */
function drawLinks(article) {
  const svg = article.querySelector(".links");
  const origin = svg.getBoundingClientRect();
  const columns = article.matches(".only-own") ? [] : all(article, ".source:not([hidden])");
  const bands = [];
  columns.slice(1).forEach((next, index) => {
    const left = columns[index].getBoundingClientRect().right;
    const right = next.getBoundingClientRect().left;
    if (right <= 0 || left > innerWidth) return;
    for (const segment of all(columns[index], ".segment:not(.own)")) {
      for (const partner of onTopic(next, segment.dataset.topic)) {
        const [from, to] = [visibleSpan(segment, origin), visibleSpan(partner, origin)];
        if (from.top < from.bottom || to.top < to.bottom) {
          bands.push(band(segment, left - origin.left, right - origin.left, from, to));
        }
      }
    }
  });
  svg.replaceChildren(...bands);
}

function passageCard(source, segment) {
  const place = segment.querySelector("footer .muted").cloneNode(true);
  const link = element("a", { href: `#${segment.id}` }, "Show in its source");
  return element("section", { className: "segment" },
    element("h3", {}, element("bdi", {}, nameOf(source))),
    segment.querySelector(".text").cloneNode(true),
    element("footer", {}, place, link));
}

/** Put every source's passage on a topic together, under its keywords. */
function gather(article, topic, sources) {
  const panel = article.querySelector(".gathered");
  const row = article.querySelector(`tr[data-topic="${topic}"]`);
  const label = [...row.querySelector("button").childNodes].map((node) => node.cloneNode(true));
  const cards = sources.flatMap((s) => onTopic(s, topic).map((one) => passageCard(s, one)));
  const silent = sources.filter((s) => !onTopic(s, topic).length).map(nameOf);
  panel.style.setProperty("--hue", row.style.getPropertyValue("--hue"));
  panel.querySelector("h2").replaceChildren(...label);
  panel.querySelector(".passages").replaceChildren(...cards);
  panel.lastElementChild.textContent = silent.length ? `Not in: ${silent.join(", ")}` : "";
  return cards.length;
}

function setUp(article) {
  const form = article.querySelector(".controls");
  const { topic, source, own } = form.elements;
  const panel = article.querySelector(".gathered");
  const board = article.querySelector(".board");
  const sources = all(article, ".source");
  let opener = topic;
  let frame = 0;

  function redraw() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => drawLinks(article));
  }

  function update() {
    const shown = sources.filter((s) => ["", s.dataset.source].includes(source.value));
    for (const column of sources) column.hidden = !shown.includes(column);
    for (const button of all(article, ".overview button")) {
      button.setAttribute("aria-pressed", button.dataset.choose === topic.value);
    }
    article.classList.toggle("only-own", own.checked);
    panel.hidden = topic.value === "";
    board.hidden = !panel.hidden;
    const count = panel.hidden
      ? shown.flatMap((s) => all(s, own.checked ? ".segment.own" : ".segment")).length
      : gather(article, topic.value, shown);
    form.querySelector("output").value = counted(count, "passage");
    redraw();
  }

  function choose(value, button) {
    topic.value = value;
    own.checked = false;
    update();
    if (value === "") return opener.focus();
    opener = button;
    panel.querySelector("h2").focus({ preventScroll: true });
    if (form.getBoundingClientRect().top > innerHeight * 0.6 || form.getBoundingClientRect().top < 0) {
      form.scrollIntoView();
    }
  }

  /** Go to a segment, with the passages on its topic lined up beside it. */
  function reveal(segment) {
    topic.value = "";
    if (segment.closest(".source").hidden) source.value = "";
    own.checked &&= segment.matches(".own");
    update();
    for (const column of sources) {
      const [first] = column.contains(segment) ? [segment] : onTopic(column, segment.dataset.topic);
      if (first) first.parentElement.scrollTop = first.offsetTop;
    }
    segment.closest(".source").scrollIntoView({ block: "nearest", inline: "nearest" });
    segment.focus({ preventScroll: true });
  }

  form.addEventListener("change", ({ target }) => {
    if (target === own) topic.value = "";
    if (target === topic) [own.checked, opener] = [false, topic];
    update();
  });
  article.addEventListener("click", (event) => {
    const button = event.target.closest("[data-choose]");
    const link = event.target.closest("a");
    if (button) choose(button.ariaPressed === "true" ? "" : button.dataset.choose, button);
    if (link) {
      event.preventDefault();
      reveal(document.getElementById(link.hash.slice(1)));
    }
  });
  article.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !panel.hidden) choose("");
  });
  article.querySelector("tbody").addEventListener("keydown", moveInTable);
  board.addEventListener("scroll", redraw, true);
  new ResizeObserver(redraw).observe(board);
  form.hidden = false;
  update();
}

/** Arrow keys move between the overview's cells, which would be too many stops for Tab. */
function moveInTable(event) {
  const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
  if (!step || event.altKey) return;
  event.preventDefault();
  let cell = event.target.closest("th, td");
  do {
    const row = event.currentTarget.rows[cell.parentElement.sectionRowIndex + step[0]];
    cell = row?.cells[cell.cellIndex + step[1]];
  } while (cell && !cell.querySelector("a, button"));
  cell?.querySelector("a, button").focus();
}

all(document, ".comparison").forEach(setUp);
