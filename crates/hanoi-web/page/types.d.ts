// The JSON that crosses from Rust, and the bindings that carry it.

type Link = Record<"v" | "view" | "disks" | "pegs" | "rules" | "from" | "to" | "names" | "step", string> &
  Partial<Record<"chapter" | "line" | "code" | "program", string>>;

interface BoardState {
  names: string[];
  /** Each peg's disks, from the bottom up. */
  stacks: number[][];
  /** The red, green and blue of each disk and of its number, smallest disk first. */
  colours: [number[], number[]][];
}

interface GameState {
  board: BoardState;
  goal: BoardState;
  goalPeg: number | null;
  liftedFrom: number | null;
  /** Which moves the rules allow, if not all. */
  restriction: string | null;
  moves: number;
  isWon: boolean;
  canUndo: boolean;
  canRedo: boolean;
  isSearching: boolean;
  best: { moves: string; isProven: boolean } | null;
  said: string;
  isRefusal: boolean;
  /** The coach's. */
  remark: string | null;
}

interface SavedGame {
  link: Link;
  moves: number;
  isWon: boolean;
  isBegun: boolean;
}

/** A link's puzzle in the page's words. */
interface Description extends Record<"from" | "to" | "title", string> {
  rules: [value: string, title: string][];
}

type Edited = { link: Link } | { link?: undefined; field: string; reason: string };

interface Roles {
  /** The roles of each peg. */
  pegs: string[][];
  /** How many of the smallest disks stand out. */
  disks: number;
}

type Refused = Record<"disk" | "from" | "to", number>;

interface CodeLine {
  text: string;
  step: number | null;
  isRunning: boolean;
  note: string | null;
}

interface Call {
  disks: number;
  pegs: [source: string, spare: string, target: string];
}

interface CallNode extends Call {
  progress: "ahead" | "running" | "waiting" | "done";
  inner: CallNode[];
}

interface Moment {
  board: BoardState;
  said: string;
  isByLine: boolean;
  /** The lines or the moves so far, and in all. */
  place: string;
  length: string;
  /** The moves so far, and in all. */
  made: string;
  moves: string;
  refused: Refused | null;
  roles: Roles | null;
  code: CodeLine[];
  stack: (Call & { doing: string })[];
  tree: CallNode | null;
  counter: { digits: string; remark: string } | null;
  graph: string | null;
}

interface Chapter extends Record<"name" | "title" | "tab" | "task", string> {
  paragraphs: string[];
  sizes: [least: number, most: number];
}

interface Course {
  chapters: Chapter[];
  dialects: Record<"name" | "title" | "file" | "command", string>[];
  legend: string;
  aboutTheStack: string;
}

interface Preview {
  start: BoardState;
  goal: BoardState;
  whyNoRecursion: string | null;
}

interface BigStep {
  text: string;
  isDone: boolean;
  isCurrent: boolean;
  after: string;
  inside: string | null;
  steps: BigStep[];
}

interface Outline {
  board: BoardState;
  roles: Roles;
  said: string;
  steps: BigStep[];
  back: string | null;
  next: string | null;
}

interface Blank {
  /** The index of its character in the program. */
  at: number;
  label: string;
  choices: [key: string, label: string][];
}

interface Exercise {
  program: string;
  base: Blank;
  lines: { parts: (string | Blank)[]; step: number | null }[];
}

interface Marks {
  hasPassed: boolean;
  /** Of the run that is shown. */
  disks: string;
  headline: string;
  diagnosis: { isNamed: boolean; finding: string; hint: string } | null;
}

type Verdict = "optimal" | "solved" | "unfinished" | "illegal" | "unreadable";

/** A piece of advice: the field that it is about, with a value if it knows one. */
interface Remedy {
  label: string;
  field: string;
  value: string | null;
}

interface Checked {
  verdict: Verdict;
  message: string;
  /** Its number in the list. */
  illegalMove: number | null;
  unreadableLine: number | null;
  /** The legal moves that were played. */
  moves: number;
  diagnosis: [finding: string, hint: string] | null;
  remarks: string[];
  remedies: Remedy[];
  reading: string[];
  /** The place of the list that was judged, from 1. */
  list: number | null;
  lists: { line: number; verdict: Verdict }[];
  hasMoves: boolean;
}

/** A piece of the text that was checked. A move's place is its list's and its own, from 1. */
type Part = [line: number, indent: string, text: string, role: string, why: string | null, place: [list: number, move: number] | null];

type Action = "start" | "back" | "forward" | "over" | "end" | "place" | "move" | "stride" | "stay";

/** What a worker can be asked. */
interface Questions {
  /** For `Play.take`. */
  answer(fragment: string, position: string): unknown;
  solve(fragment: string): { isProven: boolean; isPastTheEnd: boolean };
  attempt(fragment: string): Marks;
  check(fragment: string, text: string, options: string): [Checked, Part[]];
  go(action: Action, value: string, code: string, levels: number, wantsGraph: boolean): Moment;
}

declare class Play {
  constructor(fragment: string, save: string, hasCoach: boolean);
  static about(save: string): string;
  save(): string;
  setCoach(hasCoach: boolean): void;
  say(text: string): void;
  /** These three say whether the game has changed. */
  touch(peg: number): boolean;
  command(name: string): boolean;
  take(answer: string): boolean;
  question(): string | undefined;
  graph(): string | undefined;
  state(): string;
  free(): void;
}

declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  Play: typeof Play;
  Coach: new () => { answer(fragment: string, position: string): string };
  Study: new () => Record<"solve" | "attempt" | "check" | "go", (...parts: never[]) => string>;
  readLink(fragment: string): string;
  describe(fragment: string): string;
  edit(fragment: string, edits: string): string;
  scramble(fragment: string, seed: number): string;
  grow(fragment: string): string;
  course(): string;
  preview(fragment: string): string;
  praise(disks: number): string;
  outline(disks: number, place: string): string;
  exercise(fragment: string): string;
  source(fragment: string): string;
  cost(disks: number): string;
  judgeCount(disks: number, guess: string): string;
};
