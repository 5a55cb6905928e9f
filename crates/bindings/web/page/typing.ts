/** The keyboard and the keypad: symbols become entries, marks or givens. */

import { element, input, isField, make, onClick } from "./dom";
import { board, onChange, play, redo, undo } from "./game";

const MODES = ["enter", "mark", "give"] as const;
export type Mode = (typeof MODES)[number];

const NUMBER_KEYS = [..."1234567890-"];
/** The digits of the largest 64-bit number, and a sign. */
const MAX_TYPED = 20;
/** A board with more symbols gets the digits as keys, since a key for each would fill the screen. */
const MAX_SYMBOL_KEYS = 36;
/** The most keys in a row: below the board, where rows are dear, and beside it. */
const MAX_KEYS_ACROSS = { "--keys": 10, "--roomy-keys": 7 };

/** The symbols of the board; none if it takes any number. */
let symbols: string[] = [];
/** The start of a number, which counts once it can go no further or the user moves on. */
let typed = "";

const mode = (): Mode => MODES.find((name) => input(`mode-${name}`).checked) ?? "enter";

export function setMode(name: Mode): void {
  input(`mode-${name}`).checked = true;
  document.body.dataset.mode = name;
}

function setTyped(text: string): void {
  typed = text;
  board.overlay("typed", new Map(text ? board.selection.map((cell) => [cell, text]) : []));
}

function write(symbol: string, as: Mode = mode()): void {
  setTyped("");
  play(as === "enter" ? { enter: symbol } : as === "mark" ? { mark: symbol } : { give: symbol });
}

function commit(): void {
  if (typed) write(typed);
}

const erase = (): void => (typed ? setTyped(typed.slice(0, -1)) : write(""));

function type(character: string): void {
  const text = (typed + character).slice(0, MAX_TYPED);
  const mayGoOn = (symbol: string): boolean => symbol !== text && symbol.startsWith(text);
  if (symbols.length === 0 || symbols.some(mayGoOn)) setTyped(text);
  else write(text);
}

function isSymbolKey(key: string): boolean {
  if (symbols.length === 0) return NUMBER_KEYS.includes(key);
  return symbols.some((symbol) => symbol.toLowerCase().includes(key.toLowerCase()));
}

function shortcut(event: KeyboardEvent): (() => void) | undefined {
  const { key, code, shiftKey, target } = event;
  if (event.ctrlKey || event.metaKey)
    return { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
  if (key === "Backspace" || key === "Delete") return erase;
  if (target instanceof Node && element("grid").contains(target)) {
    if (key === "Enter") return commit;
    if (key === "Escape") return () => board.collapse();
    if (key === " " && typed) return commit;
    if (key === " ") return () => setMode(mode() === "enter" ? "mark" : "enter");
  }
  if (key.length === 1 && isSymbolKey(key)) return () => type(key);
  const digit = /^Digit(\d)$/.exec(code)?.[1];
  if (shiftKey && digit && symbols.includes(digit)) return () => write(digit, "mark");
  return key === "0" || key === "." ? erase : undefined;
}

function key(text: string, action: () => void, name = text): HTMLElement {
  return make("button", { type: "button", textContent: text, ariaLabel: name, onclick: action });
}

function layOutKeypad(next: string[]): void {
  if (element("keypad").hasChildNodes() && next.join() === symbols.join()) return;
  symbols = next;
  const keys =
    next.length > 0 && next.length <= MAX_SYMBOL_KEYS
      ? next.map((symbol) => key(symbol, () => write(symbol)))
      : [...NUMBER_KEYS.map((digit) => key(digit, () => type(digit))), key("OK", commit)];
  keys.push(key("⌫", erase, "Erase"));
  element("keypad").replaceChildren(...keys);
  for (const [name, most] of Object.entries(MAX_KEYS_ACROSS)) {
    const rows = Math.ceil(keys.length / most);
    element("keypad").style.setProperty(name, String(Math.ceil(keys.length / rows)));
  }
}

export function startTyping(): void {
  board.beforeSelect = commit;
  onChange((scene) => layOutKeypad(scene.symbols));
  onClick("undo", undo);
  onClick("redo", redo);
  onClick("fill-marks", () => play("fillMarks"));
  onClick("restart", () => play("restart"));
  for (const name of MODES) onClick(`mode-${name}`, () => setMode(name));
  // Any other control acts on the board as it looks, with the number that is being typed.
  const commitUnlessKeypad = ({ target }: Event): void => {
    if (!(target instanceof Node && element("keypad").contains(target))) commit();
  };
  addEventListener("click", commitUnlessKeypad, { capture: true });
  addEventListener("keydown", (event) => {
    if (isField(event.target) || event.altKey || document.querySelector("dialog[open]")) return;
    const action = shortcut(event);
    if (action) event.preventDefault();
    action?.();
  });
}
