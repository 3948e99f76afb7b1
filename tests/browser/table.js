// What the tests of the table page share.

import { expect, playAs } from "./fixture.js";

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export async function press(page, ...names) {
  for (const name of names) await button(page, name).click();
}

export const seat = (page, number) => page.getByRole("group", { name: `Seat ${number}:` });
export const dealer = (page) => page.getByRole("group", { name: "Dealer" });
export const dock = (page) => page.getByRole("region", { name: "Controls" });
export const status = (page) => dock(page).getByRole("status");
export const toast = (page) => page.locator(".toasts");

/** The cards in this part of the felt, by their spoken names. */
export async function expectCards(place, names) {
  const read = (cards) => cards.map((card) => card.getAttribute("aria-label"));
  await expect.poll(() => place.locator(".card").evaluateAll(read)).toEqual(names);
}

/** Seats a new guest at a table, in seat 4, and opens it. */
export async function sitAt(page, server, table, buy_in = 200) {
  const guest = await server.guest("Ada");
  await guest.command(table, { type: "sit", seat: 4, buy_in });
  await playAs(page, guest);
  await page.goto(`/table/${table}`);
  return guest;
}

/**
 * Opens a practice table whose first round has these cards, with its owner in seat 4. Gives its
 * `id`, and `stack` to choose a later round's.
 */
export async function practise(page, server, hand, rules = {}, buy_in = 1000) {
  const guest = await server.guest("Ada");
  const settings = { name: "Practice", pace: "instant", rules };
  const { id } = await server.call("POST", "/practice", settings, guest.token);
  await guest.command(id, { type: "sit", seat: 4, buy_in });
  const stack = (cards) =>
    server.call("POST", `/tables/${id}/hand`, { seat: 4, ...cards }, guest.token);
  await stack(hand);
  await playAs(page, guest);
  await page.goto(`/table/${id}`);
  return { id, stack };
}

/** Plays a round over the API: the least bet on each of `seats`, and `choose` for every prompt. */
export async function playRound(guest, table, seats, choose) {
  for (const seat of seats) await guest.command(table, { type: "bet", seat, amount: 10 });
  return playOut(guest, table, await guest.command(table, { type: "deal" }), choose);
}

/** Plays seat 4 over the API until it has a hand to play, and gives that view. */
export async function dealUntilTurn(guest, table) {
  for (;;) {
    await guest.command(table, { type: "bet", seat: 4, amount: 10 });
    const view = await guest.command(table, { type: "deal" });
    if (view.phase === "player_turns") return view;
    await playOut(guest, table, view);
  }
}

export async function playOut(guest, table, view, choose = (legal) => legal.find(isPassive)) {
  while (view.prompts.length > 0) {
    const { seat, turn, legal } = view.prompts[0];
    view = await guest.command(table, { type: choose(legal), seat, turn });
  }
  return view;
}

const isPassive = (move) => move === "stand" || move === "decline";
