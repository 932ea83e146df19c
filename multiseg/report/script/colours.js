// Topics that touch, in the grid or in a text, get colours that are far apart.

const HUES = [255, 25, 145, 85, 320, 195, 55, 288, 115, 355];

/**
 * From 1 for the same hue to 0 for ones that nobody confuses.
 *
 * @param {number} a
 * @param {number} b
 */
function likeness(a, b) {
  const apart = Math.abs(a - b);
  return Math.max(0, 1 - Math.min(apart, 360 - apart) / 75);
}

/**
 * Give a hue to each topic that has none. Those that have one keep it, so an edit repaints nothing.
 *
 * @param {Topic[]} topics In the grid's order.
 * @param {Passage[][]} passages
 * @param {Map<number, number>} hues By topic; it is added to.
 */
export function colourTopics(topics, passages, hues) {
  /** @type {Map<Topic, Map<Topic, number>>} */
  const touching = new Map(topics.map((topic) => [topic, new Map()]));
  /**
   * @param {Topic[]} row
   * @param {number} weight
   */
  function join(row, weight) {
    for (let i = 1; i < row.length; i++) {
      for (const [a, b] of [
        [row[i - 1], row[i]],
        [row[i], row[i - 1]],
      ]) {
        touching.get(a)?.set(b, (touching.get(a)?.get(b) ?? 0) + weight);
      }
    }
  }
  join(topics, 100);
  for (const row of passages)
    join(
      row.map((passage) => passage.topic),
      30 / passages.length,
    );
  const uses = HUES.map(() => 0);
  for (const topic of topics) {
    const costs = HUES.map((hue, index) => {
      let cost = uses[index] / 2 + (uses[index] && uses.includes(0) ? 3 : 0);
      for (const [other, weight] of touching.get(topic) ?? []) {
        const theirs = hues.get(other.id);
        if (theirs !== undefined) cost += weight * likeness(hue, theirs);
      }
      return cost;
    });
    topic.colour = hues.get(topic.id) ?? HUES[costs.indexOf(Math.min(...costs))];
    hues.set(topic.id, topic.colour);
    uses[HUES.indexOf(topic.colour)]++;
  }
}

/**
 * The attributes that colour an element.
 *
 * @param {Topic | null} topic
 * @param {string} name Its class.
 */
export function tinted(topic, name = "", style = "") {
  return topic && topic.colour >= 0
    ? { class: `${name} tinted`, style: `--hue:${topic.colour};${style}` }
    : { class: `${name} tinted own`, style };
}
