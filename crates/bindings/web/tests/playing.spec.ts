import {
  cell,
  cellsThatAre,
  expect,
  idle,
  keys,
  line,
  press,
  SMALL,
  saved,
  status,
  test,
  visit,
} from "./support";

test("entries and marks are written, checked, undone and redone", async ({ page }) => {
  await visit(page, SMALL);
  await cell(page, 1, 3).click();
  await keys(page, "4", "ArrowRight", "Shift+Digit3", "Shift+Digit4");
  await expect(cell(page, 1, 4)).toHaveAccessibleName(/marks 3 4/);
  await press(page, "Check");
  await expect(cellsThatAre(page, "wrong")).toHaveAccessibleName(/Row 1, column 3: 4, entry/);
  await press(page, "Undo", "Undo", "Undo", "Check");
  expect(await line(page)).toBe(SMALL);
  await expect(status(page)).toContainText("No mistake");
  await keys(page, "Control+y");
  await expect(cell(page, 1, 3)).toHaveText("4");
  await cell(page, 1, 1).click();
  await keys(page, "3");
  await expect(cell(page, 1, 1)).toHaveText("1");
});

test("a hint nudges, shows its step, and takes it", async ({ page }) => {
  await visit(page, SMALL);
  await press(page, "Hint");
  await expect(status(page)).toContainText("Look");
  await expect(cellsThatAre(page, "changed by the hint")).toHaveCount(0);
  await press(page, "Show step");
  await expect(cellsThatAre(page, "changed by the hint")).toHaveCount(1);
  expect(await line(page)).toBe(SMALL);
  await press(page, "Apply step");
  await expect(cellsThatAre(page, "entry")).toHaveCount(1);
});

test("a game survives a reload, and a link shares it", async ({ page, browser }) => {
  await visit(page, SMALL);
  await cell(page, 1, 3).click();
  await keys(page, "3", "ArrowRight", "Space", "4");
  await page.reload();
  await idle(page);
  await press(page, "Share");
  const friend = await browser.newPage();
  await friend.goto(await page.getByRole("textbox", { name: "Link" }).inputValue());
  await expect(cell(friend, 1, 3)).toHaveAccessibleName(/3, entry/);
  await expect(cell(friend, 1, 4)).toHaveAccessibleName(/marks 4/);
  await friend.close();
  await press(page, "Close", "Undo", "Undo");
  expect(await line(page)).toBe(SMALL);
});

test("a board, a booklet and worksheets are saved", async ({ page, host }) => {
  const print = async (name: string): Promise<string> => {
    await press(page, "Print");
    return (await saved(page, name)).toString("latin1");
  };
  await visit(page, SMALL);
  expect(await print("SVG")).toContain("<svg");
  expect(await print("PNG")).toMatch(/^.PNG/);
  expect(await print("TOML")).toContain('kind = "sudoku"');
  expect([...host.served.keys()].join()).not.toContain("pdf");
  expect(await print("PDF")).toMatch(/^%PDF/);
  expect(await print("Make the PDF")).toMatch(/^%PDF/);
  await press(page, "Print");
  await page.getByLabel("Worksheets").fill("3");
  expect(String(await saved(page, "Make the PDF"))).toMatch(/^%PDF/);
  await expect(status(page)).toContainText("worksheets.pdf");
});
