/** Runs the module off the main thread. */

import { type Host, type Instance, instantiate } from "./instance";
import type { FromWorker, ToWorker } from "./protocol";

/** The least change in progress that is worth a message. */
const PROGRESS_STEP = 0.01;

let kit: Instance | undefined;
let told = 0;

const post = (message: FromWorker): void => postMessage(message);

const host: Host = {
  milliseconds: () => performance.now(),
  progress(fraction) {
    if (Math.abs(fraction - told) < PROGRESS_STEP) return;
    told = fraction;
    post({ progress: fraction });
  },
};

async function respond({ module, request, file }: ToWorker): Promise<void> {
  kit ??= await instantiate(module, host);
  const bytes = new Uint8Array(file ? await file.arrayBuffer() : []);
  const began = performance.now();
  told = 0;
  post({ ...kit.respond(request, bytes), milliseconds: performance.now() - began });
}

addEventListener("message", (event: MessageEvent<ToWorker>) => {
  respond(event.data).catch((error: unknown) => post({ crash: String(error) }));
});
