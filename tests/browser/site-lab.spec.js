// The static site's lab gives the server's answers.

import { expect } from "./fixture.js";
import { test } from "./site.js";

const start = (page, name) => page.locator("form").getByRole("button", { name }).click();
const done = (name) => async (page) => {
  await start(page, name);
  await expect(page.getByRole("status").filter({ hasText: "Done." })).toBeVisible();
};
const shows = (text) => (page) => expect(page.getByText(text).first()).toBeVisible();

const TOOLS = {
  "rule.soft17=hit": shows("House edge, best play"),
  "tool=hand": shows("The best move is"),
  "tool=effects&rule.decks=1&rule.max_hands=2": (page) =>
    page.locator("main .effects").first().waitFor(),
  "tool=counts&rule.max_hands=2": (page) => page.locator("main table").first().waitFor(),
  "tool=grade": async (page) => {
    await page
      .getByLabel("Choose a chart")
      .setInputFiles("tests/data/charts/also-shoe-h17/sheet-of-numbers.xlsx");
    await shows("Wrong cells")(page);
  },
  "tool=simulate&rounds=1e6": done("Simulate"),
  "tool=ramp&rounds=1e6": done("Find the ramp"),
  "tool=indices&top=3&rule.max_hands=1": done("Find the indices"),
  "tool=sessions&sessions=200&length=100": done("Play the sessions"),
  "tool=compare&rounds=1e6&count=none": async (page) => {
    await page.getByRole("button", { name: "Keep this set-up" }).click();
    await page.getByRole("heading", { name: "The table" }).click();
    await page.getByLabel("Blackjack pays").fill("6:5");
    await expect(page).toHaveURL(/rule\.natural/);
    await done("Compare the two")(page);
  },
};

for (const [fragment, use] of Object.entries(TOOLS)) {
  test(`${fragment} reads as it does from a server`, async ({ page, visit }) => {
    const alone = await visit();
    await Promise.all([page.goto(`/lab#${fragment}`), alone.goto(`lab/#${fragment}`)]);
    await Promise.all([page, alone].map(use));
    await expect(async () => {
      const [served, own] = await Promise.all(
        [page, alone].map((it) => it.locator("main").innerText()),
      );
      expect(own).toBe(served);
    }).toPass({ timeout: 30_000 });
  });
}

test("a long run shows its figures as it goes, and can be cancelled", async ({ visit }) => {
  const page = await visit();
  await page.goto("lab/#tool=simulate&rounds=1e10");
  await start(page, "Simulate");
  const rounds = page.getByText(/^After .* rounds/);
  await expect(rounds).not.toHaveText(await rounds.innerText());
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByText("Cancelled. This is the answer so far.")).toBeVisible();
  await page.getByLabel("Open a player file").setInputFiles("tests/data/players/flat-h17.toml");
  await expect(page.getByText("From a player file")).toBeVisible();
  await start(page, "Simulate");
  await expect(page.getByRole("alert")).toContainText("give it the chart that the player names");
});
