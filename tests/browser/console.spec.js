// The console's orders and searches, when things change under them.

import { enterPit, figure, regular } from "./books.js";
import { expect, test } from "./fixture.js";
import { button, dealUntilTurn, playOut, press, toast } from "./table.js";

test.use({ serverFlags: "--seed 3", timezoneId: "UTC" });

const failure = (page) => page.getByRole("dialog").getByRole("alert");

test("a void that is confirmed late is refused, and a double click pauses", async ({
  page,
  server,
}) => {
  const table = await server.openTable();
  const ada = await regular(server, table, "Ada", 0);
  const seen = await dealUntilTurn(ada, table);
  await enterPit(page, `/pit/tables/${table}`);
  await press(page, "Void round");
  await playOut(ada, table, seen);
  await dealUntilTurn(ada, table);
  await page.getByLabel("Reason").fill("late");
  await press(page, "Void the round");
  await expect(failure(page)).toContainText(`That was for round ${seen.round}`);
  await press(page, "Close");

  await button(page, "Pause").hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await expect(button(page, "Resume")).toBeVisible();
  }
  await press(page, "Seat a bot");
  await expect(page.getByRole("link", { name: "Bot" })).toBeVisible();
  expect(await server.call("GET", `/tables/${table}`)).toMatchObject({
    status: "paused",
    phase: "player_turns",
  });
});

test("saving keeps a change that was made meanwhile, and shows it first", async ({
  page,
  server,
}) => {
  const table = await server.openTable();
  await enterPit(page, `/pit/tables/${table}`);
  await press(page, "Rules and settings");
  await page.getByLabel("Largest bet").fill("1,000");
  await server.call("PATCH", `/tables/${table}`, { name: "Salon", rules: { soft17: "hit" } });
  await press(page, "Save changes");
  await expect(failure(page)).toContainText("name Salon; on soft 17 hits (was stands)");
  await press(page, "Save changes");
  await expect(toast(page)).toHaveText("Saved.");
  expect(await server.call("GET", `/tables/${table}`)).toMatchObject({
    name: "Salon",
    rules: { soft17: "hit", max_bet: "1000.00" },
  });
});

test("a game keeps the limits that were typed, and a fault is worded and goes with its cause", async ({
  page,
}) => {
  await enterPit(page);
  await press(page, "Open a table");
  await page.getByLabel("Name").fill("High");
  await page.getByLabel("Least bet").fill("600");
  await page.getByLabel("Game").selectOption("european");
  await expect(page.getByLabel("Least bet")).toHaveValue("600");
  await press(page, "Open the table");
  await expect(failure(page)).toHaveText(
    "Least bet is 600.00, which is above the largest bet of 500.00.",
  );
  await page.getByLabel("Least bet").fill("50");
  await expect(page.getByRole("dialog")).not.toContainText("above");
  await expect(page.getByLabel("Game")).toHaveValue("european");
  await page.getByLabel("Chips").fill("250 500");
  await expect(page.getByRole("dialog")).toContainText("Make no side bet from 1.00 to 100.00.");
});

test("a search finds a name without its accent, and a number", async ({ page, server }) => {
  const { id } = await server.guest("Émile");
  await server.guest("Ada");
  for (const name of [..."abcdef", "Salle Émile"]) await server.openTable({ name });
  await enterPit(page);
  for (const [typed, name] of Object.entries({ emile: "Salle Émile", "#14": "f" })) {
    await page.getByLabel("Find a table").fill(typed);
    await expect(page.locator(".floor-table h2")).toHaveText([name]);
  }
  await page.getByRole("link", { name: "Players" }).click();
  for (const [typed, name] of [
    ["émile", "Émile"],
    ["ADA", "Ada"],
    [`#${id}`, "Émile"],
  ]) {
    await page.getByLabel("Name, login or number").fill(typed);
    await expect(page.getByRole("rowheader").getByRole("link")).toHaveText([name]);
  }
});

test("today's report is today's, in its file's name too, and moves on at midnight", async ({
  page,
  server,
}) => {
  const table = await server.openTable();
  await regular(server, table, "Ada", 2);
  const { at } = await server.call("GET", `/tables/${table}/rounds/2`);
  const day = (days) => new Date(at + days * 86_400_000).toISOString().slice(0, 10);
  await page.clock.setFixedTime(at);
  await enterPit(page, `/pit/tables/${table}`);
  await page.getByRole("link", { name: "Report", exact: true }).click();
  await expect(button(page, "Today")).toHaveAttribute("aria-pressed", "true");
  await expect(figure(page, "Rounds")).toBeVisible();
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, "Download CSV")]);
  expect(saved.suggestedFilename()).toContain(`cutcard-by-player-${day(0)}`);

  await page.clock.setFixedTime(`${day(1)}T00:00:01Z`);
  await expect(page.getByLabel("From")).toHaveValue(day(1));
  await expect(page.getByText("No rounds were played.")).toBeVisible();
});
