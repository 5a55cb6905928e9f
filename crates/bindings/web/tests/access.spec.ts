import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import {
  button,
  cell,
  expect,
  idle,
  keys,
  line,
  PUZZLE,
  paste,
  press,
  SMALL,
  status,
  test,
  visit,
} from "./support";

async function expectNoFault(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(grave.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
}

const overflow = (page: Page): Promise<number> =>
  page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds no serious fault in ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await visit(page, SMALL);
    await page.getByLabel("Edit puzzle").check();
    await press(page, "Hint", "Show step");
    await expectNoFault(page);
    for (const dialog of ["New", "Open", "Share", "Print", "Help"]) {
      await press(page, dialog);
      await expectNoFault(page);
      await keys(page, "Escape");
    }
  });
}

test("the keyboard alone finishes a puzzle", async ({ page }) => {
  await visit(page, "12343412214343..");
  await keys(page, ...Array(6).fill("Tab"));
  await expect(cell(page, 1, 1)).toBeFocused();
  await keys(page, "PageDown", "End", "1", "ArrowLeft", "2");
  await expect(status(page)).toContainText("complete");
  await keys(page, "Tab");
  await expect(page.getByRole("radio", { name: "Play" })).toBeFocused();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a finger plays, and nothing is wider than the screen", async ({ page }) => {
    await visit(page, PUZZLE);
    await cell(page, 1, 2).tap();
    await button(page, "1").tap();
    await idle(page);
    expect(await line(page)).toBe(`81${PUZZLE.slice(2)}`);
    await expect(button(page, "Hint")).toBeInViewport();
    expect(await overflow(page)).toBe(0);
    await expectNoFault(page);
  });

  test("a large board scrolls in its frame, and zooms", async ({ page }) => {
    await visit(page);
    await paste(page, 'kind = "sudoku"\nsize = 36');
    const side = async (): Promise<number> => (await cell(page, 1, 1).boundingBox())?.width ?? 0;
    const before = await side();
    expect(before).toBeGreaterThan(20);
    await press(page, "Zoom out");
    expect(await side()).toBeLessThan(before);
    await cell(page, 36, 36).tap();
    await keys(page, "z");
    await expect(cell(page, 36, 36)).toHaveText("Z");
    expect(await overflow(page)).toBe(0);
  });
});
