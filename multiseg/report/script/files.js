// Hand text to the reader, on the clipboard or as a file.
import { announce, ask, field, h } from "./dom.js";

/**
 * @param {string} text
 * @param {string} what
 */
export async function copyText(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    announce(`Copied ${what}.`);
  } catch {
    const box = h("textarea", { readonly: true, rows: 10 }, text);
    ask(
      "This browser keeps its clipboard from the page",
      field("Copy the text from here", box),
      "Done",
      () => () => {},
    );
    box.select();
  }
}

/**
 * @param {string} name
 * @param {string} type
 * @param {string} text
 */
export function download(name, type, text) {
  const url = URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` }));
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
  announce(`Downloaded ${name}.`);
}

/**
 * The start of a download's name.
 *
 * @param {string} title
 */
export const stemOf = (title) =>
  [...title.replace(/\.\w{1,5}$/, "").replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "-")]
    .slice(0, 60)
    .join("")
    .replace(/^-+|-+$/g, "") || "report";
