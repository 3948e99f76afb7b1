// A whole game night, with every player in a browser of their own.

import { spawnSync } from "node:child_process";

import { BINARY, PHONE, expect, expectAccessible, playAs, test } from "./fixture.js";
import { TELEVISION, answer, openRoom, standingsIn, standingsOn } from "./room.js";
import { button, dock, press, status } from "./table.js";

const FRIENDS = ["Sam", "Sam", "Kim", "<b>Lee</b>", "Noor", "Ravi", "Zoë", "Max", "Ivy"];
const HANDS = 4;
// Eleven pages share the machine, and none of this is about how cards fly.
const STILL = { reducedMotion: "reduce" };

test.use({ serverFlags: "--public-url https://cards.example", contextOptions: STILL });

test("ten play a night at two tables, through a reload and a restart", async ({
  page: host,
  server,
  anotherBrowser,
}) => {
  test.slow();
  const ada = await server.guest("Ada");
  const terms = { hands: HANDS, stack: 1000, rules: { min_bet: 10, max_bet: 100_000 } };
  const code = await openRoom(server, ada, terms);
  const room = () => server.call("GET", `/rooms/${code}`);
  await playAs(host, ada);
  await host.goto(`/room/${code}`);
  const tv = await anotherBrowser({ ...TELEVISION, ...STILL });
  await tv.goto(`/tv/${code}`);

  const pages = [host];
  await test.step("friends join with a name alone", async () => {
    for (const [index, name] of FRIENDS.entries()) {
      const page = await anotherBrowser({ ...(index < 7 && PHONE), ...STILL });
      await page.goto(`/room/${code}`);
      await page.getByLabel("Your name").fill(name);
      await press(page, "Join");
      await expect(page.getByRole("status").first()).toContainText("Ada will start the game");
      pages.push(page);
    }
    await expect(tv.locator(".standings bdi")).toHaveText(["Ada", ...FRIENDS.with(1, "Sam 2")]);
    await expect(tv.locator(".code")).toHaveText(`${code.slice(0, 4)}-${code.slice(4)}`);
    await expect(tv.getByRole("img", { name: /QR code/ })).toBeVisible();
    await expectAccessible(tv);
  });

  await press(host, "Start the game");
  for (const page of pages) await expect(status(page)).toContainText("Place your bet");
  const [first, second] = (await room()).tables.map(({ id }) => id);
  const at = (table) => pages.filter((page) => page.url().includes(table));
  expect([at(first).length, at(second).length]).toEqual([5, 5]);

  /** This one stakes everything and draws until it hurts. */
  const gambler = pages[3];
  const isOut = async () => (await room()).standings.some(({ out_after }) => out_after);
  async function bet(players) {
    const outAlready = await isOut();
    for (const page of players.filter((page) => !(page === gambler && outAlready))) {
      await expect(status(page)).toContainText("Place your");
      await press(page, page === gambler ? "Max" : "Add 25");
      await dock(page)
        .getByRole("button", { name: /^Bet (?!10$)/ })
        .click();
    }
  }
  async function playOut(table, hand) {
    await expect(async () => {
      for (const page of at(table)) await answer(page, page === gambler ? "Hit" : "Stand");
      const { round, phase } = await server.call("GET", `/tables/${table}`);
      expect([round, phase]).toEqual([hand, expect.stringMatching(/waiting_for_bets|complete/)]);
    }).toPass({ intervals: [50], timeout: 120_000 });
  }
  async function play(table, hand) {
    await bet(at(table));
    await playOut(table, hand);
  }

  await test.step("a bet is hidden from the others, and outlasts a reload", async () => {
    const [own, other] = at(first).filter((page) => page !== gambler);
    await press(own, "Add 25", "Add 25", "Bet 50");
    await expect(other.locator(".circle.ante", { hasText: "?" })).toHaveCount(1);
    await expect(other.locator(".seat .amount")).toHaveCount(0);
    await own.reload();
    await expect(button(own, "Bet is in")).toBeVisible();
    await expect(dock(own).locator(".figure dd")).toHaveText(["1,000.00", "50.00"]);
    await expectAccessible(own);
    await bet(at(first).filter((page) => page !== own));
    await playOut(first, 1);
    await play(second, 1);
    const standings = standingsIn(await room());
    for (const page of [tv, host]) await expect.poll(() => standingsOn(page)).toEqual(standings);
  });

  await test.step("a hand outlasts a kill of the server", async () => {
    await bet(at(first));
    const view = () => server.call("GET", `/tables/${first}`);
    await expect.poll(async () => (await view()).round).toBe(2);
    const before = await view();
    await server.stop();
    await expect(tv.getByRole("alert")).toHaveText("Reconnecting");
    await server.start();
    const cards = ({ seats, dealer }) => [dealer, seats.map(({ hands }) => hands)];
    expect(cards(await view())).toEqual(cards(before));
    await expect(tv.getByRole("alert")).toBeHidden();
    await playOut(first, 2);
    await play(second, 2);
  });

  await test.step("the last hand waits for the slower table", async () => {
    await play(first, 3);
    const waiter = at(first).find((page) => page !== gambler);
    await expect(status(waiter)).toContainText("The last hand starts when every table is ready");
    await expect(tv.getByRole("main")).toContainText("Waiting for the other tables");
    await expect(tv.locator("button, a, input")).toHaveCount(0);
    await play(second, 3);
    if (await isOut()) await expect(status(gambler)).toContainText("You are out");
    await play(first, HANDS);
    await play(second, HANDS);
  });

  await test.step("every screen has the same podium, and the audit agrees", async () => {
    await expect.poll(async () => (await room()).state).toBe("finished");
    const final = await room();
    for (const page of [...pages, tv]) {
      await expect(page.getByRole("list", { name: "Podium" })).toBeVisible();
      await expect(page.getByRole("heading", { level: 1 })).toContainText(final.standings[0].name);
      expect(await standingsOn(page)).toEqual(standingsIn(final));
    }
    await expect(tv.getByRole("main")).toContainText("Best play");
    await expectAccessible(pages[1]);
    const audit = spawnSync(BINARY, ["audit", "--db", server.database], { encoding: "utf8" });
    expect(audit.status, audit.stdout + audit.stderr).toBe(0);
  });

  await test.step("the television follows the rematch", async () => {
    await press(pages[1], "Rematch");
    await press(host, "Join the rematch");
    await expect(host.locator(".standings > li")).toHaveCount(2);
    await press(pages[1], "Start the game");
    await expect(tv).toHaveURL(`/tv/${(await room()).rematch}`);
    await expect(tv.getByRole("status")).toContainText("to bet");
  });
});
