// The guide and the drills, answered from what is on the screen.

import { readFile } from "node:fs/promises";

import { PHONE, expect, expectAccessible, test } from "./fixture.js";
import { button } from "./table.js";

const verdict = (page) => page.locator(".coaching").getByRole("status");
const fact = async (page, name) => {
  const text = await page.locator(".fact", { hasText: name }).locator("b").innerText();
  return Number(text.replace("−", "-").replace("½", ".5"));
};
const trueCount = async (page) =>
  Math.floor((await fact(page, "Running count")) / (await fact(page, "Decks left")));
const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

async function missSoft18(page) {
  await page.goto("/learn/strategy?case=soft 18 v 9");
  await button(page, "Stand").click();
  await expect(verdict(page)).toContainText("Not quiteSoft 18 against a 9: hit.");
}

test("a beginner goes from the guide to a practice table with the chosen rules", async ({
  page,
  server,
}) => {
  await page.goto("/learn");
  await page.getByRole("button", { name: /^Rules/ }).click();
  await page.getByLabel("Game", { exact: true }).selectOption({ label: "Single Deck 6:5" });
  await button(page, "Learn these rules").click();
  await expect(page.getByRole("button", { name: /^Rules 1 deck/ })).toBeVisible();
  await page.getByRole("link", { name: "How to play" }).click();
  await button(page, "Play at a practice table").click();
  await page.waitForURL(/\/table\//);
  const view = await server.call("GET", new URL(page.url()).pathname.replace("table", "tables"));
  expect(view.rules.decks).toBe(1);
});

test("after the filter is used, a key answers and leaves the filter alone", async ({ page }) => {
  await page.goto("/learn/strategy?case=soft 18 v 9");
  await button(page, "Stand").waitFor();
  const hands = page.getByLabel("Hands", { exact: true });
  await hands.focus();
  await hands.selectOption("pairs");
  await expect(page.locator("[data-case^=pair]")).toBeVisible();
  await page.keyboard.press("s");
  await expect(verdict(page)).not.toBeEmpty();
  await expect(hands).toHaveValue("pairs");
});

for (const [cause, replace] of Object.entries({
  filter: (page) => page.getByLabel("Hands", { exact: true }).selectOption("pairs"),
  chart: (page) => page.getByRole("button", { name: /^pair 8 against 6/ }).click(),
})) {
  test(`a question that the ${cause} replaces takes no answer while the next is on its way`, async ({
    page,
  }) => {
    await page.goto("/learn/strategy?case=soft 18 v 9");
    await button(page, "Stand").waitFor();
    let hold;
    const asked = new Promise((resolve) => (hold = resolve));
    await page.route("**/drills/question", hold, { times: 1 });
    await replace(page);
    const held = await asked;
    await page.keyboard.press("s");
    await held.continue();
    await expect(page.locator("[data-case^=pair]")).toBeVisible();
    await page.keyboard.press("s");
    await expect(verdict(page)).not.toBeEmpty();
    await expect(page.locator(".score")).toContainText(/Right[01] of 1In/);
  });
}

test("the deviations chart shows each index in the colour of its own move", async ({ page }) => {
  await page.goto("/learn/deviations");
  await page.getByRole("switch", { name: "Show the answers" }).check();
  const plays = (name) =>
    page
      .getByRole("button", { name })
      .locator("span")
      .evaluateAll((all) => all.map((it) => `${it.dataset.move} ${it.textContent}`).sort());
  expect(await plays("hard 15 against 10")).toEqual(["stand +4", "surrender 0"]);
  expect(await plays("hard 13 against 2")).toEqual(["hit <−1"]);
  await expectAccessible(page);
});

test("a miss shows on the chart, outlasts the page, and is mended from the keyboard", async ({
  page,
}) => {
  await missSoft18(page);
  await page.goto("/learn");
  await page.getByRole("button", { name: "soft 18 against 9: hit; missed" }).click();
  await button(page, "Hit").waitFor();
  await page.keyboard.press("h");
  await expect(verdict(page)).toContainText("Right");
  await expect(button(page, "soft 18 against 9: learning, 1 right and 1 wrong")).toBeVisible();
  await expect(button(page, "Next question")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(verdict(page)).toBeEmpty();
  await expect(page.locator(".score")).toContainText("1 of 1");
});

test("cards go by at the chosen speed, and add up to the count", async ({ page }) => {
  await page.clock.install();
  await page.goto("/learn/running-count");
  await page.getByLabel("Cards a second").selectOption("2");
  await page.getByLabel("Cards at once").selectOption("4");
  let count = await fact(page, "The count starts at");
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await button(page, "Deal 12 cards").click();
  const shown = () =>
    page.locator(".run .card").evaluateAll((cards) => cards.map((card) => card.ariaLabel));
  for (let group = 0; group < 3; group++) {
    const cards = await shown();
    expect(cards).toHaveLength(4);
    for (const card of cards) count += /^[2-6]/.test(card) ? 1 : /^[7-9]/.test(card) ? 0 : -1;
    await page.clock.runFor(1900);
    expect(await shown()).toEqual(cards);
    await page.clock.runFor(150);
    await expect.poll(shown).not.toEqual(cards);
  }
  await page.clock.resume();
  await expect(page.getByLabel("Your answer")).toBeFocused();
  await page.keyboard.type(`${count}\n`);
  await expect(verdict(page)).toContainText("Right");
  await expect(page.locator(".trail .card")).toHaveCount(12);
});

test("progress is carried to another browser, and a wrong file changes nothing", async ({
  page,
  anotherBrowser,
}) => {
  await missSoft18(page);
  await page.goto("/learn");
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Save a copy").click(),
  ]);

  const other = await anotherBrowser();
  await other.goto("/learn");
  await button(other, "Load a copy").click();
  const load = async (text) => {
    await other.getByLabel("Progress file").setInputFiles(file("progress.json", text));
    await button(other, "Replace my progress").click();
  };
  await load('{"format":2}');
  await expect(other.getByRole("dialog").getByRole("alert")).toContainText("has format 2");
  await load(await readFile(await saved.path()));
  await expect(other.getByText("0 of 340 known, 1 missed")).toBeVisible();

  await other.goto("/learn/strategy");
  await button(other, "Start afresh").click();
  await button(other, "Forget my answers").click();
  await expect(other.getByText("0 of 340 known", { exact: true })).toBeVisible();
});

test("a player file from Notepad brings its own count and bets", async ({ page }) => {
  const wide = Buffer.from("\ufeffcount = 'ko'\r\nbets = { 1 = 1, 2 = 7 }", "utf16le");
  await page.goto("/learn");
  await page.getByRole("button", { name: /^Count/ }).click();
  await page.getByLabel("System").selectOption("");
  await page.getByLabel("Player file", { exact: true }).setInputFiles(file("me.toml", wide));
  await button(page, "Learn this count").click();
  await expect(page.getByText("KO is played by its running count")).toBeVisible();
  await page.getByRole("link", { name: "Bet sizing" }).click();
  await button(page, (await fact(page, "Running count")) >= 2 ? "7 units" : "1 unit").click();
  await expect(verdict(page)).toContainText("Right");
});

for (const [device, options] of Object.entries({ "a desktop": {}, "a phone": PHONE })) {
  test.describe(`on ${device}`, () => {
    test.use(options);

    test("the guide, the way through and a marked hand are accessible", async ({ page }) => {
      await page.goto("/learn/how-to-play");
      await page.getByRole("heading", { name: "Then learn to count" }).waitFor();
      await expectAccessible(page);
      await missSoft18(page);
      await expectAccessible(page);
      await page.goto("/learn");
      await page.getByText("1 missed").waitFor();
      await expectAccessible(page);
    });

    test("the tray, the true count and an index can be answered by touch alone", async ({
      page,
    }) => {
      await page.goto("/learn/decks");
      const [, full] = (await page.locator(".tray").getAttribute("aria-label")).match(/(\d+)%/);
      await button(page, String(Math.round((100 - full) * 0.12) / 2).replace(".5", "½")).click();
      await expect(verdict(page)).toContainText("Right");
      await expectAccessible(page);

      await page.goto("/learn/true-count?case=minus ÷ 2½ decks");
      await button(page, String(-(await trueCount(page)))).click();
      await button(page, "Change the sign").click();
      await expectAccessible(page);
      await button(page, "Check").click();
      await expect(verdict(page)).toContainText("Right");

      await page.goto("/learn/deviations?case=12 v 3 stand");
      await button(page, (await fact(page, "True count")) >= 2 ? "Stand" : "Hit").click();
      await expect(verdict(page)).toContainText("Right");
      await page.getByLabel("Show the answers").check();
      await expect(page.getByRole("button", { name: "12 v 3 stand at +2 learning" })).toBeVisible();
      await expectAccessible(page);
    });
  });
}

test("Spanish 21 is taught with its rescues, its card and its 48-card decks", async ({ page }) => {
  await page.goto("/learn");
  await page.getByRole("button", { name: /^Rules/ }).click();
  await page.getByLabel("Game", { exact: true }).selectOption({ label: "Spanish 21" });
  await button(page, "Learn these rules").click();
  await expect(
    page.getByRole("button", { name: /^hard 15 against 2: stand, but hit with 4/ }),
  ).toHaveText("S4*");
  await expect(page.getByRole("list", { name: "Key: after doubling" })).toHaveText("SstandRrescue");
  await expectAccessible(page);

  await page.getByRole("button", { name: /^doubled hard 14 against 10/ }).click();
  await button(page, "Rescue").click();
  await expect(verdict(page)).toContainText("RightA doubled hard 14 against a 10: rescue.");

  await page.goto("/learn/true-count?case=rich ÷ 5 decks");
  expect(await fact(page, "Decks left")).toBe(5);
});
