/** Does what the user asks for in order, with progress and a way to cancel. */

import { byId, element, onClick } from "./dom";
import { Cancelled, Kit, Refusal } from "./kit";
import { core, whole, withPdf } from "./loading";
import { say, sayFault } from "./status";

/** Work that ends sooner than this, in milliseconds, shows no progress bar. */
const TICK = 250;

const bar = byId("progress", HTMLProgressElement);
const showProgress = (fraction: number): void => {
  bar.value = fraction;
};

export const kit = new Kit(showProgress, core, whole);
/** The same with PDF and its fonts. */
export const pdfKit = new Kit(showProgress, withPdf);

let last = Promise.resolve();
let waiting = 0;
let isSearching = false;

export function cancel(): void {
  kit.cancel();
  pdfKit.cancel();
}

function report(error: unknown): void {
  if (error instanceof Cancelled) say("plain", "Cancelled.");
  else if (error instanceof Refusal) sayFault(error.fault);
  else
    sayFault({
      message: error instanceof Error ? error.message : String(error),
      excerpt: "",
      place: null,
    });
}

async function carryOut(label: string, task: () => Promise<void>): Promise<void> {
  const began = performance.now();
  bar.removeAttribute("value");
  const timer = setInterval(() => {
    // An open dialog would keep the Cancel button out of reach.
    (document.querySelector("dialog[open]") ?? document.body).append(element("working"));
    element("doing").textContent = `${label}… ${Math.round((performance.now() - began) / 1000)} s`;
    element("working").hidden = false;
  }, TICK);
  await task().catch(report);
  clearInterval(timer);
  element("working").hidden = true;
  isSearching = false;
  waiting -= 1;
  element("main").ariaBusy = String(waiting > 0);
}

/** Runs a task after the earlier ones. A search that is under way gives way to it. */
export function run(label: string, task: () => Promise<void>): void {
  if (isSearching) cancel();
  waiting += 1;
  element("main").ariaBusy = "true";
  last = last.then(() => carryOut(label, task));
}

/** Runs a task that only looks at the board, and so may be dropped when the user moves on. */
export function search(label: string, task: () => Promise<void>): void {
  run(label, () => {
    isSearching = true;
    return task();
  });
}

onClick("cancel", cancel);
