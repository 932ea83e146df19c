// What the other sources say of each sentence. See report/_statements.py.

type SentenceAt = [source: number, unit: number];
type Statement = [
  status: "shared" | "partly" | "only here" | "differs" | "unclear",
  probability: number,
  /** Those that differ come first, and then the closest. */
  matches: SentenceAt[],
  startChar: number,
  stopChar: number,
  ...differences: [source: number, here: string, there: string][],
];
/** Some words of a sentence, and how often they have come before in it. */
type MarkedWords = [words: string, nBefore: number];
type Dispute = [chance: number, sides: [source: number, unit: number, marks: MarkedWords[]][]];

interface Findings {
  statements: Statement[][];
  disputes: Dispute[];
  alone: [source: number, start: number, stop: number, chance: number][];
  common: SentenceAt[];
}

interface Segmented {
  findings?: Findings;
}

interface Source {
  /** Its place among the sources, if its sentences have statements. */
  position?: number;
}
