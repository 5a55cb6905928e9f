/**
 * Profile-guided module splitting. The kit is run with a flag for each function, and those that
 * everyday work calls make up the core. A wrong guess costs a download, never an answer.
 */

import { gzipSync } from "node:zlib";
import {
  type Bytes,
  bodiesOf,
  joined,
  number,
  readNumber,
  split,
  withBodies,
} from "../page/code-section";
import { instantiate } from "../page/instance";
import { type Call, rehearsal } from "./rehearsal";

/** The most gzipped bytes of the core. With the other files that is just under 1 MB. */
const MAX_CORE = 950_000;

/** Makes a function set the byte at address `index`: the far end of the stack, which is never reached. */
function flagging(body: Bytes, index: number): Bytes {
  let [locals, start] = readNumber(body, 0);
  for (; locals > 0; locals -= 1) start = readNumber(body, start)[1] + 1;
  // i32.const 0, i32.const 1, i32.store8 offset=index
  const store = [0x41, 0, 0x41, 1, 0x3a, 0, ...number(index)];
  return joined([body.subarray(0, start), store, body.subarray(start)]);
}

/** The core, with as many stages of the rehearsal as fit, and the rest. */
export async function splitByProfile(
  module: Bytes,
  samples: Record<string, string>,
): Promise<[Bytes, Bytes]> {
  const bodies = bodiesOf(module);
  const flagged = await WebAssembly.compile(withBodies(module, bodies.map(flagging)));
  // A clock that counts its readings makes every build alike.
  let readings = 0;
  const kit = await instantiate(flagged, { milliseconds: () => readings++, progress() {} });
  const call: Call = (name, request, text = "") =>
    kit.respond(JSON.stringify({ [name]: request }), new TextEncoder().encode(text)).reply as never;

  let parts = split(module, () => false);
  for (const stage of rehearsal(call, samples)) {
    const flags = kit.memory(0, bodies.length);
    const next = split(module, (index) => flags[index] === 1);
    const size = gzipSync(next[0]).length;
    console.log(
      `${size > MAX_CORE ? "Too large" : "The core"} with ${stage}: ${size} bytes gzipped`,
    );
    if (size > MAX_CORE) break;
    parts = next;
  }
  return parts;
}
