// Opening a room, getting into it, and hosting it.

import { PHONE, expect, expectAccessible, playAs, test } from "./fixture.js";
import { answer, openRoom, standingsOn } from "./room.js";
import { button, playOut, press, status } from "./table.js";

test("a visitor opens a room from the lobby, and a friend types its code", async ({
  page,
  server,
  anotherBrowser,
}) => {
  await page.goto("/");
  await press(page, "Open a room");
  await page.getByLabel("Your name").fill("Ada");
  await page.getByLabel("Game", { exact: true }).selectOption({ label: "Downtown" });
  await page.getByLabel("Stack").selectOption("5000");
  await page.getByLabel("Hands").fill("12");
  await page.getByLabel("Pace").selectOption("fast");
  await expectAccessible(page);
  await press(page, "Open the room");
  const code = await page.locator(".room-code").textContent();
  expect(await server.call("GET", `/rooms/${code}`)).toMatchObject({
    stack: "5000.00",
    hands: 12,
    pace: "fast",
    rules: { decks: 2, min_bet: "50.00", max_bet: "5000.00" },
  });
  await press(page, "Start the game");
  await expect(page.getByRole("alert").first()).toContainText(/two|2/);

  const phone = await anotherBrowser(PHONE);
  await phone.goto("/");
  await press(phone, "Join with a code");
  await phone.getByLabel("Room code").fill("BBBB BBBB");
  await press(phone, "Find the room");
  await expect(phone.getByRole("dialog").getByRole("alert")).toContainText(/no.* room/i);
  await phone.getByLabel("Room code").fill(` ${code.toLowerCase()} `);
  await press(phone, "Find the room");
  await phone.getByLabel("Your name").fill("Kim");
  await press(phone, "Join");
  await expect(page.locator(".standings bdi")).toHaveText(["Ada", "Kim"]);
  await expectAccessible(page);

  await press(page, "Leave");
  await expect(button(phone, "Start the game")).toBeVisible();
  await phone.goto("/");
  await expect(phone.getByRole("link", { name: "Back to your room" })).toBeVisible();
});

test("a host seats bots, removes a player, pauses and ends the night", async ({
  page,
  server,
  anotherBrowser,
}) => {
  const [ada, kim] = [await server.guest("Ada"), await server.guest("Kim")];
  const code = await openRoom(server, ada);
  await server.call("POST", `/rooms/${code}/join`, {}, kim.token);
  await playAs(page, ada);
  await page.goto(`/room/${code}`);
  await press(page, "Seat a bot");
  await expect(page.locator(".standings > li")).toHaveCount(3);
  await press(page, "Start the game");
  await expect(status(page)).toContainText("Place your bet");
  await expect(button(page, "Coach")).toBeHidden();

  const late = await anotherBrowser(PHONE);
  await late.goto(`/room/${code}`);
  await late.getByRole("link", { name: "Watch the table" }).click();
  await expect(status(late)).toContainText("You are watching");

  await press(page, "Standings", "Remove Kim", "Remove");
  await expect(page.getByRole("dialog").locator(".standings > li")).toHaveCount(2);
  await press(page, "Pause after this hand");
  await expect(status(late)).toContainText("The host has paused the room");
  await page.keyboard.press("Escape");
  await press(page, "Resume", "Bet 10");
  await expect(async () => {
    await answer(page);
    await expect(status(page)).toContainText("Place your next bet", { timeout: 200 });
  }).toPass();
  await press(page, "Standings", "End the room", "End it");
  for (const screen of [page, late])
    await expect(screen.getByRole("list", { name: "Podium" })).toBeVisible();
  expect((await standingsOn(page)).map(([, name]) => name)).not.toContain("Kim");
});

test("a page that misses a whole hand does not show that hand's bet as the next", async ({
  page,
  server,
}) => {
  const [ada, kim] = [await server.guest("Ada"), await server.guest("Kim")];
  const code = await openRoom(server, ada);
  await server.call("POST", `/rooms/${code}/join`, {}, kim.token);
  const { standings } = await server.call("POST", `/rooms/${code}/start`, {}, ada.token);
  const [{ table, seat }] = standings;
  let isCut = false;
  const sockets = [];
  await page.routeWebSocket(/live/, (socket) =>
    isCut ? socket.close() : sockets.push(socket) && socket.connectToServer(),
  );
  await playAs(page, ada);
  await page.goto(`/room/${code}`);
  await press(page, "Add 25", "Add 25", "Bet 50");
  await expect(button(page, "Bet is in")).toBeVisible();

  isCut = true;
  await Promise.all(sockets.map((socket) => socket.close()));
  const both = { command: (id, order) => (order.seat === seat ? ada : kim).command(id, order) };
  await playOut(both, table, await kim.command(table, { type: "deal" }));
  isCut = false;
  await expect(page.locator(".toolbar")).toContainText("Hand 2 of 20");
  await expect(button(page, "Bet 10")).toBeVisible();
});
