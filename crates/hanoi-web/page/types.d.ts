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
  moves: number;
  isWon: boolean;
  canUndo: boolean;
  canRedo: boolean;
}

interface Advice {
  best: string | null;
  isProven: boolean;
  next: [disk: number, from: number, to: number] | null;
  remark: string | null;
  summary: string;
  graph: string | null;
}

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

interface Checked {
  verdict: "optimal" | "solved" | "unfinished" | "illegal" | "unreadable";
  message: string;
  line: { number: number; quote: string } | null;
  remarks: string[];
  reading: string[];
  hasMoves: boolean;
}

type Action = "start" | "back" | "forward" | "over" | "end" | "place" | "move" | "stride" | "stay";

/** What a worker can be asked. */
interface Questions {
  consult(fragment: string, save: string): Advice;
  solve(fragment: string): { isProven: boolean; isPastTheEnd: boolean };
  attempt(fragment: string): Marks;
  check(fragment: string, text: string, infersDisks: boolean): Checked;
  go(action: Action, value: string, code: string, levels: number, wantsGraph: boolean): Moment;
}

declare class Play {
  constructor(fragment: string, save: string);
  static linkOf(save: string): string;
  save(): string;
  play(from: number, to: number): string;
  hint(disk: number, from: number, to: number): string;
  undo(): boolean;
  redo(): boolean;
  restart(): boolean;
  state(): string;
  free(): void;
}

declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  Play: typeof Play;
  Coach: new () => { consult(fragment: string, save: string): string };
  Study: new () => Record<"solve" | "attempt" | "check" | "go", (...parts: never[]) => string>;
  readLink(fragment: string): string;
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
