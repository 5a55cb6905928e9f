/** The ways out for a puzzle: a link, a picture, a puzzle file, a booklet, a file of solutions. */

import { closeDialogs, dialog, download, element, input, make, onClick, select } from "./dom";
import { scene } from "./game";
import type { Reply } from "./kit";
import type { Format } from "./protocol";
import { freshSeed, openedFile, type Source } from "./sources";
import { say } from "./status";
import { kit, pdfKit, run } from "./tasks";

/** A PNG has so many pixels to a unit of the SVG, unless a side would pass what phones can hold. */
const PNG_SCALE = 2;
const MAX_PNG_SIDE = 4096;

const onBoard = (): Source => ({ name: "", kind: "", file: new Blob([scene().position]) });

function write(
  { name, kind, file }: Source,
  format: Format,
  solves = false,
): Promise<Reply<"write">> {
  const request = { name, kind, solves, format, paper: select("paper").value };
  return (format === "pdf" ? pdfKit : kit).call("write", request, file);
}

function deliver(name: string, file: Blob, notes: string[]): void {
  download(name, file);
  closeDialogs();
  say("good", `Saved as ${name}.`, ...notes);
}

async function toPng(svg: Blob): Promise<Blob> {
  const image = make("img", {
    src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })),
  });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(PNG_SCALE, MAX_PNG_SIDE / Math.max(image.width, image.height));
  const canvas = make("canvas", { width: image.width * scale, height: image.height * scale });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("The browser could not make a PNG; try SVG.");
  return png;
}

async function saveBoard(format: "svg" | "png" | "pdf" | "toml"): Promise<void> {
  const { file, notes } = await write(
    onBoard(),
    format === "png" ? "svg" : format,
    input("with-solution").checked,
  );
  deliver(`${scene().kind}.${format}`, format === "png" ? await toPng(file) : file, notes);
}

async function solveFile(format: "" | "pdf", name: string): Promise<void> {
  const source = openedFile();
  if (!source) return;
  const { file, notes, totals, milliseconds } = await write(source, format, true);
  const counts = totals.map(([status, count]) => `${count.toLocaleString("en")} ${status}`);
  deliver(name, file, [`${counts.join(", ")} in ${Math.ceil(milliseconds)} ms.`, ...notes]);
}

/** The plan that `puzzles book` would read. A JSON string is also a TOML string. */
function plan(): string {
  const line = (key: string, value: string | number): string =>
    value ? `${key} = ${JSON.stringify(value)}` : "";
  const size = input("book-size").value.trim();
  return [
    "[book]",
    line("title", input("book-title").value || "Puzzles"),
    line("paper", select("paper").value),
    line("copies", input("copies").valueAsNumber),
    "[[chapter]]",
    line("kind", select("book-kind").value),
    line("size", Number(size) || size),
    line("difficulty", select("book-grade").value),
    line("count", input("count").valueAsNumber),
  ].join("\n");
}

async function saveBook(): Promise<void> {
  const { file, notes } = await pdfKit.call("book", { seed: freshSeed() }, new Blob([plan()]));
  deliver(input("copies").valueAsNumber ? "worksheets.pdf" : "booklet.pdf", file, notes);
}

async function share(): Promise<void> {
  const { line } = await kit.call("link", { position: scene().position });
  // Commas and colons may stay, which makes a link a third shorter.
  const hash = encodeURIComponent(line).replaceAll("%2C", ",").replaceAll("%3A", ":");
  input("link").value = new URL(`#${hash}`, location.href).href;
  element("copy").textContent = "Copy";
  dialog("share-dialog").showModal();
  input("link").select();
}

async function copy(): Promise<void> {
  input("link").select();
  try {
    await navigator.clipboard.writeText(input("link").value);
    element("copy").textContent = "Copied";
  } catch {
    element("copy").textContent = "Copy it by hand";
  }
}

export function startSaving(): void {
  for (const format of ["svg", "png", "pdf", "toml"] as const) {
    onClick(`save-${format}`, () => run("Drawing", () => saveBoard(format)));
  }
  onClick("solve-all", () => run("Solving", () => solveFile("", "solutions.txt")));
  onClick("print-all", () => run("Printing", () => solveFile("pdf", "booklet.pdf")));
  onClick("book", () => run("Making puzzles", saveBook));
  onClick("share", () => run("Working", share));
  onClick("copy", copy);
}
