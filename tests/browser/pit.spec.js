import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";

import { confirm, enterPit, figure, gain, regular } from "./books.js";
import { BINARY, PHONE, expect, expectAccessible, test } from "./fixture.js";

test.use({ serverFlags: "--seed 3" });

test("the one-time link lets one browser in, until it leaves", async ({
  page,
  server,
  anotherBrowser,
}) => {
  const flags = ["pit-link", "--db", server.database, "--url", server.url];
  const link = String(execFileSync(BINARY, flags)).trim();
  await page.goto(link);
  await expect(page.getByRole("heading", { name: "The floor" })).toBeVisible();
  expect(page.url()).not.toContain("code");

  const stranger = await anotherBrowser();
  await stranger.goto(link);
  await expect(stranger.getByRole("alert")).toContainText("has been used");
  await stranger.getByLabel("Link or token").fill((await server.guest("Eve")).token);
  await stranger.getByRole("button", { name: "Enter the pit" }).click();
  await expect(stranger.getByText("That is neither")).toBeVisible();
  await expectAccessible(stranger);

  await page.getByRole("link", { name: "Records" }).click();
  await expect(page.getByRole("row", { name: /A sign-in failed/ })).toBeVisible();
  await page.getByRole("button", { name: "Leave the pit" }).click();
  await expect(page.getByLabel("Link or token")).toBeVisible();
});

test("each order reaches the table's record with its reason", async ({ page, server }) => {
  const table = await server.openTable();
  const ada = await regular(server, table, "Ada", 0);
  await enterPit(page, `/pit/tables/${table}`);
  await ada.send({ type: "bet", amount: 10 });
  expect((await ada.send({ type: "deal" })).prompts).toHaveLength(1);

  await confirm(page, "Shuffle", { Reason: "a bent card" });
  await confirm(page, "Void round", { Reason: "stuck" });
  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByRole("button", { name: "Resume" }).click();
  await confirm(page, "Rules and settings", { Name: "Salon", "Seconds to bet": "12" });
  await expect(page.getByRole("heading", { name: "Salon" })).toBeVisible();
  await page.getByRole("button", { name: "Seat a bot" }).click();
  await expect(page.getByRole("link", { name: "Bot" })).toBeVisible();
  await confirm(page, "Remove Ada", { Reason: "rude" });
  await confirm(page, "Close table");
  await expect(page.getByRole("button", { name: "Pause" })).toBeHidden();

  const { events } = await server.call("GET", `/tables/${table}/events`);
  const orders = events.filter(({ type }) => /ordered|paused|resumed|adjusted|closed/.test(type));
  expect(orders).toMatchObject([
    { type: "shuffle_ordered", reason: "a bent card" },
    { type: "void_ordered", reason: "stuck" },
    { type: "paused" },
    { type: "resumed" },
    { type: "adjusted", name: "Salon", timing: { bet_seconds: 12, pace: "instant" } },
    { type: "closed" },
  ]);
  expect(events).toContainEqual(expect.objectContaining({ why: "removed", reason: "rude" }));
});

for (const [device, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  test.describe(device, () => {
    test.use({ ...options, timezoneId: "Asia/Kolkata" });

    test("the edge follows the rules as they are edited, and the floor follows the play", async ({
      page,
      server,
    }) => {
      await enterPit(page);
      await page.getByRole("button", { name: "Open a table" }).click();
      const edges = page.getByRole("status", { name: "Edges" });
      await expect(figure(edges, "Perfect Pairs")).toHaveText("6.11%");
      await page.getByLabel("Name").fill("Generous");
      await page.getByLabel("Perfect Pairs odds").fill("40 12 6");
      await expect(edges).toContainText("The Perfect Pairs pay table favours the player by 18.01%");
      await expect(edges).toContainText("was 6.11%");
      await expect(edges).toBeInViewport();
      await expectAccessible(page);
      await page.getByRole("button", { name: "Open the table" }).click();
      await expect(page.getByRole("heading", { name: "Generous" })).toBeVisible();
      await expectAccessible(page);

      const table = page.url().split("/").at(-1);
      expect((await server.call("GET", `/tables/${table}`)).rules.perfect_pairs).toEqual([
        40, 12, 6,
      ]);
      await page.getByRole("link", { name: "Floor" }).click();
      const card = page.getByRole("listitem").filter({ hasText: "Generous" });
      await expect(card).toContainText("Nobody is seated");
      await regular(server, table, "Ada", 1);
      await expect(card).toContainText("Ada");
      await expect(figure(page, "Rounds today")).toHaveText("1");
      await expectAccessible(page);
    });

    test("a report leads to a player, and any round can be looked up", async ({ page, server }) => {
      const table = await server.openTable();
      await regular(server, table, "Ada", 6);
      const { total } = await server.call("GET", "/pit/report");
      await enterPit(page, "/pit/reports");
      await expect(figure(page, "Hold")).toContainText(gain(total.hold));
      await expect(figure(page, "Expected hold")).toContainText(gain(total.expected.hold));
      await expect(page.getByRole("img", { name: /^The hold so far/ })).toBeVisible();
      await page.getByRole("button", { name: "Bet", exact: true }).click();
      await expect(page.getByRole("row", { name: /^Perfect Pairs 6 / })).toContainText("6.00");
      await expectAccessible(page);

      await page.getByRole("button", { name: "Player", exact: true }).click();
      const saved = page.waitForEvent("download");
      await page.getByRole("button", { name: "Download CSV" }).click();
      expect(await readFile(await (await saved).path(), "utf8")).toContain(",Ada,6,");

      await page.getByRole("link", { name: "Ada" }).click();
      await confirm(page, "Adjust balance", { Amount: "-12.50", Reason: "a broken glass" });
      await expect(figure(page, "Balance")).toHaveText("487.50");
      await page.getByRole("button", { name: "Statement" }).click();
      await expect(page.getByRole("row", { name: /a broken glass/ })).toContainText("−12.50");
      await expectAccessible(page);

      await page.getByRole("link", { name: "Rounds" }).click();
      await page.getByLabel("Table", { exact: true }).selectOption(table);
      await page.getByRole("spinbutton", { name: "Round" }).fill("4");
      await page.getByRole("button", { name: "Look it up" }).click();
      await expect(page.getByRole("dialog", { name: "Test, round 4" })).toContainText("Ada");
    });
  });
}
