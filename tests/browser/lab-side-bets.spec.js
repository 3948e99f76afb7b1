// Defining a side bet on the lab's page.

import { execFileSync } from "node:child_process";

import { BINARY, expect, expectAccessible, test } from "./fixture.js";
import { press } from "./table.js";

const section = (page, title) =>
  page.locator("section").filter({ has: page.getByRole("heading", { name: title, exact: true }) });

test("a side bet is defined, priced, kept in the link and the file, and dealt", async ({
  page,
  anotherBrowser,
}) => {
  await page.goto("/lab#v=2&tool=side-bets");
  await press(page, "Define your own");
  const form = page.getByRole("group", { name: /^Your side bet/ });
  const line = (number) => form.getByRole("group", { name: `Line ${number}` });
  await expect(form.getByLabel("Title")).toBeFocused();
  await form.getByLabel("Title").fill("Hot <3");
  await line(2).getByLabel("Pays").fill("4");
  for (const [number, total, odds] of [
    [3, "20", "2"],
    [4, "19", "1"],
    [5, "21", "100"],
  ]) {
    await press(page, "Add a line");
    await line(number).getByLabel(`Line ${number}`).fill(total);
    await line(number).getByLabel("Total", { exact: true }).fill(total);
    await line(number).getByLabel("Pays").fill(odds);
  }
  await line(5).getByLabel("Line 5").fill("7-7-7");
  await line(5).getByLabel("When").selectOption("ranks");
  await line(5).getByLabel("Has ranks", { exact: true }).fill("7 7 7");
  await expect(line(5).getByRole("alert")).toContainText("It can never be paid");
  for (const number of [5, 4, 3, 2]) {
    await line(number).getByRole("button", { name: "Move up" }).click();
  }
  await expect(section(page, "Hot <3")).toContainText("5.4894%");
  await expect(form).toContainText("House edge 5.49%");
  await expectAccessible(page);

  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, "Rules file")]);
  const priced = execFileSync(BINARY, ["side-bets", "--json", "--rules", await saved.path()]);
  expect(JSON.parse(priced).hot_3.ev).toBeCloseTo(-0.054894, 6);

  await page.getByLabel("Cards already dealt").fill("7H");
  await expect(section(page, "Hot <3")).toContainText("6.03");
  await expect(page).toHaveURL(/seen=7H/);
  const other = await anotherBrowser();
  await other.goto(page.url());
  await expect(section(other, "Hot <3")).toContainText("6.03");
  await press(other, "Play these rules");
  await expect(other).toHaveURL(/\/table\//);
  await expect(other.locator(".felt")).toContainText("Hot <3");
});
