/** Starts the page. */

import { capitalised, dialog, onClick, select } from "./dom";
import { advance, resume } from "./game";
import { startHelp } from "./help";
import { keepRest } from "./loading";
import { startSaving } from "./saving";
import { startSetting } from "./setting";
import { chosenSample, loadSamples, openLink, startSources } from "./sources";
import { kit, run } from "./tasks";
import { startTyping } from "./typing";

/** The rest of the kit is fetched for offline use after so many milliseconds; a short visit is spared it. */
const REST_DELAY = 20_000;

async function fillMenus(): Promise<void> {
  const [{ kinds, grades }] = await Promise.all([kit.call("catalogue", {}), loadSamples()]);
  for (const id of ["kind", "read-kind", "book-kind"]) {
    select(id).append(...kinds.map(({ name, title }) => new Option(capitalised(title), name)));
  }
  for (const id of ["grade", "book-grade"]) {
    select(id).append(...grades.map((grade) => new Option(capitalised(grade), grade)));
  }
}

async function showSample(): Promise<void> {
  const scene = await chosenSample();
  if (scene) advance(scene);
}

async function showFirstPuzzle(): Promise<void> {
  if (await resume()) return;
  if (!location.hash) return showSample();
  await openLink().catch(async (error: unknown) => {
    const [hash, address] = [location.hash, location.pathname + location.search];
    // The sample is not to be saved as the game of a link that could not be read.
    history.replaceState(null, "", address);
    if (!(await resume())) await showSample();
    history.replaceState(null, "", address + hash);
    throw error;
  });
}

startTyping();
startSetting();
startHelp();
startSources();
startSaving();
for (const name of ["new", "open", "print", "keys"]) {
  onClick(name, () => {
    dialog(`${name}-dialog`).querySelector(".message")?.replaceChildren();
    dialog(`${name}-dialog`).showModal();
  });
}
run("Loading", async () => {
  await fillMenus();
  // Only pages on HTTPS or loopback may have one. Others work as long as they stay open.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
  setTimeout(() => keepRest().catch(() => {}), REST_DELAY);
  await showFirstPuzzle();
});
