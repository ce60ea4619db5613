// The JSON that crosses from Rust, and the bindings that carry it.

type Link = Record<"v" | "view" | "disks" | "pegs" | "rules" | "from" | "to" | "names" | "step", string>;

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

interface Moment {
  board: BoardState;
  said: string;
  stack: { call: string; line: number; doing: string }[] | null;
  counter: string | null;
  over: string | null;
  tree: string | null;
  graph: string | null;
}

interface Checked {
  verdict: "optimal" | "solved" | "unfinished" | "illegal" | "unreadable";
  message: string;
  line: { number: number; quote: string } | null;
  remarks: string[];
  reading: string[];
  length: string | null;
}

/** What a worker can be asked. */
interface Questions {
  consult(fragment: string, save: string): Advice;
  solve(fragment: string): { length: string; isProven: boolean; code: string[] | null };
  check(fragment: string, text: string, infersDisks: boolean): Checked;
  frame(step: string): Moment;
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
  Study: new () => Record<"solve" | "check" | "frame", (...parts: never[]) => string>;
  readLink(fragment: string): string;
  scramble(fragment: string, seed: number): string;
  grow(fragment: string): string;
};
