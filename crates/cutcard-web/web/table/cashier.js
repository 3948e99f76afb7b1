// Moves money between the balance and the seats, so that the player deals with one bankroll.

import { SEATS } from "../felt/felt.js";
import { ensurePlayer, me, refreshMe } from "../lib/account.js";
import { ApiError, QUICK, api } from "../lib/api.js";
import { bankrollOf, brief, cents, decimal } from "../lib/money.js";
import { ownSeat, ownSeats, ownWaiter } from "./session.js";
import { freeSpareChips } from "./spare-chips.js";
import { placed } from "./stakes.js";

/** @import { View } from "../felt/fold.js" */
/** @import { Session } from "./session.js" */

const LEAST_BETS_A_BUY_IN = 20;
const LEAST_BETS_FOR_PRACTICE = 100;

/** @param {View} view */
export const isPractice = (view) => typeof view.owner === "number";

/**
 * Whether the table's chips are the player's money, which those of practice and of a room are not.
 * @param {View} view
 */
export const isForMoney = (view) => !isPractice(view) && !view.room;

/**
 * The free seat nearest the middle, or else one that a bot or a player with several would give up.
 * There is none for someone who would pass the queue.
 * @param {View} view
 */
export function bestSeat(view) {
  const open = SEATS.length - view.seats.filter(({ bot }) => !bot).length + view.spare_seats.length;
  if (view.room || (open <= view.queue.length && !ownWaiter(view)?.called_at)) return undefined;
  const middleFirst = SEATS.toSorted((a, b) => Math.abs(a - 4) - Math.abs(b - 4));
  const sitter = (/** @type {number} */ number) => view.seats.find(({ seat }) => seat === number);
  return (
    middleFirst.find((seat) => !sitter(seat)) ??
    middleFirst.find((seat) => sitter(seat)?.bot || view.spare_seats.includes(seat))
  );
}

const balanceNow = async () => cents((await api.get("/me", { timeout: QUICK })).balance);

/**
 * How much to bring to a seat that lacks `short`: enough for a while, but never so much that the
 * player's other seats would go without.
 * @param {Session} session
 * @param {number} seat
 * @param {number} short
 */
async function withdrawal(session, seat, short) {
  const view = session.latest;
  const least = cents(view.rules.min_bet);
  if (isPractice(view)) return Math.max(short, least * LEAST_BETS_FOR_PRACTICE);
  let balance = await balanceNow();
  if (balance < short) {
    await freeSpareChips(session, seat);
    balance = await balanceNow();
  }
  const share = Math.floor(balance / 4 / least) * least;
  return Math.min(balance, Math.max(short, Math.min(share, least * LEAST_BETS_A_BUY_IN)));
}

/**
 * Takes a seat, or the best that is left if a friend was quicker. Gives its number.
 * @param {Session} session
 * @param {number} wanted
 */
export const sit = (session, wanted) =>
  session.inTurn(async () => {
    if (ownSeat(session.latest, wanted)) return wanted;
    await ensurePlayer();
    const least = cents(session.latest.rules.min_bet);
    const amount = await withdrawal(session, wanted, least);
    if (amount < least) {
      const short = `A seat here takes ${brief(least)}, and you have ${brief(amount)}.`;
      throw new Error(short + elsewhere(amount));
    }
    const seat = await sitNear(session, wanted, decimal(amount));
    await refreshMe();
    return seat;
  });

/** @type {(session: Session, seat: number, buy_in: string) => Promise<number>} */
async function sitNear(session, seat, buy_in) {
  try {
    await session.send({ type: "sit", seat, buy_in });
    return seat;
  } catch (error) {
    const isTaken = error instanceof ApiError && error.code === "seat_taken";
    const other = isTaken && bestSeat(await api.get(session.path, { timeout: QUICK }));
    if (!other || other === seat) throw error;
    return sitNear(session, other, buy_in);
  }
}

/**
 * Brings a seat's chips up to `needed`, or as near as the balance allows. Gives what it then has.
 * @param {Session} session
 * @param {number} seat
 * @param {number} needed
 */
export async function cover(session, seat, needed) {
  const held = () => cents(ownSeat(session.latest, seat)?.chips);
  const mayBuy = held() < needed && !session.latest.room;
  const amount = mayBuy ? await withdrawal(session, seat, needed - held()) : 0;
  if (amount > 0) {
    await session.send({ type: "add_chips", seat, amount: decimal(amount) });
    await refreshMe();
  }
  return held();
}

/**
 * Puts a double or a split within reach of each bet, as a seat that is playing can spare nothing.
 * @param {Session} session
 */
export async function keepInReach(session) {
  const { latest } = session;
  const balance = cents(me.value?.balance);
  const short = ownSeats(latest).filter((seat) => cents(seat.chips) + balance < placed(seat).ante);
  if (short.length === 0 || !isForMoney(latest)) return;
  await freeSpareChips(session, short.length === 1 ? short[0].seat : undefined);
  await refreshMe();
}

/**
 * Says where the rest of the player's money is, if some lies in other seats.
 * @param {number} here what the seat in question holds, stakes included
 */
export function elsewhere(here) {
  const rest = bankrollOf(me.value) - here;
  return rest > 0 ? ` Another ${brief(rest)} is staked in your other seats, or holds them.` : "";
}

/** @param {Session} session @param {number[]} [seats] all of the player's, unless given */
export const leave = (session, seats) =>
  session.inTurn(async () => {
    for (const seat of seats ?? ownSeats(session.latest).map(({ seat }) => seat)) {
      await session.send({ type: "leave", seat });
    }
    if (ownWaiter(session.latest)) await session.send({ type: "leave_queue" });
  });
