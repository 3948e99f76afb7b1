// A seat's stakes, in cents.

import { SIDE_BETS } from "../lib/declared.js";
import { cents, decimal } from "../lib/money.js";

/** @import { Circle } from "../felt/felt.js" */
/** @import { SeatView, View } from "../felt/fold.js" */
/** @typedef {Record<Circle, number>} Stakes */

/** @type {Circle[]} */
export const CIRCLES = ["ante", ...SIDE_BETS.map(({ key }) => key)];

/** @param {(circle: Circle) => number} stake */
export const stakesOf = (stake) =>
  /** @type {Stakes} */ (Object.fromEntries(CIRCLES.map((c) => [c, stake(c)])));

/** @param {Schema<"Wager"> | null} [wager] */
export const fromWager = (wager) => stakesOf((circle) => cents(wager?.[circle]));

/** @param {Stakes} stakes */
export const toWager = (stakes) =>
  /** @type {Schema<"Wager">} */ (Object.fromEntries(CIRCLES.map((c) => [c, decimal(stakes[c])])));

/**
 * What the server holds for the coming round.
 * @param {SeatView} seat
 */
export const placed = (seat) => fromWager(seat.hands.length ? null : seat.wager);

/** @param {Stakes} one @param {Stakes} other */
export const same = (one, other) => CIRCLES.every((circle) => one[circle] === other[circle]);

/** @param {View["rules"]} rules @param {Circle} circle */
export const limitsOn = (rules, circle) =>
  (circle === "ante"
    ? [rules.min_bet, rules.max_bet]
    : [rules.min_side_bet, rules.max_side_bet]
  ).map(cents);

/**
 * The part of a draft that the table would take.
 * @param {Stakes} stakes
 * @param {View["rules"]} rules
 */
export function playable(stakes, rules) {
  const enough = (/** @type {Circle} */ circle) => stakes[circle] >= limitsOn(rules, circle)[0];
  return stakesOf((circle) => (enough("ante") && enough(circle) ? stakes[circle] : 0));
}
