// Frees the chips that lie idle in a player's other seats. A table gives chips back only to one who
// leaves, so each such seat is given up and at once taken again with the least that it needs.

import { inRound, totalStaked } from "../felt/fold.js";
import { me } from "../lib/account.js";
import { QUICK, api, once, serverNow } from "../lib/api.js";
import { cents, decimal } from "../lib/money.js";
import { ownSeats } from "./session.js";
import { betOrder, placed } from "./stakes.js";

/** @import { View } from "../felt/fold.js" */
/** @import { Session } from "./session.js" */

/**
 * Moves to the balance what the player's seats can spare, here and at other tables.
 * @param {Session} session
 * @param {number} [except] a seat at this table to leave as it is
 */
export async function freeSpareChips(session, except) {
  for (const id of me.value?.tables ?? []) {
    if (id === session.latest.id) continue;
    const path = `/tables/${id}`;
    const send = (/** @type {object} */ order) => once("post", `${path}/commands`, order);
    await thin(await api.get(path, { timeout: QUICK }), send);
  }
  await thin(session.latest, (order) => session.send(order), except);
}

/**
 * @param {View} view
 * @param {(order: Schema<"PlayerOrder">) => Promise<unknown>} send
 * @param {number} [except]
 */
async function thin(view, send, except) {
  // A seat that is given up goes to the queue.
  if (view.status !== "open" || view.queue.length > 0) return;
  const isDealNear = (view.deal_at ?? Infinity) - serverNow() < QUICK;
  for (const sitter of ownSeats(view)) {
    const { seat, chips, hands, leaving, ready } = sitter;
    const stakes = placed(sitter);
    const staked = totalStaked(stakes);
    const needed = Math.max(staked, cents(view.rules.min_bet));
    // A seat that is playing, or that is waiting for cards, could miss its round.
    const isBusy = inRound(view) ? hands.length > 0 : staked > 0 && (ready || isDealNear);
    if (seat === except || leaving || isBusy || cents(chips) + staked <= needed) continue;
    await send({ type: "leave", seat });
    await send({ type: "sit", seat, buy_in: decimal(needed) });
    if (staked > 0) await send(betOrder(seat, stakes));
  }
}
