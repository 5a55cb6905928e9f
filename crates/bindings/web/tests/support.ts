/** A static host on loopback for each test, and the actions of a user. */

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

/** Arto Inkala's puzzle, and its one solution. */
export const PUZZLE =
  "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
export const SOLUTION =
  "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
export const SMALL = "12..3..22..3..21";

/** The modules get no type, as on a host that does not know theirs. */
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

interface Host {
  url: string;
  /** The files that have been asked for, by name. */
  served: Map<string, Buffer>;
  stop(): void;
}

export const test = base.extend<{ folder: string; withheld: RegExp | undefined; host: Host }>({
  folder: ["/school/puzzles/", { option: true }],
  withheld: [undefined, { option: true }],
  host: async ({ folder, withheld }, use) => {
    const served = new Map<string, Buffer>();
    const server = createServer(async ({ url = "" }, response) => {
      const name = url.slice(folder.length) || "index.html";
      const file = await readFile(join(process.env.SITE ?? "", name)).catch(() => undefined);
      if (!file || !url.startsWith(folder) || withheld?.test(name))
        return response.writeHead(404).end();
      served.set(name, file);
      response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(file);
    });
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    const { port } = server.address() as { port: number };
    const stop = (): void => server.close().closeAllConnections();
    await use({ url: `http://127.0.0.1:${port}${folder}`, served, stop });
    stop();
  },
  baseURL: ({ host }, use) => use(host.url),
  // Every test also shows that the page throws nothing, and asks nothing of another host.
  page: async ({ page, host }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(host.url) && !url.startsWith("blob:")) faults.push(url);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** Waits until the page has done all that it was asked. */
export const idle = (page: Page): Promise<void> =>
  expect(page.locator("main")).toHaveAttribute("aria-busy", "false");

export async function visit(page: Page, line = ""): Promise<void> {
  await page.goto(line ? `./#${encodeURIComponent(line)}` : "./");
  await idle(page);
}

export const button = (page: Page, name: string): Locator =>
  page.getByRole("button", { name, exact: true });

export async function press(page: Page, ...names: string[]): Promise<void> {
  for (const name of names) {
    await button(page, name).click();
    await idle(page);
  }
}

export async function keys(page: Page, ...names: string[]): Promise<void> {
  for (const name of names) await page.keyboard.press(name);
  await idle(page);
}

/** Pastes on the page, outside any field. */
export async function paste(page: Page, text: string): Promise<void> {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
  await idle(page);
}

export const cell = (page: Page, row: number, column: number): Locator =>
  page.locator(`[role=gridcell][aria-label^="Row ${row}, column ${column}:"]`);

/** The cells whose names have this word. */
export const cellsThatAre = (page: Page, word: string): Locator =>
  page.locator(`[role=gridcell][aria-label*="${word}"]`);

export const status = (page: Page): Locator => page.getByRole("status");

/** The board's values on one line, with a dot for a blank. */
export async function line(page: Page): Promise<string> {
  const texts = await page.locator("[role=gridcell]").allTextContents();
  return texts.map((text) => text || ".").join("");
}

/** The file that a button saves. */
export async function saved(page: Page, name: string): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFile(await download.path());
}
