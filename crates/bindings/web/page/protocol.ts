/** What the page and the module say to each other. `src/request.rs` has the same types. */

export interface Fault {
  message: string;
  /** The line at fault with a caret under it, or nothing. */
  excerpt: string;
  place: [line: number, column: number] | null;
}

/** A board, ready to show. Lengths are in the units of its SVG. */
export interface Scene {
  /** The puzzle and the work on it. Only Rust looks inside. */
  position: string;
  title: string;
  kind: string;
  rules: string;
  notes: string[];
  isSolved: boolean;
  isPath: boolean;
  rows: number;
  columns: number;
  /** Every symbol; none if any number may be typed. */
  symbols: string[];
  /** These two have an item for each cell, in reading order. */
  values: string[];
  descriptions: string[];
  svg: string;
  size: [number, number];
  origin: [number, number];
  cellSide: number;
}

export type Move =
  | { enter: string }
  | { mark: string }
  | { give: string }
  | { cage: number | null }
  | { regions: number[][] }
  | "fillMarks"
  | "restart"
  | "uncage"
  | "holes";

export type Question = "solve" | "prove" | "rate" | "check" | "nudge" | "hint";

export interface Answer {
  /** The `status` field of the command's records. */
  status: string;
  sentences: string[];
  time: string | null;
  unique: boolean | null;
  technique: string | null;
  /** The position after a hint's step. */
  next: string | null;
  scene: Scene;
}

export interface Written {
  totals: [status: string, count: number][];
  notes: string[];
}

export type Format = "" | "toml" | "svg" | "pdf";

/** Each request with its reply. */
export interface Calls {
  catalogue: [
    Record<string, never>,
    { kinds: { name: string; title: string }[]; grades: string[] },
  ];
  open: [
    { name: string; kind: string; index: number },
    { scene: Scene | null; unreadable: Fault | null; total: number; hasMore: boolean },
  ];
  empty: [{ kind: string; size: string }, Scene];
  generate: [{ kind: string; size: string; grade: string; seed: number }, Scene];
  show: [{ position: string }, Scene];
  link: [{ position: string }, { line: string }];
  play: [{ position: string; cells: number[]; change: Move }, Scene];
  ask: [{ position: string; question: Question }, Answer];
  write: [{ name: string; kind: string; solves: boolean; format: Format; paper: string }, Written];
  book: [{ seed: number }, Written];
}

export interface ToWorker {
  module: WebAssembly.Module;
  request: string;
  file: Blob | undefined;
}

export type FromWorker =
  { progress: number } | { reply: object; file: Blob; milliseconds: number } | { crash: string };
