/** The service worker. It keeps the site's files, and each further module once it is fetched. */

import { CORE, PDF, REST } from "./modules";

/** A hash of the site, which `build` supplies. */
declare const VERSION: string;

/** The part of a service worker's events that is used here; the DOM's types lack them. */
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const FILES = ["./", "main.js", "worker.js", "style.css", "icon.svg", "samples.json"];
/** Copies of the site under other paths of one host share its caches. */
const PREFIX = `puzzles ${new URL(".", location.href).pathname} `;
const CACHE = PREFIX + VERSION;

function on(name: string, listener: (event: WorkerEvent) => void): void {
  addEventListener(name, (event) => listener(event as WorkerEvent));
}

async function keepFiles(): Promise<void> {
  const cache = await caches.open(CACHE);
  const fresh = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  await cache.addAll([...fresh, new Request(CORE, { cache: "force-cache" })]);
}

async function takeOver(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await (self as unknown as { clients: { claim(): Promise<void> } }).clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const cache = await caches.open(CACHE);
  const path = new URL(request.url).pathname.replace(/\/index\.html$/, "/");
  const kept = await cache.match(path, { ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(request);
  const isModule = [REST, PDF].some((name) => path.endsWith(name));
  if (response.ok && isModule) await cache.put(path, response.clone());
  return response;
}

on("install", (event) => event.waitUntil(keepFiles()));
on("activate", (event) => event.waitUntil(takeOver()));
on("fetch", (event) => {
  if (event.request.url.startsWith(`${location.origin}/`)) event.respondWith(answer(event.request));
});
