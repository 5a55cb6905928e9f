/** A running module. `src/lib.rs` has what it exports, and `src/host.rs` what it imports. */

import type { Bytes } from "./code-section";

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  respond(length: number): void;
}

export interface Host {
  milliseconds(): number;
  progress(fraction: number): void;
}

export interface Instance {
  memory(start: number, length: number): Bytes;
  respond(request: string, file: Bytes): { reply: object; file: Blob };
}

export async function instantiate(module: WebAssembly.Module, host: Host): Promise<Instance> {
  let last = { reply: {}, file: new Blob() };
  // Addresses beyond 2 GB arrive as negative numbers.
  const memory = (start: number, length: number): Bytes =>
    new Uint8Array(kit.memory.buffer, start >>> 0, length >>> 0);
  const reply = (json: number, jsonLength: number, file: number, fileLength: number): void => {
    const text = new TextDecoder().decode(memory(json, jsonLength));
    last = { reply: JSON.parse(text), file: new Blob([memory(file, fileLength)]) };
  };
  const { exports } = await WebAssembly.instantiate(module, { host: { ...host, reply } });
  const kit = exports as unknown as Exports;
  return {
    memory,
    respond(request, file) {
      const head = new TextEncoder().encode(request);
      const length = head.length + file.length;
      const inbox = memory(kit.reserve(length), length);
      inbox.set(head);
      inbox.set(file, head.length);
      kit.respond(head.length);
      return last;
    },
  };
}
