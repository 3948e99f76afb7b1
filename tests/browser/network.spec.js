// A network that hangs, or loses an answer.

import { confirm, enterPit, figure } from "./books.js";
import { expect, test } from "./fixture.js";
import { button, dealUntilTurn, playOut, press, sitAt, status } from "./table.js";

test.use({ serverFlags: "--seed 3" });

/** Gives a switch. While it is `hung`, nothing gets through, and nothing is refused or closed. */
async function hangable(page) {
  const network = { hung: false };
  await page.route("**/api/v1/**", (route) => (network.hung ? undefined : route.continue()));
  await page.routeWebSocket(/live/, (socket) => {
    let isDead = false;
    socket
      .connectToServer()
      .onMessage((message) => (isDead ||= network.hung) || socket.send(message));
  });
  return network;
}

test("a table whose network hangs says so, and comes back with the question and the log", async ({
  page,
  server,
}) => {
  const [table, network] = [await server.openTable(), await hangable(page)];
  const ada = await sitAt(page, server, table);
  const first = await dealUntilTurn(ada, table);
  await expect(status(page)).toContainText("Your turn");

  network.hung = true;
  await playOut(ada, table, first);
  const { round } = await dealUntilTurn(ada, table);
  await expect(page.getByRole("alert")).toContainText("Reconnecting");
  network.hung = false;
  await expect(page.getByText("Reconnecting")).toBeHidden();

  await press(page, "Log");
  await expect(page.getByRole("dialog")).toContainText("Ada stands.");
  await expect(page.getByRole("dialog")).toContainText(`Round ${round} begins.`);
  await press(page, "Back to the table", "Stand");
  await expect(button(page, "Deal again")).toBeVisible();
});

test("a move that is never answered is sent again, and made once", async ({ page, server }) => {
  const table = await server.openTable();
  await dealUntilTurn(await sitAt(page, server, table), table);
  await expect(status(page)).toContainText("Your turn");
  await page.route("**/commands", () => {}, { times: 1 });
  await press(page, "Stand");
  await expect(button(page, "Deal again")).toBeVisible();
});

test("an adjustment whose answers are all lost is paid once, though it is given again", async ({
  page,
  server,
}) => {
  const ada = await server.guest("Ada");
  await enterPit(page, `/pit/players/${ada.id}`);
  await page.route("**/adjust", (route) => route.fetch().then(() => route.abort()));
  await press(page, "Adjust balance");
  const fields = { Amount: "12,50", Reason: "a gift" };
  for (const [label, text] of Object.entries(fields)) await page.getByLabel(label).fill(text);
  await press(page, "Adjust the balance");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("cannot be reached");

  await page.unroute("**/adjust");
  await press(page, "Close");
  await confirm(page, "Adjust balance", fields);
  await expect(figure(page, "Balance")).toHaveText("1,012.50");
  await confirm(page, "Adjust balance", fields);
  await expect(figure(page, "Balance")).toHaveText("1,025.00");
});
