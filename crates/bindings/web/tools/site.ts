/** Writes the site. Its arguments are the folder with `page.wasm` and `pdf.wasm`, and the site's. */

import { createHash } from "node:crypto";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { splitByProfile } from "./profile";

const SAMPLES = "../../../puzzles";
const [built = "", site = ""] = process.argv.slice(2);

const paths = readdirSync(SAMPLES, { recursive: true, encoding: "utf8" })
  .filter((path) => /\.(toml|txt)$/.test(path))
  .sort(new Intl.Collator("en", { numeric: true }).compare);
const samples = Object.fromEntries(
  paths.map((path) => [path, readFileSync(join(SAMPLES, path), "utf8")]),
);
const samplesJson = JSON.stringify(samples);

const [core, rest] = await splitByProfile(readFileSync(join(built, "page.wasm")), samples);
const modules = { core, rest, pdf: readFileSync(join(built, "pdf.wasm")) };

// A browser replaces the files that it keeps when the service worker's text changes.
const hash = createHash("sha256").update(samplesJson);
for (const module of Object.values(modules)) hash.update(module);
for (const file of readdirSync("page").sort()) hash.update(readFileSync(join("page", file)));
const version = hash.digest("hex").slice(0, 12);

for (const file of readdirSync(site)) {
  if (/^puzzles-(core|rest|pdf)-\w+\.wasm$/.test(file)) rmSync(join(site, file));
}
for (const [part, module] of Object.entries(modules)) {
  writeFileSync(join(site, `puzzles-${part}-${version}.wasm`), module);
}
writeFileSync(join(site, "samples.json"), samplesJson);
for (const file of ["index.html", "icon.svg"]) copyFileSync(join("page", file), join(site, file));
buildSync({
  entryPoints: ["page/main.ts", "page/worker.ts", "page/offline.ts", "page/style.css"],
  define: { VERSION: JSON.stringify(version) },
  outdir: site,
  bundle: true,
  minify: true,
  target: ["es2022", "safari16.4"],
});
