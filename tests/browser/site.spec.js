// The static site: play with no server, and what it keeps.

import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";

import { PHONE, expect, expectAccessible } from "./fixture.js";
import { bankroll, dealAHand, link, sitDown, standAndSettle, test, untilKept } from "./site.js";
import { button, dealer, expectCards, press, seat, status } from "./table.js";

const cardsOf = (place) =>
  place.locator(".card").evaluateAll((cards) => cards.map((it) => it.getAttribute("aria-label")));
const file = (text) => ({ name: "mine.json", mimeType: "text/plain", buffer: Buffer.from(text) });
const account = (page) => page.locator(".masthead .account");

async function missADrill(page) {
  await page.goto("learn/?at=strategy&case=soft 18 v 9");
  await press(page, "Stand");
  await expect(page.locator(".coaching")).toContainText("Not quite");
}

async function strategyStanding(page) {
  await link(page, "Learn").click();
  return page
    .getByRole("listitem")
    .filter({ has: link(page, "Basic strategy") })
    .innerText();
}

test("after one visit it plays, drills and simulates with no network, across a restart", async ({
  site,
  visit,
}) => {
  let page = await visit();
  await untilKept(page);
  site.stop();
  const untried = await strategyStanding(page);
  await missADrill(page);
  const tried = await strategyStanding(page);
  expect(tried).not.toBe(untried);

  await link(page, "Lobby").click();
  await sitDown(page);
  await press(page, "Bots", "Seat a bot");
  await expect(button(page, "Remove the bot in seat 7")).toBeVisible();
  await press(page, "Close");
  await dealAHand(page);
  const hands = await Promise.all([seat(page, 4), seat(page, 7), dealer(page)].map(cardsOf));
  expect(hands.map((cards) => cards.length)).toEqual([2, 2, 2]);
  const money = await bankroll(page).innerText();
  await page.context().close();

  page = await visit();
  await expect(bankroll(page)).toHaveText(money);
  expect(await strategyStanding(page)).toBe(tried);
  await page.goto("lab/#tool=simulate&rounds=1e6");
  await page.locator("form").getByRole("button", { name: "Simulate" }).click();
  await expect(page.getByText("Done.")).toBeVisible();
  await link(page, "Lobby").click();
  await link(page, "Back to your seat").click();
  await expectCards(seat(page, 4), hands[0]);
  await expectCards(seat(page, 7), hands[1]);
  await expectCards(dealer(page), hands[2]);
  await standAndSettle(page);
});

test("the table loads in under 1.5 MB compressed, and can be installed", async ({
  site,
  visit,
}) => {
  // The service worker goes on to fetch the lab.
  const page = await visit("phone", { ...PHONE, serviceWorkers: "block" });
  await sitDown(page);
  await press(page, "Coach");
  await dealAHand(page);
  await expectAccessible(page);
  const sizes = [...site.served.values()].map((bytes) => gzipSync(bytes).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(1_500_000);

  const devTools = await page.context().newCDPSession(page);
  const { url, errors, data } = await devTools.send("Page.getAppManifest");
  const manifest = JSON.parse(data);
  expect([errors, manifest.display, new URL(manifest.start_url, url).href]).toEqual([
    [],
    "standalone",
    site.url,
  ]);
  const widthOf = (src) =>
    fetch(src)
      .then((it) => it.blob())
      .then(createImageBitmap)
      .then((it) => it.width);
  const icons = manifest.icons.map(({ src }) => page.evaluate(widthOf, new URL(src, url).href));
  expect(await Promise.all(icons)).toEqual([192, 512]);
});

test("a practice table deals a chosen hand, and its coach and its undo are there to come back to", async ({
  visit,
}) => {
  const page = await visit();
  await press(page, "Open a practice table");
  await page.getByLabel("Penetration").fill("2");
  await expect(page.getByLabel("Penetration")).toHaveAccessibleDescription(/from 0.1 to 0.95/);
  await page.getByLabel("Penetration").fill("80%");
  await press(page, "Open the table");
  await expect(seat(page, 4)).toHaveAccessibleName(/you/);
  await press(page, "Set up");
  await page.getByLabel("Your two cards").fill("6S 5D");
  await page.getByLabel("The dealer's cards").fill("6C TH");
  await page.getByLabel("The cards after those").fill("2S 9D");
  await press(page, "Deal this next", "Add 100", "Deal", "Hint");
  await expect(page.getByRole("region", { name: "Coach" })).toContainText(
    "Double. It is worth +68.",
  );
  await page.getByRole("button", { name: /^Stand/ }).click();
  await expect(status(page)).toContainText("You lose 100");
  await link(page, "Lobby").click();
  await link(page, "Resume").click();
  await press(page, "Review");
  await expect(page.getByRole("dialog")).toContainText("1 round, 1 decision, 1 mistake.");
  await press(page, "Close", "Undo move", "Double");
  await expect(status(page)).toHaveText("You win 200 Dealer busts");
  await expect(bankroll(page)).toHaveText("1,000.00");
});

test("two tabs share one hand and one bankroll, and a move made in both counts once", async ({
  visit,
}) => {
  const page = await visit();
  await sitDown(page);
  await dealAHand(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  const tabs = [page, other];
  const buttons = await Promise.all(tabs.map((tab) => button(tab, "Stand").elementHandle()));
  await Promise.all(buttons.map((stand) => stand.evaluate((it) => it.click())));
  await Promise.all(
    tabs.map((tab) => button(tab, "Deal again").or(button(tab, "Add 25")).first().waitFor()),
  );
  await expectCards(dealer(other), await cardsOf(dealer(page)));
  await Promise.all(tabs.map((tab) => tab.reload()));
  await expect(bankroll(other)).toHaveText(await bankroll(page).innerText());
});

test("a move that could not be stored is not shown, and is made again", async ({ visit }) => {
  const page = await visit();
  await sitDown(page);
  await dealAHand(page);
  const [worker] = page.workers();
  await worker.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...row) {
      put.apply(this, row).onsuccess = () => this.transaction.abort();
    };
  });
  await Promise.all([worker.waitForEvent("close"), standAndSettle(page)]);
  const cards = await cardsOf(dealer(page));
  await page.reload();
  await expectCards(dealer(page), cards);
});

test("a page left in mid-move lets go of the store, and goes on when it is back", async ({
  visit,
}) => {
  const page = await visit();
  await sitDown(page);
  await dealAHand(page);
  const [worker] = page.workers();
  const held = worker.evaluate(
    () =>
      new Promise((resolve) => {
        IDBObjectStore.prototype.put = function () {
          const keepOpen = () => (this.count().onsuccess = keepOpen);
          resolve(void keepOpen());
        };
      }),
  );
  const tell = (name) => page.evaluate((name) => dispatchEvent(new Event(name)), name);
  const leaveAndReturn = async () => {
    await held;
    await Promise.all([worker.waitForEvent("close"), tell("pagehide")]);
    await tell("pageshow");
  };
  // The move must come after `put` has been replaced.
  await worker.evaluate(() => {});
  await Promise.all([leaveAndReturn(), standAndSettle(page)]);
});

test("a copy takes the bankroll, the hand and the drills to another browser", async ({ visit }) => {
  const page = await visit();
  await missADrill(page);
  const tried = await strategyStanding(page);
  await link(page, "Lobby").click();
  await sitDown(page);
  await dealAHand(page);
  const [hand, money] = [await cardsOf(seat(page, 4)), await bankroll(page).innerText()];
  await account(page).click();
  const saving = page.waitForEvent("download");
  await press(page, "Save a copy");
  const copy = await readFile(await (await saving).path(), "utf8");

  const other = await visit("other");
  await account(other).click();
  await press(other, "Load a copy");
  for (const [text, refusal] of [
    [copy.slice(0, -40), "mine.json is not a whole copy"],
    ['{"drills": {}}', "mine.json is not a file from Save a copy"],
    [copy.replace('"cutcard_copy":1', '"cutcard_copy":2'), "A newer cutcard saved mine.json"],
    [copy.replace(/"seeds":\{"1":"\w+"/, `"seeds":{"1":"${"0".repeat(64)}"`), "cannot be resumed"],
  ]) {
    await other.getByLabel("A file from Save a copy").setInputFiles(file(text));
    await press(other, "Replace my game");
    await expect(other.getByRole("dialog").getByRole("alert")).toContainText(refusal);
  }
  await expect(link(other, "Back to your seat")).toBeHidden();
  const fromNotepad = Buffer.from(`\ufeff${copy}\r\n`, "utf16le");
  await other.getByLabel("A file from Save a copy").setInputFiles(file(fromNotepad));
  await Promise.all([other.waitForEvent("load"), press(other, "Replace my game")]);
  await expect(bankroll(other)).toHaveText(money);
  expect(await strategyStanding(other)).toBe(tried);
  await other.goto(page.url());
  await expectCards(seat(other, 4), hand);
  await standAndSettle(other);
});

test("a copy of version 1 opens", async ({ visit }) => {
  const read = async (path) => JSON.parse(await readFile(path, "utf8"));
  const house = await read("crates/cutcard-solo/tests/solo/house-v1.json");
  const progress = await read("crates/cutcard-drills/tests/drills/progress-v1.json");
  const page = await visit();
  await account(page).click();
  await press(page, "Load a copy");
  const copy = JSON.stringify({ cutcard_copy: 1, house, course: {}, progress });
  await page.getByLabel("A file from Save a copy").setInputFiles(file(copy));
  await press(page, "Replace my game");
  await expect(account(page)).toContainText("Kept");
  await expect(link(page, "Back to your seat")).toBeVisible();
});
