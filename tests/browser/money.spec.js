// The player's money, as each page shows it and reads it.

import { plainNumber } from "../../crates/cutcard-web/web/lib/money.js";
import { enterPit, figure, regular } from "./books.js";
import { PHONE, expect, playAs, test } from "./fixture.js";
import { button, dock, practise, press, seat, sitAt, status, toast } from "./table.js";

test.use({ serverFlags: "--seed 3" });

const adjust = (server, { id }, amount) =>
  server.call("POST", `/players/${id}/adjust`, { amount, reason: "a drill" });

test("an amount reads the same however it is typed", () => {
  for (const typed of ["1250.50", "1250,50", "1,250.50", "1.250,50", " £1 250,50"])
    expect(plainNumber(typed)).toBe("1250.50");
  expect(["1,250", "0,750", "−12,5", "1,2,3"].map(plainNumber)).toEqual([
    "1250",
    "0.750",
    "-12.5",
    "1,2,3",
  ]);
});

test("every page follows money that moves elsewhere", async ({ page, server, context }) => {
  const ada = await server.guest("Ada");
  await playAs(page, ada);
  const pages = [];
  for (const path of ["/", "/table/2", "/me/statement"]) {
    pages.push(await context.newPage());
    await pages.at(-1).goto(path);
    await expect(button(pages.at(-1), "Ada 1,000.00")).toBeVisible();
  }
  await enterPit(page, `/pit/players/${ada.id}`);
  await adjust(server, ada, 50);
  for (const each of pages) await expect(button(each, "Ada 1,050.00")).toBeVisible();
  await expect(pages[2].getByRole("row", { name: /a drill/ })).toBeVisible();
  await expect(figure(page, "Balance")).toHaveText("1,050.00");
});

test("a seated player who was broke can bet as soon as the pit boss has helped", async ({
  page,
  server,
}) => {
  const [table, ada] = [await server.openTable(), await server.guest("Ada")];
  await ada.command(table, { type: "sit", seat: 4, buy_in: 10 });
  await adjust(server, ada, -990);
  await server.call("PATCH", `/tables/${table}`, { rules: { min_bet: 25 } });
  await playAs(page, ada);
  await page.goto(`/table/${table}`);
  await expect(status(page)).toContainText("You cannot cover the least bet");
  await adjust(server, ada, 500);
  await press(page, "Add 100");
  await expect(dock(page)).toContainText("510.00");
  const staked = async () => (await server.call("GET", `/tables/${table}`)).seats[0].wager?.ante;
  await expect.poll(staked).toBe("100.00");
});

test("the lobby knows a seat that has no chips, and one that is gone", async ({ page, server }) => {
  const [table, ada] = [await server.openTable(), await server.guest("Ada")];
  await ada.command(table, { type: "sit", seat: 4, buy_in: 10 });
  for (let view; view?.seats[0].chips !== "0.00";) {
    const amount = Math.floor(view?.seats[0].chips ?? 10);
    await ada.command(table, { type: "bet", seat: 4, amount });
    view = await ada.command(table, { type: "deal" });
    for (let asked; (asked = view.prompts[0]);) {
      const type = asked.question === "play" ? "hit" : "decline";
      view = await ada.command(table, { type, seat: 4, turn: asked.turn });
    }
  }
  await playAs(page, ada);
  await page.goto("/");
  const back = page.getByRole("link", { name: "Back to your seat" });
  await expect(back).toBeVisible();
  await server.call("POST", `/tables/${table}/remove`, { player: ada.id, reason: "a drill" });
  await expect(back).toBeHidden();
});

test("a player sees one figure for their money, wherever it lies", async ({ page, server }) => {
  await sitAt(page, server, "1", 321);
  for (const path of ["/table/1", "/me", "/me/statement"]) {
    await page.goto(path);
    await expect(figure(page, "Bankroll")).toHaveText("1,000.00");
    if (path.endsWith("statement")) await expect(page.getByText("Bought in")).toBeVisible();
    await expect(page.locator("body")).not.toContainText(/679|[^−]321/);
  }
});

test("a bet takes the chips that other seats can spare, here and at other tables", async ({
  page,
  server,
}) => {
  const [here, there] = [await server.openTable(), await server.openTable()];
  const ada = await sitAt(page, server, here, 50);
  await ada.command(there, { type: "sit", seat: 1, buy_in: 450 });
  await ada.command(here, { type: "sit", seat: 6, buy_in: 500 });
  await ada.command(here, { type: "bet", seat: 6, amount: 25, perfect_pairs: 5 });
  await page.reload();
  const seats = async (table) =>
    (await server.call("GET", `/tables/${table}`)).seats.map(({ seat, wager }) => [seat, wager]);
  await press(page, "Add 500");
  await expect
    .poll(() => seats(here))
    .toEqual([
      [4, { ante: "500.00" }],
      [6, { ante: "25.00", perfect_pairs: "5.00" }],
    ]);
  expect(await seats(there)).toEqual([[1, null]]);
  await expect(figure(page, "Bankroll")).toHaveText("1,000.00");
  await expect(toast(page)).toBeEmpty();
});

test("the chips for a double are freed before the cards come", async ({ page, server }) => {
  const table = await server.openTable();
  const ada = await sitAt(page, server, table, 100);
  await ada.command(table, { type: "sit", seat: 6, buy_in: 900 });
  await page.reload();
  await press(page, "Add 100");
  const balance = async () => (await server.call("GET", "/me", undefined, ada.token)).balance;
  await expect.poll(balance).toBe("890.00");
});

const SCREENS = {
  small: { width: 360, height: 640 },
  sideways: { width: 640, height: 340 },
};

/** Whether an element is whole on the screen, with nothing over its corners. */
const isClear = (locator) =>
  locator.evaluate((element) => {
    element.scrollIntoView({ block: "center", inline: "start" });
    const range = document.createRange();
    range.selectNodeContents(element);
    const { left, right, top, bottom } = range.getBoundingClientRect();
    const corners = [left + 1, right - 1].flatMap((x) => [top + 3, bottom - 3].map((y) => [x, y]));
    const isScrolled = element.closest(".sheet")?.scrollLeft > 0;
    return !isScrolled && corners.every((at) => element.contains(document.elementFromPoint(...at)));
  });

for (const [name, viewport] of Object.entries(SCREENS)) {
  test.describe(`on a ${name} phone`, () => {
    // This seed deals a first hand that does not push.
    test.use({ ...PHONE, viewport, serverFlags: "--seed 4" });

    test("six moves cover nothing, and an amount takes a comma", async ({ page, server }) => {
      const rules = { double_for_less: true, chips: [0.5, 5, 25, 100] };
      await practise(page, server, { cards: "8 8", dealer: "6 T" }, rules);
      await press(page, "Add 100", "Deal");
      await expect(status(page)).toContainText("Your turn");
      const parts = await dock(page).locator(".status p, dd, .move").all();
      expect(parts).toHaveLength(9);
      for (const part of parts) expect(await isClear(part), await part.innerText()).toBe(true);
      await press(page, "Double for less");
      await page.getByLabel("Amount").fill("12,50");
      await page.keyboard.press("Enter");
      await expect(seat(page, 4)).toContainText(/112\.50/);
    });

    test("no amount is cut off in a history or in a round's transfers", async ({
      page,
      server,
    }) => {
      const rules = { min_bet: 10, max_bet: 1_000_000 };
      const table = await server.openTable({ name: "A table with rather a long name", rules });
      const ada = await regular(server, table, "Ada Augusta, Countess", 0);
      await adjust(server, ada, 500_000);
      await ada.send({ type: "add_chips", amount: 500_000 });
      await ada.send({ type: "bet", amount: 250_000 });
      await ada.send({ type: "deal" });
      await server.call("POST", `/tables/${table}/remove`, { player: ada.id, reason: "a drill" });
      await playAs(page, ada);
      await page.goto("/me/history");
      const net = page.locator(".rounds td:last-child");
      await expect(net).toContainText("250,000.00");
      expect(await isClear(net)).toBe(true);
      await page.getByRole("button", { name: /^Replay/ }).click();
      await page.getByText("Where the money went").click();
      const amounts = await page.locator(".transfers td.number").all();
      expect(amounts.length).toBeGreaterThan(1);
      for (const amount of amounts) expect(await isClear(amount)).toBe(true);
    });
  });
}
