// A reader who edits at random, through the page's own links, buttons and dialogs.
async ([seed, nEdits, sizes]) => {
  const random = (n) => (seed = (seed * 48271) % 2147483647) % n;
  const pick = (items) => items[random(items.length)];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const named = (name) => all("button").filter((button) => name.test(button.textContent));
  // A dialog's own step may change the address too, so this waits for the one that it asked for.
  const open = (address) =>
    new Promise((resolve) => {
      const wanted = `#${address}&visit=${(window.nVisits = (window.nVisits ?? 0) + 1)}`;
      const arrived = ({ newURL }) =>
        newURL.endsWith(wanted) && (removeEventListener("hashchange", arrived), resolve());
      addEventListener("hashchange", arrived);
      location.hash = wanted;
    });
  const ACTIONS = [
    ["edit", /^Cut here/],
    ["edit", /^Start here/],
    ["edit", /^Join/],
    ["edit", /^Move to/],
    ["edit", /^Move to/],
    ["edit", /^Rename/],
    ["topic", /^Merge/],
    ["topic", /^Split/],
    ["topic", /^Rename/],
    ["nearest", /^(They are|Move the passage)/],
    ["absent", /^Move it/],
    ["edit", /^Undo/],
  ];
  // Laying the views out would take most of the time, and only their words are read.
  document.body.hidden = true;
  const done = [];
  for (let tries = 0; done.length < nEdits && tries < 20 * nEdits; tries++) {
    const [view, name] = pick(ACTIONS);
    const source = random(sizes.length);
    const [at, topic] = [`at=${source + 1}.${random(sizes[source]) + 1}`, `topic=${random(12) + 1}`];
    await open(
      { topic: `view=topic&${topic}`, absent: `view=nearest&${topic}&in=${source + 1}` }[view] ??
        `view=${view}&${at}`,
    );
    const status = document.querySelector("#status");
    status.textContent = "";
    pick(named(name))?.click();
    const dialog = document.querySelector("dialog[open]");
    if (dialog) {
      for (const list of dialog.querySelectorAll("select")) {
        list.selectedIndex = random(list.length);
        list.dispatchEvent(new Event("change"));
      }
      // Few titles, so that a topic often takes one that another has had.
      for (const box of dialog.querySelectorAll("input"))
        if (box.type === "checkbox") box.checked = random(2) > 0;
        else box.value = pick(["Cats", "Banks", "Odds", "Ends", "Straße", "STRASSE", "A “b”"]);
      dialog.querySelector("form").requestSubmit();
      dialog.close();
    }
    if (status.textContent) done.push(status.textContent);
  }

  // All that the page says now, and its files.
  const said = {};
  for (const view of ["grid", "read"]) {
    await open(view === "grid" ? "view=" : "view=read");
    const parts = all(view === "grid" ? ".grid.overview, .grid.checklist" : ".source");
    said[view] = parts.flatMap((part) =>
      [...part.querySelectorAll("th, td, .passage")].map((one) => one.textContent),
    );
  }
  const [makeUrl, click] = [URL.createObjectURL, HTMLAnchorElement.prototype.click];
  const blobs = [];
  URL.createObjectURL = (blob) => (blobs.push(blob), "blob:");
  HTMLAnchorElement.prototype.click = () => {};
  for (const button of [...named(/^Download CSV/), ...named(/^Download corrections/)]) button.click();
  [URL.createObjectURL, HTMLAnchorElement.prototype.click] = [makeUrl, click];
  const [csv, corrections] = await Promise.all(blobs.map((blob) => blob.text()));
  return { done, said: { ...said, csv: csv.split(/\r\n|,(?=")/) }, corrections };
};
