// Spanish 21, Free Bet, Charlie and any side bet, as a player sees them.

import { PHONE, expect, expectAccessible, test } from "./fixture.js";
import { button, dealer, dock, practise, press, seat, status } from "./table.js";

const move = (page, name) => dock(page).locator(`[data-move="${name}"]`);
const hands = (page) => seat(page, 4).locator(".hand");

test("free moves need no chips, lie as tokens and cost nothing", async ({ page, server }) => {
  const hand = { cards: "8S 8H", dealer: "6D TC", then: "3S TH 9D 2C" };
  const { id, stack } = await practise(page, server, hand, "free-bet", 25);
  await expect(page.getByRole("img", { name: /pushes on 22\. Free double on hard/ })).toBeVisible();
  await press(page, "Add 25", "Deal");
  await expect(move(page, "double")).toHaveText(/^\s*Double\s*D\s*25\s*$/);
  await press(page, "Free split", "Free double");
  await expect(hands(page).first().getByRole("img", { name: "Free double of 25" })).toBeVisible();
  await expect(hands(page).last().getByRole("img", { name: "Free split of 25" })).toBeVisible();
  await expect(dock(page).locator(".staked dd")).toHaveText("25.00");
  await expectAccessible(page);
  await press(page, "Stand");
  await expect(status(page)).toHaveText("You win 50 21 beats 18 (+50) · 17 loses to 18 (no loss)");
  expect((await server.call("GET", `/tables/${id}`)).seats[0].chips).toBe("75.00");

  await stack({ cards: "TS TH", dealer: "6D TC", then: "6S" });
  await press(page, "Deal again");
  await expect(button(page, "Split")).toContainText("25");
  await press(page, "Stand");
  await expect(status(page)).toHaveText("Push Dealer’s 22 pushes");
  await expect(dealer(page).locator(".total")).not.toHaveClass(/bust/);
});

test("a hand is redoubled and rescued, and bonuses and a Charlie are explained", async ({
  page,
  server,
}) => {
  const spanish = {
    spanish_decks: true,
    player_21_wins: true,
    bonus_21: true,
    double_rescue: true,
  };
  const rules = { ...spanish, max_doubles: 3, charlie: 8 };
  const hand = { cards: "2S 3H", dealer: "9D KC", then: "4S 5H" };
  const { stack } = await practise(page, server, hand, rules);
  await expect(page.getByRole("img", { name: /no 10s.*spades 3:1/ })).toBeVisible();
  await press(page, "Add 25", "Deal", "Double");
  await expect(button(page, "Redouble")).toContainText("50");
  await press(page, "Redouble");
  await expect(button(page, "Redouble")).toContainText("100");
  await expect(button(page, "Rescue")).toContainText("−50");
  await expect(button(page, "Rescue")).toBeEnabled();
  await page.keyboard.press("r");
  await expect(status(page)).toHaveText("You lose 50 Double rescued");

  for (const [cards, then, result] of [
    ["8H 6H", "7H", "You win 50 Suited 6-7-8 pays 2:1"],
    ["2S 2H", "2D 2C 2S 2H 3D 3C", "You win 25 8-card Charlie"],
  ]) {
    await stack({ cards, dealer: "9D KC", then });
    await press(page, "Deal again", ...then.split(" ").map(() => "Hit"));
    await expect(status(page)).toHaveText(result);
  }
  // Enough of each card shows to read its corner.
  const [first, second] = await hands(page).locator(".card").all();
  const [one, other] = [await first.boundingBox(), await second.boundingBox()];
  expect(other.x - one.x).toBeGreaterThan(one.width / 5);
  await press(page, "Rules");
  await expect(page.getByRole("dialog")).toContainText("reaches 8 cards without busting");
});

test("the coach says where the count of Spanish decks starts", async ({ page, server }) => {
  await practise(page, server, { cards: "2S 3H", dealer: "9D KC" }, "spanish-21");
  await press(page, "Review");
  await page.getByRole("switch", { name: "Show the count" }).check();
  await press(page, "Close");
  await press(page, "Add 25", "Deal");
  await expect(page.getByRole("region", { name: "Coach" })).toContainText("Running −22 from −24");
});

const FOUR_BETS = {
  perfect_pairs: false,
  twenty_one_three: false,
  royal_match: [25, "5:2"],
  match_the_dealer: [11, 4],
  buster: [250, 50, 12, 4, 2, 2],
  // Its key is also a class of the felt's.
  card: {
    title: "<b>Hot</b> 3",
    mark: "<i>",
    looks_at: "hand-and-upcard",
    lines: [{ name: "a $hand <img src=x>", odds: "7:2", when: { total: 21 } }],
  },
};

for (const [device, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  test.describe(`on a ${device}`, () => {
    test.use(options);

    test("four side bets, one a user's own, are staked and paid in their time", async ({
      page,
      server,
    }) => {
      await practise(page, server, { cards: "7S 7H", dealer: "7S 9C", then: "KD" }, FOUR_BETS);
      const circle = (title) => page.getByRole("button", { name: `${title}, seat 4` });
      await press(page, "Add 25");
      for (const title of ["Royal Match", "Match the Dealer", "Buster", "<b>Hot</b> 3"]) {
        await (options.hasTouch ? circle(title).tap() : page.keyboard.press("t"));
        await expect(page.locator(".pay-table.aimed:visible")).toContainText(title);
        await press(page, "Add 5");
      }
      await expect(page.locator(".pay-table.aimed p")).toHaveText("$hand <img src=x>7:2");
      await expectAccessible(page);
      await press(page, "Deal");
      await expect(seat(page, 4).locator(".side .amount")).toHaveText(["+75", "5", "+17.50"]);

      const pieces = await seat(page, 4).locator(".circle, .cards").all();
      const boxes = await Promise.all(pieces.map((piece) => piece.boundingBox()));
      const overlap = (a, b) =>
        a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
      expect(boxes.filter((a) => boxes.some((b) => a !== b && overlap(a, b)))).toEqual([]);

      await press(page, "Stand");
      for (const told of [
        "Match the Dealer: suited match and a match (+75)",
        "<b>Hot</b> 3: $hand <img src=x> (+17.50)",
        "Buster: bust of 3 cards (+10)",
      ])
        await expect(status(page)).toContainText(told);
    });
  });
}
