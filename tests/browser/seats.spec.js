// Coming to a seat, staking from it and leaving it.

import { PHONE, expect, playAs, test } from "./fixture.js";
import { button, dealUntilTurn, dealer, press, seat, sitAt, status, toast } from "./table.js";

test.use({ serverFlags: "--seed 3" });

const CREDENTIALS = { login: "ada", password: "a long password" };

async function signIn(page) {
  await page.getByLabel("Login").fill(CREDENTIALS.login);
  await page.getByLabel("Password").fill(CREDENTIALS.password);
  await page.keyboard.press("Enter");
}

const sitters = async (server, table) =>
  (await server.call("GET", `/tables/${table}`)).seats.map(({ player }) => player);

test("Deal again stakes only the seats that played", async ({ page, server }) => {
  const table = await server.openTable();
  const ada = await sitAt(page, server, table);
  for (const seat of [2, 6]) await ada.command(table, { type: "sit", seat, buy_in: 200 });
  const { round } = await dealUntilTurn(ada, table);
  await press(page, "Stand", "Deal again");
  const look = () => server.call("GET", `/tables/${table}`);
  await expect.poll(async () => (await look()).round).toBe(round + 1);
  expect((await look()).seats.map(({ hands }) => hands.length)).toEqual([0, 1, 0]);
});

test("signing in through Take a seat takes no second seat", async ({ page, server }) => {
  const [table, ada] = [await server.openTable(), await server.guest("Ada")];
  await server.call("POST", "/me/login", CREDENTIALS, ada.token);
  await ada.command(table, { type: "sit", seat: 2, buy_in: 200 });
  await page.goto(`/table/${table}`);
  await press(page, "Take a seat");
  await button(page.getByRole("dialog"), "Sign in").click();
  await signIn(page);
  await press(page, "Add 25");
  await expect(button(page, "Bet, seat 2: 25")).toBeVisible();
  expect(await sitters(server, table)).toEqual(["Ada"]);
});

test("a guest who signs in leaves no ghost, even in mid-hand", async ({ page, server }) => {
  await server.call("POST", "/me/login", CREDENTIALS, (await server.guest("Owner")).token);
  const [here, there] = [await server.openTable(), await server.openTable()];
  const guest = await sitAt(page, server, here);
  await guest.command(there, { type: "sit", seat: 4, buy_in: 200 });
  await dealUntilTurn(guest, there);
  await press(page, "Ada 1,000.00", "Sign in");
  await signIn(page);
  await expect(button(page, "Owner 1,000.00")).toBeVisible();
  expect([await sitters(server, here), await sitters(server, there)]).toEqual([[], []]);
});

test("a guest outlasts the loss of the browser's storage, but not a sign-out", async ({
  page,
  server,
}) => {
  const ada = await server.guest("Ada");
  await server.call("POST", "/me/login", CREDENTIALS, ada.token);
  await playAs(page, ada);
  await Promise.all([page.waitForResponse("**/session"), page.goto("/")]);
  await page.evaluate(() => localStorage.clear());
  await page.goto("/table/1?sit");
  await expect(seat(page, 4)).toHaveAccessibleName("Seat 4: Ada (you)");
  await press(page, "Ada 1,000.00", "Sign out");
  await expect(button(page, "Sign in")).toBeVisible();
  expect(await page.context().cookies()).toEqual([]);
});

async function expectLastHand(page) {
  await expect(seat(page, 4)).toContainText("Left");
  await expect(seat(page, 4).locator(".card")).toHaveCount(2);
  await expect(dealer(page).locator(".card").nth(1)).toBeVisible();
  await expect(status(page)).toContainText(/You (win|lose) 10|Push/);
}

test("a removed player is told why, and sees their last hand, in the replay too", async ({
  page,
  server,
}) => {
  const table = await server.openTable();
  const ada = await sitAt(page, server, table);
  await dealUntilTurn(ada, table);
  await expect(status(page)).toContainText("Your turn");
  await server.call("POST", `/tables/${table}/remove`, { player: ada.id, reason: "a drill" });
  await expect(toast(page)).toHaveText("Ada is removed by the pit boss: a drill");
  await expectLastHand(page);
  await expect(page.getByRole("log")).not.toContainText("out of time");

  await page.goto("/me/history");
  await page
    .getByRole("button", { name: /^Replay/ })
    .first()
    .click();
  const [slider, told] = [page.getByRole("slider"), []];
  for (let step = await slider.getAttribute("max"); step >= 0; step--) {
    await slider.fill(String(step));
    told.push(await slider.getAttribute("aria-valuetext"));
  }
  expect(told).toContain("The dealer answers for Ada, who was removed.");
  expect(told.join()).not.toContain("out of time");
});

test("the last hand stays when the table closes", async ({ page, server }) => {
  const table = await server.openTable();
  await dealUntilTurn(await sitAt(page, server, table), table);
  await server.call("POST", `/tables/${table}/close`);
  await press(page, "Stand");
  await expect(status(page)).toContainText("This table is closed");
  await expectLastHand(page);
});

test("a change of rules says what has changed and what waits", async ({ page, server }) => {
  const table = await server.openTable();
  await dealUntilTurn(await sitAt(page, server, table), table);
  await expect(status(page)).toContainText("Your turn");
  await server.call("PATCH", `/tables/${table}`, { rules: { decks: 2, min_bet: 25 } });
  const shoe = "From the next shoe: decks 2 (was 6).";
  await press(page, "Rules");
  await expect(page.getByRole("dialog")).toContainText(
    "From the next round: least bet 25 (was 10).",
  );
  await expect(page.getByRole("dialog")).toContainText(shoe);
  await press(page, "Close", "Stand");
  await expect(toast(page)).toHaveText(`The rules have changed: least bet 25 (was 10). ${shoe}`);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("an open dialog says that it is your turn, and Leave waits for the hand", async ({
    page,
    server,
  }) => {
    const table = await server.openTable();
    const ada = await sitAt(page, server, table);
    await press(page, "More", "Rules");
    await dealUntilTurn(ada, table);
    await expect(page.getByRole("dialog").getByRole("alert")).toHaveText("Your turn");
    await press(page, "Back to the table", "Leave", "Close");
    expect((await server.call("GET", `/tables/${table}`)).seats[0].leaving).toBe(false);
    await press(page, "Leave", "Leave after this hand", "Stand");
    await expectLastHand(page);
    expect(await sitters(server, table)).toEqual([]);
  });
});
