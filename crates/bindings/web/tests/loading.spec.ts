import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import {
  button,
  expect,
  idle,
  line,
  PUZZLE,
  paste,
  press,
  SMALL,
  SOLUTION,
  status,
  test,
  visit,
} from "./support";

/** The rehearsal reads no YAML, so this needs the rest of the kit. */
const RARE = `---\nkind: sudoku\ngrid: "${SMALL}"\n`;

test.describe("without the rest of the kit", () => {
  test.use({ withheld: /rest/ });

  test("under 1 MB solves a sample of every kind and rule", async ({ page, host }) => {
    const samples = JSON.parse(readFileSync(join(process.env.SITE ?? "", "samples.json"), "utf8"));
    const paths = Object.keys(samples);
    const isFirstOfKind = (path: string): boolean =>
      path === paths.find((other) => other.split("/")[0] === path.split("/")[0]);
    await visit(page);
    for (const path of paths.filter(
      (path) => isFirstOfKind(path) || path.startsWith("variants/"),
    )) {
      await paste(page, samples[path]);
      await expect(status(page), path).toHaveAttribute("data-tone", "plain");
      await button(page, "Solve").dispatchEvent("click");
      await idle(page);
      await expect(status(page), path).toContainText("Solved in");
    }
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const sizes = [...host.served.values()].map((file) => gzipSync(file).length);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(1_000_000);
  });

  test("what needs it says so, and the game goes on", async ({ page }) => {
    await visit(page, PUZZLE);
    await paste(page, RARE);
    await expect(status(page)).toContainText("could not be loaded");
    await press(page, "Solve");
    expect(await line(page)).toBe(SOLUTION);
  });
});

for (const folder of ["/", "/a/b%20c/"]) {
  test.describe(`under ${folder}`, () => {
    test.use({ folder });

    test("the page works with its host gone", async ({ page, host }) => {
      await page.clock.install({ time: 0 });
      await page.clock.pauseAt(3_600_000);
      await visit(page, PUZZLE);
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      await page.clock.fastForward("01:00");
      const kept = (): Promise<string> =>
        page.evaluate(async () => {
          const cache = await caches.open((await caches.keys())[0] ?? "");
          return (await cache.keys()).map(({ url }) => url).join();
        });
      await expect.poll(kept).toContain("puzzles-rest");
      host.stop();
      await page.reload();
      await idle(page);
      await press(page, "Solve");
      expect(await line(page)).toBe(SOLUTION);
      await paste(page, RARE);
      expect(await line(page)).toBe(SMALL);
    });
  });
}
