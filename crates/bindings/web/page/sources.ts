/** The ways in for a puzzle: a link, pasted text, a file, a sample, the generator, an empty board. */

import { button, byId, closeDialogs, element, input, isField, make, onClick, select } from "./dom";
import { advance, board } from "./game";
import { sayGrade } from "./help";
import { Refusal } from "./kit";
import type { Scene } from "./protocol";
import { say } from "./status";
import { kit, run, search } from "./tasks";
import { type Mode, setMode } from "./typing";

/** Longer text is opened without being shown, since a text area would take seconds to lay it out. */
const MAX_SHOWN_TEXT = 50_000;

/** What an empty board of a kind needs beside its givens. */
const DRAWING: Record<string, string[]> = {
  killer: ["Drag over the cells of a cage, type its sum, and press Cage."],
  jigsaw: ["Drag over the cells of each region in turn, and press Region."],
};

export interface Source {
  name: string;
  kind: string;
  file: Blob;
}

/** The file of several puzzles that is being stepped through. */
let opened: (Source & { index: number }) | undefined;

export const openedFile = (): Source | undefined => opened;

export const freshSeed = (): number => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;

function begin(scene: Scene, mode: Mode = "enter"): void {
  closeDialogs();
  setMode(mode);
  advance(scene);
}

function forgetLink(): void {
  history.replaceState(null, "", location.pathname + location.search);
}

function beginAlone(scene: Scene, mode: Mode): void {
  opened = undefined;
  element("file").hidden = true;
  forgetLink();
  begin(scene, mode);
  board.focus();
}

async function open(
  source: Source,
  index: number,
  origin: "link" | "other" = "other",
): Promise<void> {
  const { name, kind, file } = source;
  const { scene, unreadable, total, hasMore } = await kit.call("open", { name, kind, index }, file);
  if (scene || total > 1) {
    opened = total > 1 ? { ...source, index } : undefined;
    element("file").hidden = !opened;
    const count = `${total.toLocaleString("en")}${hasMore ? " or more" : ""}`;
    element("file-name").textContent = `${name || "Text"}: ${index + 1} of ${count}`;
    button("previous").disabled = index === 0;
    button("next").disabled = index + 1 === total;
    closeDialogs();
  }
  if (unreadable) throw new Refusal(unreadable);
  if (origin === "other") forgetLink();
  if (scene) begin(scene);
}

function openFile(name: string, file: Blob): void {
  const kind = document.querySelector("#open-dialog[open]") ? select("read-kind").value : "";
  run("Reading", () => open({ name, kind, file }, 0));
}

const openText = (text: string): void => openFile("", new Blob([text]));

/** Opens what follows `#` in the address. */
export function openLink(): Promise<void> {
  // A stray % is part of the puzzle, so each run of escapes is decoded alone.
  const text = location.hash.slice(1).replace(/(%[0-9a-f]{2})+/gi, (escapes) => {
    const bytes = escapes
      .split("%")
      .slice(1)
      .map((byte) => Number.parseInt(byte, 16));
    return new TextDecoder().decode(new Uint8Array(bytes));
  });
  return open({ name: "", kind: "", file: new Blob([text]) }, 0, "link");
}

let samples: Record<string, string> = {};

export async function loadSamples(): Promise<void> {
  samples = await (await fetch("samples.json")).json();
  const groups = new Map<string, HTMLOptGroupElement>();
  for (const path of Object.keys(samples)) {
    const [folder = "", name = ""] = path.split(/[/.]/);
    const group = groups.get(folder) ?? make("optgroup", { label: folder });
    groups.set(folder, group);
    group.append(
      new Option(`${folder}: ${name.replaceAll("-", " ").replace(/(\d)x/, "$1×")}`, path),
    );
  }
  select("sample").append(...groups.values());
  select("sample").value = "sudoku/9x9.toml";
}

/** Reads the sample that is chosen in the list. */
export async function chosenSample(): Promise<Scene | null> {
  const { name, kind, file } = sample();
  return (await kit.call("open", { name, kind, index: 0 }, file)).scene;
}

function sample(): Source {
  const name = select("sample").value;
  return { name, kind: "", file: new Blob([samples[name] ?? ""]) };
}

function listenForFiles(): void {
  const picker = input("picker");
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    if (file) openFile(file.name, file);
    picker.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) openFile(file.name, file);
    else openText(event.dataTransfer?.getData("text/plain") ?? "");
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!text || (isField(event.target) && text.length <= MAX_SHOWN_TEXT)) return;
    event.preventDefault();
    openText(text);
  });
}

export function startSources(): void {
  const wanted = (): { kind: string; size: string } => ({
    kind: select("kind").value,
    size: input("size").value.trim(),
  });
  const turn = (by: number): void =>
    run("Reading", async () => {
      if (opened && opened.index + by >= 0) await open(opened, opened.index + by);
    });
  listenForFiles();
  addEventListener("hashchange", () => location.hash && run("Reading", openLink));
  onClick("read", () => openText(byId("text", HTMLTextAreaElement).value));
  onClick("previous", () => turn(-1));
  onClick("next", () => turn(1));
  onClick("open-sample", () => run("Reading", () => open(sample(), 0)));
  onClick("generate", () =>
    search("Generating", async () => {
      const request = { ...wanted(), grade: select("grade").value, seed: freshSeed() };
      beginAlone(await kit.call("generate", request), "enter");
      await sayGrade();
    }),
  );
  onClick("empty", () =>
    run("Working", async () => {
      beginAlone(await kit.call("empty", wanted()), "give");
      const drawing = DRAWING[select("kind").value] ?? [];
      say("plain", ...drawing, "Type the givens. Then solve the puzzle, or choose Play.");
    }),
  );
}
