/** Fetches and compiles each module when it is first needed. */

import { type Bytes, merge } from "./code-section";
import { CORE, PDF, REST } from "./modules";

export type Loader = () => Promise<WebAssembly.Module>;

/** Keeps the result of `work`, unless it fails. */
function once<Result>(work: () => Promise<Result>): () => Promise<Result> {
  let kept: Promise<Result> | undefined;
  return () => {
    kept ??= work().catch((error: unknown) => {
      kept = undefined;
      throw error;
    });
    return kept;
  };
}

async function bytesOf(name: string): Promise<Bytes> {
  const response = await fetch(name).catch(() => undefined);
  if (!response?.ok)
    throw new Error("This needs a part of the page that could not be loaded. Are you offline?");
  return new Uint8Array(await response.arrayBuffer());
}

const coreBytes = once(() => bytesOf(CORE));
const restBytes = once(() => bytesOf(REST));

/** Fetches the rest for offline use: through the service worker, or else into memory. */
export const keepRest = (): Promise<Bytes> =>
  navigator.serviceWorker?.controller ? bytesOf(REST) : restBytes();

// Not `compileStreaming`, which fails on a host that does not know the file's type.
export const core: Loader = once(async () => WebAssembly.compile(await coreBytes()));
export const whole: Loader = once(async () =>
  WebAssembly.compile(merge(await coreBytes(), await restBytes())),
);
export const withPdf: Loader = once(async () => WebAssembly.compile(await bytesOf(PDF)));
