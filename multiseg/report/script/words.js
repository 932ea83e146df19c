// Text for people: counts, times, excerpts, and how sure a claim is.

const numbers = new Intl.NumberFormat("en");

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${numbers.format(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number[]} values */
export const sum = (values) => values.reduce((a, b) => a + b, 0);

/**
 * Without the codes that a terminal would obey.
 *
 * @param {string} text
 */
export const printable = (text) =>
  text.replace(/[\0-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\p{Cs}]/gu, "\ufffd");

/**
 * With single spaces, and unable to reorder what follows it.
 *
 * @param {string} text
 */
export const oneLine = (text) =>
  printable(text)
    .replace(/[\u202a-\u202e\u2066-\u2069]/g, "")
    .replace(/[\s\x85]+/g, " ")
    .trim();

/**
 * @param {string} text
 * @param {number} width
 */
export function excerpt(text, width) {
  const letters = [...oneLine(text.slice(0, 20 * width))];
  if (letters.length <= width) return letters.join("");
  const space = letters.lastIndexOf(" ", width);
  return `${letters.slice(0, space > width / 2 ? space : width).join("")}…`;
}

/**
 * @param {number} value
 * @param {number} digits
 */
export const padded = (value, digits = 2) => String(Math.floor(value)).padStart(digits, "0");

/**
 * "01:30", or "1:01:30" from an hour on.
 *
 * @param {number} ms
 */
export function clock(ms) {
  const hours = Math.floor(ms / 3_600_000);
  return `${hours ? `${hours}:` : ""}${padded((ms / 60_000) % 60)}:${padded((ms / 1000) % 60)}`;
}

/**
 * Rounded down, like every figure that the page is given.
 *
 * @param {number} probability
 */
export const percent = (probability) => Math.floor(100 * probability + 1e-9);

/** @param {number} chance */
export function likelihood(chance) {
  const words =
    chance >= 95
      ? "almost certain"
      : chance >= 85
        ? "very likely"
        : chance >= 70
          ? "likely"
          : chance >= 30
            ? "uncertain"
            : "unlikely";
  return `${words} (${Math.min(chance, 99)}%)`;
}
