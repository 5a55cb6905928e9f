import {
  button,
  cell,
  cellsThatAre,
  expect,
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

test("a solution comes with its time, uniqueness and grade", async ({ page }) => {
  await visit(page, PUZZLE);
  await press(page, "Solve");
  expect(await line(page)).toBe(SOLUTION);
  await expect(status(page)).toContainText(/Solved in [\d.]+ .?s.*only solution.*Grade: extreme/);
  await press(page, "Hide");
  expect(await line(page)).toBe(PUZZLE);
});

test("clashes, suspects and differences are marked", async ({ page }) => {
  await visit(page, `88${PUZZLE.slice(2)}`);
  await press(page, "Solve");
  await expect(cellsThatAre(page, "wrong")).toHaveCount(2);
  await paste(page, `82${PUZZLE.slice(2)}`);
  await press(page, "Solve");
  await expect(status(page)).toContainText("no solution");
  await expect(cell(page, 1, 2)).toHaveAccessibleName(/suspect/);
  await paste(page, "12..34..21..43..");
  await press(page, "Solve");
  await expect(status(page)).toContainText("more than one solution");
  await expect(cellsThatAre(page, "highlighted")).not.toHaveCount(0);
});

test("long work shows progress, and is cancelled", async ({ page }) => {
  await visit(page, SMALL);
  await press(page, "Print");
  // Hours of work.
  await page.getByRole("textbox", { name: "Size" }).fill("25");
  await page.getByRole("combobox", { name: "Grade" }).selectOption("extreme");
  await page.getByRole("spinbutton", { name: "Puzzles" }).fill("1000");
  await button(page, "Make the PDF").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await press(page, "Cancel", "Close", "Solve");
  expect(await line(page)).toBe("1234341221434321");
});

test("a board too large to draw and a flood of text are refused", async ({ page }) => {
  await visit(page, SMALL);
  await paste(page, 'kind = "magic-square"\nsize = 500');
  await expect(status(page)).toContainText("too much for a page");
  await paste(page, "[{".repeat(500_000));
  await expect(status(page)).toHaveAttribute("data-tone", "bad");
  expect(await line(page)).toBe(SMALL);
});
