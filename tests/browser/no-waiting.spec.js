// What keeps a table moving: early moves, absence, the queue, and calls for attention.

import { PHONE, expect, expectAccessible, playAs, test } from "./fixture.js";
import { button, practise, press, seat, sitAt, status, toast } from "./table.js";

/** Notes in `window.calls` each buzz, wake lock and note that the page asks for. */
const spy = (page) =>
  page.addInitScript(() => {
    const calls = (window.calls = { buzzes: 0, locks: 0, notes: 0 });
    navigator.vibrate = () => ++calls.buzzes;
    navigator.wakeLock.request = async () => (++calls.locks, { release: () => --calls.locks });
    OscillatorNode.prototype.start = () => ++calls.notes;
    OscillatorNode.prototype.stop = () => {};
  });
const calls = (page, kind) => page.evaluate((name) => window.calls[name], kind);

/** Kim in seat 1 is on turn, and the page's player waits in seat 4. */
async function dealBehindKim(page, server) {
  const table = await server.openTable({ turn_seconds: 300, bet_seconds: 300 });
  await sitAt(page, server, table);
  const kim = await server.guest("Kim");
  await kim.command(table, { type: "sit", seat: 1, buy_in: 100 });
  await kim.command(table, { type: "bet", seat: 1, amount: 10 });
  await kim.command(table, { type: "deal" });
  await press(page, "Add 25", "Deal");
  await expect(status(page)).toContainText("You can choose your move now");
  const view = () => server.call("GET", `/tables/${table}`);
  const stand = async () =>
    kim.command(table, { type: "stand", seat: 1, turn: (await view()).prompts[0].turn });
  return { view, stand };
}

test.describe("behind another player", () => {
  // This seed deals no blackjack and no ace to the dealer.
  test.use({ serverFlags: "--seed 5" });

  test("an early move can be changed, outlasts a reload, and is played in its turn", async ({
    page,
    server,
  }) => {
    const { view, stand } = await dealBehindKim(page, server);
    await press(page, "Stand", "Double");
    await expect(status(page)).toContainText("Your move is in");
    await page.reload();
    await expect(button(page, "Double")).toHaveAttribute("aria-pressed", "true");
    await expect(button(page, "Stand")).toHaveAttribute("aria-pressed", "false");
    await expect(seat(page, 4).locator(".card")).toHaveCount(2);
    await expectAccessible(page);
    await stand();
    await expect(seat(page, 4).locator(".card")).toHaveCount(3);
    expect((await view()).seats[1].hands[0].bet).toBe("50.00");
  });

  test("a turn buzzes a phone that is kept awake, and shows in the title", async ({
    anotherBrowser,
    server,
  }) => {
    const phone = await anotherBrowser(PHONE);
    await spy(phone);
    const { stand } = await dealBehindKim(phone, server);
    await press(phone, "Hit", "Hit");
    await expect(button(phone, "Hit")).toHaveAttribute("aria-pressed", "false");
    await expect(status(phone)).toContainText("You can choose your move now");
    await expect(phone).toHaveTitle("Test · cutcard");
    const before = await calls(phone, "buzzes");
    await stand();
    await expect(phone).toHaveTitle("● Your turn · Test · cutcard");
    await expect.poll(() => calls(phone, "buzzes")).toBe(before + 1);
    expect(await calls(phone, "locks")).toBe(1);
    await press(phone, "Stand");
    await expect(phone).not.toHaveTitle(/Your turn/);
  });
});

test("one who lets the timer run out is away until they come back", async ({ page, server }) => {
  const table = await server.openTable({ bet_seconds: 2, turn_seconds: 300 });
  await sitAt(page, server, table);
  const kim = await server.guest("Kim");
  await kim.command(table, { type: "sit", seat: 1, buy_in: 100 });
  await kim.command(table, { type: "bet", seat: 1, amount: 10 });
  await expect(status(page)).toContainText("You are away");
  await expect(seat(page, 4)).toContainText("Away");
  await page.getByRole("button", { name: /m back/ }).click();
  await expect(seat(page, 4)).not.toContainText("Away");
});

test("a full table offers its queue, and a table like it", async ({
  page,
  server,
  anotherBrowser,
}) => {
  const table = await server.openTable({ name: "Crowded", rules: { decks: 4 } });
  const sitters = [];
  for (let number = 1; number <= 7; number++) {
    sitters.push(await server.guest(`Guest ${number}`));
    await sitters.at(-1).command(table, { type: "sit", seat: number, buy_in: 100 });
  }
  await page.goto("/");
  await page.getByRole("link", { name: "Queue at Crowded" }).click();
  await page.getByLabel("Your name").fill("Ada");
  await press(page, "Join");
  await expect(status(page)).toContainText("The next seat is yours");

  const phone = await anotherBrowser(PHONE);
  await playAs(phone, await server.guest("Kim"));
  await phone.goto(`/table/${table}`);
  await expect(status(phone)).toHaveText("This table is full 1 in the queue.");
  await press(phone, "Join the queue");
  await expect(status(phone)).toContainText("1 ahead of you");
  await sitters[2].command(table, { type: "leave", seat: 3 });
  await expect(seat(page, 3)).toHaveAccessibleName("Seat 3: Ada (you)");

  await press(phone, "A table like it");
  await expect(seat(phone, 4)).toHaveAccessibleName("Seat 4: Kim (you)");
  const like = await server.call("GET", `/tables/${phone.url().split("/").pop()}`);
  const crowded = await server.call("GET", `/tables/${table}`);
  expect([like.rules, crowded.queue]).toEqual([crowded.rules, []]);
});

test("reactions show over a seat, have a limit, and can be muted", async ({ page, server }) => {
  const table = await server.openTable();
  await sitAt(page, server, table);
  const kim = await server.guest("Kim");
  await kim.command(table, { type: "sit", seat: 1, buy_in: 100 });
  await expect(seat(page, 1)).toContainText("Kim");
  // A bubble goes by itself after a few seconds, which a busy machine could miss.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await kim.command(table, { type: "react", reaction: "wow" });
  await expect(async () => {
    await page.clock.runFor(50);
    await expect(seat(page, 1)).toContainText("Wow", { timeout: 100 });
  }).toPass();
  await press(page, "React", "Mute");
  await expect(seat(page, 1)).not.toContainText("Wow");
  await page.clock.resume();
  await page.reload();
  await press(page, "React", "Unmute", "Nice");
  await expect(async () => {
    await press(page, "React", "Ha");
    await expect(toast(page)).toContainText(/wait|soon/i, { timeout: 100 });
  }).toPass();
});

for (const [cards, chips, cheer, notes] of [
  ["TS TD", "Add 25", [], 4],
  ["AS KD", "Add 25", ["Blackjack!"], 6],
  ["TS TD", "Add 500", ["Big win!"], 4 + 11],
]) {
  test(`a win gets the cheer ${cheer[0] ?? "of any other"}`, async ({ page, server }) => {
    await spy(page);
    await practise(page, server, { cards, dealer: "9C 8H" });
    await press(page, "Sound", chips, "Deal");
    const hasTurn = cards === "TS TD";
    if (hasTurn) await press(page, "Stand");
    await expect(status(page)).toContainText("You win");
    await expect(page.locator(".triumph")).toHaveText(cheer);
    await expect.poll(() => calls(page, "notes")).toBe(notes + Number(hasTurn));
  });
}
