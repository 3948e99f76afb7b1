// Play to fill the books with, and the way into the pit.

import { PIT_TOKEN, expect } from "./fixture.js";

/** A guest who has played these rounds in seat 4, with each round's last view in `views`. */
export async function regular(server, table, name, rounds) {
  const guest = await server.guest(name);
  const send = (command) => guest.command(table, { seat: 4, ...command });
  await send({ type: "sit", buy_in: 500 });
  const views = [];
  while (views.length < rounds) {
    await send({ type: "bet", amount: 10, perfect_pairs: 1 });
    let view = await send({ type: "deal" });
    while (view.prompts.length > 0) {
      const [{ legal, hand, turn }] = view.prompts;
      const wanted = view.seats[0].hands[hand].total < 15 ? ["split", "hit"] : [];
      const type = [...wanted, "stand", "decline"].find((move) => legal.includes(move));
      view = await send({ type, turn });
    }
    views.push(view);
  }
  return { ...guest, send, views };
}

export async function enterPit(page, path = "/pit") {
  await page.goto(path);
  await page.getByLabel("Link or token").fill(PIT_TOKEN);
  await page.getByRole("button", { name: "Enter the pit" }).click();
  await page.getByRole("navigation", { name: "The pit" }).waitFor();
}

/** Presses a button, and fills in and confirms the dialog that it opens. */
export async function confirm(page, button, fields = {}) {
  await page.getByRole("button", { name: button }).click();
  const dialog = page.getByRole("dialog");
  for (const [label, text] of Object.entries(fields)) await dialog.getByLabel(label).fill(text);
  await dialog.locator(".submit button").click();
  await expect(dialog).toBeHidden();
}

/** The value under a figure's label. */
export const figure = (within, label) => within.locator(`dt:text-is("${label}") + dd`);

/** An amount from the server as a page writes a gain or a loss. */
export const gain = (amount) => (Number(amount) > 0 ? `+${amount}` : amount.replace("-", "−"));
