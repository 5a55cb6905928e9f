/** Drawing cages, regions and holes on the chosen cells. */

import { element, input, onClick } from "./dom";
import { board, onChange, play, scene } from "./game";
import { say } from "./status";

/** The region of each cell so far. The kit sees the regions only once they cover the board. */
const draft = new Map<number, number>();
let drawn = 0;

function showDraft(): void {
  const letter = (region: number): string => String.fromCharCode(65 + ((region - 1) % 26));
  board.overlay("region", new Map([...draft].map(([cell, region]) => [cell, letter(region)])));
}

function addRegion(): void {
  const { rows, columns } = scene();
  drawn += 1;
  for (const cell of board.selection) draft.set(cell, drawn);
  showDraft();
  const left = rows * columns - draft.size;
  if (left > 0) {
    say("plain", `Choose the next region. Cells that have none yet: ${left}.`);
    return;
  }
  const row = (_: unknown, index: number): number[] =>
    Array.from({ length: columns }, (_, column) => draft.get(index * columns + column) ?? 0);
  play({ regions: Array.from({ length: rows }, row) });
}

export function startSetting(): void {
  const tool = (id: string, use: () => void): void =>
    onClick(id, () => {
      use();
      board.collapse();
      input("several").checked = false;
      board.focus();
    });
  tool("cage", () => {
    const sum = input("sum").valueAsNumber;
    play({ cage: Number.isNaN(sum) ? null : Math.trunc(sum) });
    input("sum").value = "";
  });
  tool("uncage", () => play("uncage"));
  tool("region", addRegion);
  tool("hole", () => play("holes"));
  input("sum").addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    element("cage").click();
  });
  onChange(({ symbols, isPath }, move) => {
    element("sudoku-tools").hidden = symbols.length === 0;
    element("hole").hidden = !isPath;
    // Givens and cages may be added while the regions are half drawn.
    if (move && !(typeof move === "object" && "regions" in move)) return;
    draft.clear();
    drawn = 0;
    showDraft();
  });
}
