// What Python puts in the page, and what the script makes of it. Sources and units are
// counted from 0, ranges are half-open, times are milliseconds and chances are whole percents.

type Child = Node | string | number | null | undefined | false | Child[];
type Attributes = Record<
  string,
  string | number | boolean | null | undefined | ((event: any) => unknown)
>;
type Params = Record<string, string | number | null | undefined>;

/** Some units of one source. */
type Stretch = [source: number, start: number, stop: number];

interface Run {
  start: number;
  topic: number;
  /** Whether corrections made it. */
  edited?: boolean;
  onlyHere?: number;
  /** On a shared topic, the chance that another source covers it. */
  covered?: number;
  confidence?: number;
  nearest?: Stretch[];
}

interface Source {
  name: string;
  /** Each unit's text, with the blanks that follow it and without Markdown's marks. */
  units: string[];
  /** The units that had such marks, as they are written. */
  written?: Record<number, string>;
  words: number[];
  /** The units that open a block. */
  blocks: [unit: number, kind: string][];
  /** The units at which the innermost heading or the clause's number changes. */
  places?: [unit: number, heading: string, clause: string][];
  runs: Run[];
  pages?: [first: number, last: number][];
  times?: [start: number, stop: number][];
  speakers?: string[];
  /** For each unit after the first, the support for a cut before it, or that cut's confidence. */
  scores?: number[];
  /** The units that no other source has, though it has their topic. */
  unmatched?: number[];
  subtopics?: [unit: number, title: string][];
}

/** A source without a topic, and its passage that is nearest to the topic's `example`. */
type Absence = [source: number, chance: number | null, start?: number, stop?: number];

type Units = [start: number, stop: number];

interface Quote {
  start: number;
  stop: number;
  place: string;
  pages: number[];
  /** Only where it is a part of its units. */
  text?: string;
}

/** One cell of a checklist. */
interface Answer {
  status: "found" | "not in" | "unclear";
  /** From 0 to 1. */
  probability: number;
  confirmed: boolean;
  quotes: Quote[];
  values: string[];
  /** Against a reference: how it differs in a line, and word by word. */
  changes?: string;
  hasAlerts?: boolean;
  wording?: Wording;
}

interface FoundTopic {
  id: number;
  title: string;
  keywords: string[];
  listed?: boolean;
  /** For a listed topic, one for each source. */
  answers?: Answer[];
  description?: string;
  examples?: string[];
  reference?: string | null;
  example?: Stretch;
  absences?: Absence[];
}

interface Segmented {
  sources: Source[];
  topics: FoundTopic[];
  /** The least chance at which something is said to be only here, or not in a source. */
  threshold: number;
  /** Those that it was made with. A passage that has one place is given by its units alone. */
  corrections?: { round?: number; listed?: string; title?: string }[];
  youtube?: { leastChapters: number; leastSeconds: number };
}

/** Unchanged text, and changed words in their old and new forms, by turns. */
type Wording = (string | [text: string, side: "" | "old" | "new", hasAlert: boolean])[];

interface Change {
  kind: "added" | "removed" | "moved" | "changed";
  moved: boolean;
  isSection: boolean;
  alerts: string[];
  notes: string[];
  /** The line that it is shown under, if it only follows from other changes. */
  fold: string;
  section: string;
  places: [old: string | null, now: string | null];
  sides: [old: Wording | null, now: Wording | null];
  inline: Wording;
  context: [before: string, after: string];
  table?: { columns: string[]; rows: Wording[][] };
}

/** A number is the index of a change. The kind "cells" is a row without one. */
type ChangedBlock = [kind: string, level: number, pieces: (string | number)[]];

interface Changes {
  names: [old: string, now: string];
  changes: Change[];
  whole: ChangedBlock[];
  remarks: string[];
  onlyAlerts: boolean;
  unfolded: boolean;
}

/** What the index shows of a result, so that it need not parse the result. */
interface Summary {
  kind: "comparison" | "document" | "changes" | "link";
  key: string;
  title: string;
  names: string[];
  about: string;
  /** Of the result itself. Edits are only replayed on the result that they were made on. */
  digest?: string;
  href?: string;
}

interface Edit {
  says: string;
  paint?: [source: number, start: number, stop: number, topic: number][];
  title?: [topic: number, title: string];
  merge?: [topic: number, into: number];
  answer?: { topic: number; source: number; runs: Units[] };
}

interface Passage {
  source: number;
  start: number;
  stop: number;
  topic: Topic;
  words: number;
  /** The run that it still is. The model's chances hold for no other. */
  found?: Run;
}

interface Topic {
  id: number;
  /** What the reader sees. A run with the edits as corrections numbers it the same. */
  number: number;
  title: string;
  renamed: boolean;
  found?: FoundTopic;
  passages: Map<number, Passage[]>;
  /** Whether it has a row in the grid: it is in several sources, or on the checklist. */
  shared: boolean;
  colour: number;
}

/** A result with the reader's edits applied. */
interface Model {
  data: Segmented;
  sources: Source[];
  passages: Passage[][];
  topics: Map<number, Topic>;
  merged: Map<number, number>;
  nextTopic: number;
  edits: Edit[];
}

interface Frame {
  /** One line under the title. */
  about: string;
  tabs: [name: string, params: Params, isCurrent: boolean][];
  tools: Child;
  body: Child;
}
