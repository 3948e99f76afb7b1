import { PHONE, expect, expectAccessible, playAs, test } from "./fixture.js";
import {
  button,
  dealer,
  dock,
  expectCards,
  practise,
  press,
  seat,
  sitAt,
  status,
  toast,
} from "./table.js";

test("a newcomer is seated and betting in three clicks", async ({ page, server }) => {
  await page.goto("/");
  const table = page.getByRole("listitem").filter({ hasText: "Downtown" });
  for (const fact of ["5 – 500", "7 free", "Dealer hits soft 17"])
    await expect(table).toContainText(fact);
  await expectAccessible(page);

  await page.getByRole("link", { name: "Play at Downtown" }).click();
  await press(page, "Sit down", "Add 25");

  const wager = async () => (await server.call("GET", "/tables/2")).seats[0].wager;
  await expect.poll(wager).toEqual({ ante: "25.00" });
  await expect(page.getByRole("img", { name: "Dealer must hit soft 17" })).toBeVisible();
  await expectAccessible(page);
});

test("a visitor whose seat goes while they type a name gets the next, and can keep their bankroll on a phone", async ({
  anotherBrowser,
  server,
}) => {
  const page = await anotherBrowser(PHONE);
  await page.goto("/table/1");
  await press(page, "Take a seat");
  await (await server.guest("Quick")).command(1, { type: "sit", seat: 4, buy_in: 100 });
  await page.getByLabel("Your name").fill("Slow");
  await press(page, "Sit down");
  await expect(seat(page, 3)).toContainText("Slow");

  await press(page, "More", "Settings");
  await page.getByRole("button", { name: "Slow" }).click();
  await expect(button(page, "Add a login")).toBeVisible();
  await expectAccessible(page);
});

test("Deal does not go ahead when the chip before it is refused", async ({ page, server }) => {
  const table = await server.openTable();
  await sitAt(page, server, table);
  await press(page, "Add 25");
  const look = () => server.call("GET", `/tables/${table}`);
  await expect.poll(async () => (await look()).seats[0].wager).toEqual({ ante: "25.00" });
  const sent = [];
  let refuse;
  const held = new Promise((resolve) => (refuse = resolve));
  await page.route("**/commands", async (route) => {
    const { type } = route.request().postDataJSON();
    sent.push(type);
    if (type !== "bet") return route.continue();
    await held;
    await route.fulfill({ status: 409, json: { error: "loss_limit", message: "past your limit" } });
  });
  await press(page, "Add 100", "Deal");
  refuse();
  await expect(toast(page)).toContainText("Past your limit");
  await press(page, "Clear");
  await expect.poll(() => sent).toEqual(["bet", "clear_bet"]);
});

test("the lobby says when surrender is not offered against an ace", async ({ page, server }) => {
  await server.openTable({ rules: { surrender: "early-ten" } });
  await page.goto("/");
  await expect(page.getByText("Early surrender, not on an ace")).toBeVisible();
});

test.describe("with a seed", () => {
  // Table 1 then deals 6H QC 7H, AC up, 7H QD JD, 8D down, and then TC 5S 3D 5S.
  test.use({ serverFlags: "--seed 1264" });

  test("three browsers play through a side bet, insurance and a split, and one reloads", async ({
    page: ada,
    anotherBrowser,
    server,
  }) => {
    test.slow();
    await server.call("PATCH", "/tables/1", { pace: "fast", bet_seconds: 600, turn_seconds: 600 });
    const [bob, cy] = [await anotherBrowser(), await anotherBrowser(PHONE)];
    for (const [page, name, number] of [
      [ada, "Ada", 3],
      [bob, "Bob", 4],
      [cy, "<i>Cy</i>", 5],
    ]) {
      await page.goto("/table/1");
      await press(page, `Sit in seat ${number}`);
      await page.getByLabel("Your name").fill(name);
      await press(page, "Sit down", "Add 25");
    }
    await expect(seat(ada, 5)).toContainText("<i>Cy</i>");
    await expect(ada.getByRole("img", { name: "Blackjack pays 3 to 2" })).toBeVisible();
    await expect(ada.getByText("Seeded")).toBeVisible();
    await press(bob, "Perfect Pairs, seat 4: 0", "Add 5", "Deal");
    await press(ada, "Deal");
    await expect(status(bob)).toHaveText("Waiting for <i>Cy</i>");
    await press(cy, "Deal");

    await expectCards(dealer(cy), ["ace of clubs", "a card face down"]);
    await expect(seat(ada, 4)).toContainText("+30");
    await expect(dock(ada).getByRole("timer")).toBeVisible();
    await press(ada, "Insure");
    await press(bob, "No thanks");
    await press(cy, "No thanks");

    await press(ada, "Hit");
    await expect(seat(cy, 3)).toContainText("Bust with 23");
    await press(bob, "Split");
    await expect(status(bob)).toContainText("Hand 1 of 2");
    await bob.reload();
    await expectCards(bob.locator("[aria-current=true]"), ["queen of clubs", "5 of spades"]);
    await press(bob, "Hit");
    await expect(status(bob)).toContainText("18 against");
    await press(bob, "Stand");
    await expectCards(ada.locator("[aria-current=true]"), ["queen of diamonds", "5 of spades"]);
    await press(bob, "Stand");
    await press(cy, "Surrender");

    for (const page of [ada, bob, cy])
      await expectCards(dealer(page), ["ace of clubs", "8 of diamonds"]);
    await expect(status(ada)).toHaveText(
      "You lose 37.50 Bust with 23 (−25) · Insurance: no dealer blackjack (−12.50)",
    );
    await expect(status(bob)).toHaveText(
      "You lose 20 18 loses to 19 (−25) · 15 loses to 19 (−25) · Perfect Pairs: mixed pair (+30)",
    );
    await expect(status(cy)).toHaveText("You lose 12.50 Surrendered");
    await expect(dock(bob)).toContainText("980.00");
  });

  // With one seat: 6H and 7H against QC, with AC down, which is the dealer's blackjack.
  test("a player who loses everything takes a top-up", async ({ page, server }) => {
    await server.call("PATCH", "/tables/1", { pace: "instant", rules: { max_bet: 2000 } });
    await sitAt(page, server, "1");
    await press(page, "Add 500", "Twice");
    await expect(dock(page)).toContainText("Bet1,000.00");
    await press(page, "Add 1");
    await expect(toast(page)).toHaveText("You have only 1,000 to bet.");
    await press(page, "Deal");
    await expect(seat(page, 4)).toContainText("Dealer has blackjack");
    await press(page, "Take a top-up");
    await expect(dock(page)).toContainText("Bankroll1,000.00");
    await expect(button(page, "Add 5")).toBeVisible();
  });

  // With two seats: 6H AC and QC 7H, against 7H with QD down.
  test("one player bets on two seats, undoes, clears and repeats", async ({ page, server }) => {
    await server.call("PATCH", "/tables/1", { pace: "instant" });
    const wagers = async () =>
      (await server.call("GET", "/tables/1")).seats.map(({ wager }) => wager?.ante);
    await sitAt(page, server, "1", 10);
    await press(page, "Add 5");
    await expect(status(page)).toContainText("The least bet here is 10.");
    await expect(button(page, "Deal")).toBeDisabled();
    await press(page, "Add 25", "Add 500");
    await expect(toast(page)).toHaveText("The most that you can bet here is 500.");
    await press(page, "Sit in seat 5");
    await expect(status(page)).toContainText("Seat 5");
    await press(page, "Add 100", "Add 25", "Undo");
    await expect.poll(wagers).toEqual(["30.00", "100.00"]);
    await press(page, "Clear");
    await expect.poll(wagers).toEqual([undefined, undefined]);
    await press(page, "Undo", "Deal", "Stand");
    await expect(status(page)).toContainText("Seat 5 · 17 against");
    await press(page, "Stand");
    await expect(status(page)).toContainText("You break even");

    await press(page, "Repeat");
    await expectCards(dealer(page), []);
    await expect.poll(wagers).toEqual(["30.00", "100.00"]);
    await press(page, "Leave");
    await expect(page).toHaveURL("/");
    expect(await wagers()).toEqual([]);
  });

  test("a restart of the server leaves the hand as it was, and the timer then stands it", async ({
    page,
    server,
  }) => {
    await server.call("PATCH", "/tables/1", { pace: "instant" });
    await sitAt(page, server, "1");
    await press(page, "Add 25", "Sit in seat 5");
    await expect(status(page)).toContainText("Seat 5");
    await press(page, "Add 25", "Deal");
    await expect(status(page)).toContainText("Seat 4 · Soft 17");
    await expect(page.getByRole("timer")).toHaveCount(0);

    await server.stop();
    await expect(page.getByRole("alert")).toContainText("Reconnecting");
    await server.start();
    await expect(page.getByRole("alert")).toBeEmpty();
    await press(page, "Stand");
    await expect(status(page)).toContainText("Seat 5 · 17");
    await server.call("PATCH", "/tables/1", { turn_seconds: 1 });
    await expect(toast(page)).toHaveText("Ada in seat 5 is out of time.");
    await expect(status(page)).toContainText("You break even");
  });
});

test("a round is played by keys alone, and is spoken", async ({ page, server }) => {
  await practise(page, server, { cards: "5S 3D", dealer: "6C TH", then: "2H 9S 8C" });
  await expect(status(page)).toContainText("Place your bet");
  for (const key of ["3", "3", "u", "Space"]) await page.keyboard.press(key);
  await expect(status(page)).toContainText("8 against the dealer's 6");
  await page.keyboard.press("p");
  await expect(toast(page)).toHaveText("Only a pair can be split.");
  await page.keyboard.press("h");
  await expect(status(page)).toContainText("10 against");
  await expect(button(page, "Hit")).toBeEnabled();
  await page.keyboard.press("d");
  await expect(toast(page)).toHaveText("You can double only on your first two cards.");
  await button(page, "Hit").press("Enter");
  await expect(status(page)).toContainText("19 against");
  await expect(button(page, "Stand")).toBeEnabled();
  await page.keyboard.press("s");

  const log = page.getByRole("log");
  await expect(log).toContainText("Ada gets the 9 of spades: 19.");
  await expect(log).toContainText("The dealer draws the 8 of clubs: bust.");
  await expect(log).toContainText("Ada wins 25: dealer busts.");
  await expect(dock(page)).toBeFocused();
});

test("a double click answers one prompt", async ({ page, server }) => {
  await practise(page, server, { cards: "8S 8D", dealer: "6C TH", then: "TS 9S" });
  await press(page, "Add 25", "Deal", "Split");
  await expect(button(page, "Stand")).toBeEnabled();
  await button(page, "Stand").hover();
  // The slowest double click: its second half lands when the next hand is already being asked.
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await expect(status(page)).toContainText("Hand 2 of 2");
    await expect(button(page, "Stand")).toBeEnabled();
  }
  await press(page, "Hit");
  await expect(seat(page, 4).getByRole("group", { name: "Hand 2" }).locator(".card")).toHaveCount(
    3,
  );
});

test("early surrender, insurance for less and a double for less are offered", async ({
  page,
  server,
}) => {
  const rules = { surrender: "early", double_for_less: true };
  await practise(page, server, { cards: "6S 5D", dealer: "AC 7H", then: "9S" }, rules);
  await press(page, "Add 25", "Deal");
  await expect(status(page)).toContainText("Surrender early?");
  await press(page, "No thanks", "Insure for less");
  await page.getByLabel("Amount").fill("13");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("12.50, not 13.00");
  await page.getByLabel("Amount").fill("2.50");
  await page.keyboard.press("Enter");
  await press(page, "Double for less");
  await page.getByLabel("Amount").fill("10");
  await page.keyboard.press("Enter");
  await expect(status(page)).toContainText("You win 32.50");
});

test("cards fly from the shoe, unless motion is to be reduced", async ({ page, server }) => {
  const table = await server.openTable({ pace: "fast" });
  await page.addInitScript(() => {
    const { animate } = Element.prototype;
    window.flights = 0;
    Element.prototype.animate = function (...how) {
      window.flights += this.matches(".card");
      return animate.apply(this, how);
    };
  });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await sitAt(page, server, table);
  await press(page, "Add 25", "Deal");
  await expect(dealer(page).locator(".card")).toHaveCount(2);
  expect(await page.evaluate(() => window.flights)).toBe(0);

  await page.emulateMedia({ reducedMotion: "no-preference" });
  await sitAt(page, server, await server.openTable({ pace: "fast" }));
  await press(page, "Sound", "Add 25", "Deal");
  await expect.poll(() => page.evaluate(() => window.flights)).toBeGreaterThanOrEqual(4);
});

test("a spectator is told when the table pauses and closes", async ({ page, server }) => {
  await page.goto("/table/1");
  await expect(status(page)).toContainText("You are watching");
  await server.call("POST", "/tables/1/pause");
  await expect(status(page)).toContainText("paused");
  await server.call("POST", "/tables/1/close");
  await expect(status(page)).toContainText("This table is closed");
  await page.goto("/table/999");
  await expect(page.getByRole("heading")).toHaveText("There is no such table");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the lobby and a round fit the screen", async ({ page, server }) => {
    await playAs(page, await server.guest("A name as long as any name is let to be"));
    await page.goto("/");
    await expect(page.getByRole("link", { name: "Play at European" })).toBeVisible();
    await expectAccessible(page);

    await practise(page, server, { cards: "AS KD", dealer: "AC 9H" });
    for (const name of ["Add 25", "Deal"]) await button(page, name).tap();
    await expect(button(page, "Even money")).toBeInViewport({ ratio: 1 });
    await expectAccessible(page);
    await button(page, "Even money").tap();
    await expect(status(page)).toHaveText("You win 25 Even money");
    await expect(button(page, "Deal again")).toBeInViewport({ ratio: 1 });
    for (const name of ["More", "Rules"]) await button(page, name).tap();
    await expect(page.getByRole("dialog")).toContainText(/Suited trips\s*100:1/);
    await expectAccessible(page);
  });
});
