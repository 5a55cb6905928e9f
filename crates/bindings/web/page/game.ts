/** The position on the board, its history, and its place in the browser's storage. */

import { Board } from "./board";
import { button, element } from "./dom";
import type { Move, Scene } from "./protocol";
import { say } from "./status";
import { kit, run } from "./tasks";

/** Storage is small, so undo reaches back only this many characters of positions after a reload. */
const MAX_SAVED = 200_000;
const MAX_TITLE = 200;
const KEY = `puzzles:${new URL(".", location.href).pathname}`;

interface Saved {
  position: string;
  past: string[];
  /** The link that the game came from, so that reloading that address resumes it. */
  hash: string;
}

/** Hears of each new position, with the move that led to it if one did. */
type Listener = (scene: Scene, move?: Move) => void;

export const board = new Board();

let current: Scene | undefined;
let past: string[] = [];
let future: string[] = [];
const listeners: Listener[] = [];

export function scene(): Scene {
  if (!current) throw new Error("There is no puzzle on the board yet.");
  return current;
}

export function onChange(listener: Listener): void {
  listeners.push(listener);
}

function save(position: string): void {
  const kept = past.slice(Math.max(0, past.length - Math.floor(MAX_SAVED / position.length)));
  try {
    localStorage.setItem(
      KEY,
      JSON.stringify({ position, past: kept, hash: location.hash } satisfies Saved),
    );
  } catch {
    // Storage may be full or forbidden. The game goes on without it.
  }
}

function present(next: Scene, move?: Move): void {
  current = next;
  board.show(next);
  element("title").textContent = next.title.slice(0, MAX_TITLE);
  element("rules").textContent = next.rules;
  button("undo").disabled = past.length === 0;
  button("redo").disabled = future.length === 0;
  if (next.isSolved) say("good", "The board is complete, and breaks no rule.");
  else say("plain", ...next.notes);
  for (const listener of listeners) listener(next, move);
  save(next.position);
}

/** Shows a new position. Opening a puzzle is a step like any other, so undo brings a game back. */
export function advance(next: Scene, move?: Move): void {
  if (current && current.position !== next.position) {
    past.push(current.position);
    future = [];
  }
  present(next, move);
}

/** Shows the saved game, and says whether there was one for this address. */
export async function resume(): Promise<boolean> {
  try {
    const saved: Saved = JSON.parse(localStorage.getItem(KEY) ?? "");
    const shown = await kit.call("show", { position: saved.position });
    past = [...saved.past];
    if (location.hash && location.hash !== saved.hash) {
      past.push(saved.position);
      return false;
    }
    present(shown);
    return true;
  } catch {
    return false;
  }
}

export function play(change: Move): void {
  const cells = board.selection;
  run("Working", async () => {
    advance(await kit.call("play", { position: scene().position, cells, change }), change);
  });
}

function travel(direction: "back" | "forward"): void {
  run("Working", async () => {
    const [from, to] = direction === "back" ? [past, future] : [future, past];
    const position = from.at(-1);
    if (position === undefined) return;
    const shown = await kit.call("show", { position });
    from.pop();
    to.push(scene().position);
    present(shown);
  });
}

export const undo = (): void => travel("back");
export const redo = (): void => travel("forward");
