import { figure, gain, regular } from "./books.js";
import { PHONE, expect, expectAccessible, playAs, test } from "./fixture.js";

test.use({ serverFlags: "--seed 3" });

test("a visitor is shown the way to a table", async ({ page }) => {
  await page.goto("/me");
  await expect(page.getByRole("link", { name: "Pick a table" })).toBeVisible();
});

for (const [device, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  test.describe(device, () => {
    test.use(options);

    test("a player reads their books and steps through a round", async ({ page, server }) => {
      const ada = await regular(server, await server.openTable(), "<b>Ada</b>", 21);
      const stats = await server.call("GET", "/me/stats", undefined, ada.token);
      await playAs(page, ada);
      await page.goto("/me");
      await expect(figure(page, "Rounds")).toHaveText("21");
      await expect(figure(page, "Net")).toHaveText(gain(stats.net));
      await expect(page.getByRole("img", { name: /bankroll went from 1,000.00/ })).toBeVisible();
      await expectAccessible(page);

      await page.getByRole("link", { name: "History" }).click();
      await expect(page.getByRole("button", { name: /^Replay/ })).toHaveCount(20);
      await expectAccessible(page);
      await page.getByRole("button", { name: "Older" }).click();
      await page.getByRole("button", { name: "Replay Test, round 1", exact: true }).click();
      const replay = page.getByRole("dialog");
      const dealers = replay.getByRole("group", { name: "Dealer" }).getByRole("img");
      await expect(dealers).toHaveCount(ada.views[0].dealer.cards.length);
      await replay.getByRole("slider").press("Home");
      await expect(dealers).toHaveCount(0);
      await replay.getByRole("button", { name: "Step forward" }).click();
      await expect(replay.getByText(/^<b>Ada<\/b> gets the/)).toBeVisible();
      await replay.getByRole("button", { name: "Play", exact: true }).click();
      await expect(dealers.first()).toBeVisible();
      await replay.getByRole("slider").press("End");
      await replay.getByText("Where the money went").click();
      await expect(replay.getByRole("row", { name: /stake .* 11\.00$/i })).toBeVisible();
      await expectAccessible(page);

      await page.keyboard.press("Escape");
      await page.getByRole("link", { name: "Statement" }).click();
      await expect(page.getByRole("row", { name: /Bought in at Test/ })).toContainText("−500.00");
      await expectAccessible(page);
    });

    test("a tighter limit holds at once, and a looser one waits", async ({ page, server }) => {
      const ada = await regular(server, await server.openTable(), "Ada", 0);
      await playAs(page, ada);
      await page.goto("/me/limits");
      const limitTo = async (amount) => {
        await page.getByLabel("Most to lose").fill(amount);
        await page.getByRole("button", { name: "Save limits" }).click();
      };
      await limitTo("lots");
      await expect(page.getByRole("alert")).toContainText("lots");
      await limitTo("15");
      await expect(figure(page, "Lost in the last 24 hours")).toContainText("of 15.00");
      await limitTo("200");
      await expect(page.getByText(/^From .*: a loss limit of 200.00/)).toBeVisible();
      await expect(ada.send({ type: "bet", amount: 20 })).rejects.toThrow("loss_limit");
      await expectAccessible(page);
    });
  });
}

test("a round from the history is played again at a practice table", async ({ page, server }) => {
  await playAs(page, await regular(server, await server.openTable(), "Ada", 1));
  await page.goto("/me/history");
  await page.getByRole("button", { name: /^Replay/ }).click();
  const refusal = { status: 429, json: { error: "too_many_tables", message: "no room" } };
  await page.route("**/practice/replay", (route) => route.fulfill(refusal), { times: 1 });
  const playAgain = page.getByRole("button", { name: /Play it again/ });
  await playAgain.click();
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveText("No room.");
  await playAgain.click();
  await expect(page).toHaveURL(/\/table\/p[0-9a-f]+$/);
});
