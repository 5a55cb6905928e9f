/** The files of the kit. Their names have the build's hash, so parts of two builds never meet. */

declare const VERSION: string;

/** What everyday work needs. Every other function in it is a trap. */
export const CORE = `puzzles-core-${VERSION}.wasm`;
/** The bodies of those other functions. */
export const REST = `puzzles-rest-${VERSION}.wasm`;
/** The whole kit again, with PDF and its fonts. */
export const PDF = `puzzles-pdf-${VERSION}.wasm`;
