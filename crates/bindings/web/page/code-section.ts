/**
 * The function bodies of a WebAssembly module. The build takes the rarer ones out of the kit, and the
 * page puts them back when one is called. See "Binary Format" in the WebAssembly specification.
 */

export type Bytes = Uint8Array<ArrayBuffer>;

const HEADER_LENGTH = 8;
const CODE_SECTION = 10;

/** The unsigned LEB128 number at an offset, and the offset after it. */
export function readNumber(bytes: Bytes, start: number): [value: number, end: number] {
  for (let at = start, value = 0; at < bytes.length; at += 1) {
    const byte = bytes[at] ?? 0;
    value += (byte & 0x7f) * 128 ** (at - start);
    if (byte < 0x80) return [value, at + 1];
  }
  throw new Error("the module is cut short");
}

export const number = (value: number): number[] =>
  value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...number(value >>> 7)];

export function joined(parts: ArrayLike<number>[]): Bytes {
  const bytes = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

/** Where the code section starts, where its content does, and where it ends. */
function locate(module: Bytes): [start: number, content: number, end: number] {
  for (let start = HEADER_LENGTH; ; ) {
    const [length, content] = readNumber(module, start + 1);
    if (module[start] === CODE_SECTION) return [start, content, content + length];
    start = content + length;
  }
}

export function bodiesOf(module: Bytes): Bytes[] {
  let [count, at] = readNumber(module, locate(module)[1]);
  return Array.from({ length: count }, () => {
    const [length, start] = readNumber(module, at);
    at = start + length;
    return module.subarray(start, at);
  });
}

function section(bodies: ArrayLike<number>[]): Bytes {
  const sized = bodies.flatMap((body) => [number(body.length), body]);
  const content = joined([number(bodies.length), ...sized]);
  return joined([[CODE_SECTION], number(content.length), content]);
}

export function withBodies(module: Bytes, bodies: ArrayLike<number>[]): Bytes {
  const [start, , end] = locate(module);
  return joined([module.subarray(0, start), section(bodies), module.subarray(end)]);
}

/** A body with no locals and the one instruction `unreachable`. */
const TRAP = [0x00, 0x00, 0x0b];

/** The module with a trap for each function that is not kept, and a file of the bodies of those. */
export function split(module: Bytes, isKept: (index: number) => boolean): [Bytes, Bytes] {
  const bodies = bodiesOf(module);
  const core = bodies.map((body, index) => (isKept(index) ? body : TRAP));
  const rest = bodies.map((body, index) => (isKept(index) ? [] : body));
  return [withBodies(module, core), joined([module.subarray(0, HEADER_LENGTH), section(rest)])];
}

/** Undoes `split`. */
export function merge(core: Bytes, rest: Bytes): Bytes {
  const missing = bodiesOf(rest);
  const bodies = bodiesOf(core).map((body, index) =>
    missing[index]?.length ? missing[index] : body,
  );
  return withBodies(core, bodies);
}
