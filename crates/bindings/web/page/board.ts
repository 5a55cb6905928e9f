/** The board: Rust's picture, under an ARIA grid that takes the pointer and the arrow keys. */

import { element, input, make, onClick } from "./dom";
import type { Scene } from "./protocol";

/** A board that would have smaller cells than this, in pixels, starts zoomed in, unless it nearly fits. */
const MIN_CELL = 22;
const ZOOM_STEP = 1.4;
const MAX_ZOOM = 16;

const ARROWS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
};

const clamp = (value: number, low: number, high: number): number =>
  Math.min(Math.max(value, low), high);

export class Board {
  private readonly grid = element("grid");
  private cells: HTMLElement[] = [];
  private rows = 0;
  private columns = 0;
  private cursor = 0;
  private chosen = new Set([0]);
  private zoom = 1;
  /** Whether the picture tints cells itself, for a hint or a fault. */
  private hasEmphasis = false;

  /** Called while the old selection still holds. */
  beforeSelect = (): void => {};

  constructor() {
    this.grid.addEventListener("pointerdown", (event) => this.press(event));
    this.grid.addEventListener("pointermove", (event) => this.drag(event));
    this.grid.addEventListener("keydown", (event) => this.step(event));
    // A screen reader moves the focus with neither the pointer nor a key.
    this.grid.addEventListener("focusin", ({ target }) => {
      const cell = this.indexOf(target);
      if (cell >= 0 && cell !== this.cursor) this.select(cell, [cell]);
    });
    onClick("zoom-in", () => this.setZoom(this.zoom * ZOOM_STEP));
    onClick("zoom-out", () => this.setZoom(this.zoom / ZOOM_STEP));
  }

  /** The chosen cells, from 0 in reading order. */
  get selection(): number[] {
    return [...this.chosen].sort((one, other) => one - other);
  }

  show(scene: Scene): void {
    const picture = new DOMParser().parseFromString(scene.svg, "image/svg+xml").documentElement;
    picture.querySelector("title")?.remove();
    element("picture").replaceChildren(picture);
    this.hasEmphasis = picture.querySelector('[class$="-cell"]') !== null;
    const [width, height] = scene.size;
    element("frame").style.setProperty("--aspect", String(width / height));
    Object.assign(this.grid.style, {
      left: `${(100 * scene.origin[0]) / width}%`,
      top: `${(100 * scene.origin[1]) / height}%`,
      width: `${(100 * scene.columns * scene.cellSide) / width}%`,
      height: `${(100 * scene.rows * scene.cellSide) / height}%`,
    });
    if (scene.rows !== this.rows || scene.columns !== this.columns) this.layOut(scene);
    this.cells.forEach((cell, index) => {
      const [row, column] = [Math.floor(index / this.columns) + 1, (index % this.columns) + 1];
      const name = `Row ${row}, column ${column}: ${scene.descriptions[index]}`;
      if (cell.ariaLabel === name) return;
      cell.ariaLabel = name;
      cell.textContent = scene.values[index] ?? "";
    });
    this.tintAlike();
  }

  /** Lays text over some cells: a number that is being typed, or the letters of regions. */
  overlay(name: "typed" | "region", texts: Map<number, string>): void {
    for (const cell of this.grid.querySelectorAll<HTMLElement>(`[data-${name}]`)) {
      delete cell.dataset[name];
    }
    for (const [index, text] of texts) this.cells[index]?.setAttribute(`data-${name}`, text);
  }

  /** Leaves only the cell with the cursor chosen. */
  collapse(): void {
    this.select(this.cursor, [this.cursor]);
  }

  focus(): void {
    this.cells[this.cursor]?.focus({ preventScroll: true });
  }

  private layOut({ rows, columns, size, cellSide }: Scene): void {
    const hadFocus = this.grid.contains(document.activeElement);
    [this.rows, this.columns] = [rows, columns];
    const cell = (): HTMLElement =>
      make("div", { role: "gridcell", tabIndex: -1, ariaSelected: "false" });
    this.cells = Array.from({ length: rows * columns }, cell);
    this.grid.replaceChildren();
    for (let row = 0; row < rows; row += 1) {
      const line = this.grid.appendChild(make("div", { role: "row" }));
      line.append(...this.cells.slice(row * columns, (row + 1) * columns));
    }
    this.grid.style.setProperty("--columns", String(columns));
    this.mark(0, [0]);
    element("zoom").hidden = Math.max(rows, columns) <= 10;
    const wanted = (MIN_CELL * size[0]) / cellSide / element("frame").clientWidth;
    this.setZoom(wanted > ZOOM_STEP ? wanted : 1);
    if (hadFocus) this.focus();
  }

  private setZoom(zoom: number): void {
    this.zoom = clamp(zoom, 1, MAX_ZOOM);
    element("frame").style.setProperty("--zoom", String(this.zoom));
    element("frame").classList.toggle("zoomed", this.zoom > 1);
  }

  private indexOf(target: EventTarget | null): number {
    return target instanceof HTMLElement ? this.cells.indexOf(target) : -1;
  }

  private select(cursor: number, cells: number[]): void {
    this.beforeSelect();
    this.mark(cursor, cells);
  }

  private mark(cursor: number, cells: number[]): void {
    for (const old of this.chosen) this.cells[old]?.setAttribute("aria-selected", "false");
    this.cells[this.cursor]?.setAttribute("tabindex", "-1");
    [this.cursor, this.chosen] = [cursor, new Set(cells)];
    for (const cell of this.chosen) this.cells[cell]?.setAttribute("aria-selected", "true");
    this.cells[cursor]?.setAttribute("tabindex", "0");
    this.tintAlike();
  }

  /** Tints the cells that hold the same value as the one with the cursor. */
  private tintAlike(): void {
    const value = (!this.hasEmphasis && this.cells[this.cursor]?.textContent) || undefined;
    for (const cell of this.cells) cell.classList.toggle("alike", cell.textContent === value);
  }

  private press(event: PointerEvent): void {
    const cell = this.indexOf(event.target);
    if (cell < 0) return;
    const adds = event.shiftKey || event.ctrlKey || event.metaKey || input("several").checked;
    const others = adds ? this.selection.filter((other) => other !== cell) : [];
    this.select(cell, adds && this.chosen.has(cell) ? others : [...others, cell]);
  }

  private drag(event: PointerEvent): void {
    if (event.buttons !== 1) return;
    const cell = this.indexOf(document.elementFromPoint(event.clientX, event.clientY));
    if (cell < 0 || cell === this.cursor) return;
    this.select(cell, [...this.chosen, cell]);
    this.focus();
  }

  private step(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey) return;
    event.preventDefault();
    const row = clamp(Math.floor(this.cursor / this.columns) + arrow[0], 0, this.rows - 1);
    const cell =
      row * this.columns + clamp((this.cursor % this.columns) + arrow[1], 0, this.columns - 1);
    this.select(cell, event.shiftKey ? [...this.chosen, cell] : [cell]);
    this.cells[cell]?.focus();
  }
}
