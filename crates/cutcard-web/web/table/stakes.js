// A seat's stakes, in cents.

import { stakesIn } from "../felt/fold.js";
import { cents, decimal } from "../lib/money.js";
import { sideBetsOf } from "../lib/rules.js";

/** @import { Circle } from "../felt/felt.js" */
/** @import { SeatView, View } from "../felt/fold.js" */
/** @typedef {Record<Circle, number>} Stakes the ante, and each side bet that has chips on it */

/** @param {View["rules"]} rules @returns {Circle[]} */
export const circlesOf = (rules) => ["ante", ...sideBetsOf(rules).map(({ key }) => key)];

/** @param {[Circle, number][]} all @returns {Stakes} */
const made = (all) => ({ ante: 0, ...Object.fromEntries(all.filter(([, stake]) => stake > 0)) });

/**
 * Stakes on the circles that the table has.
 * @param {View["rules"]} rules
 * @param {(circle: Circle) => number} stake
 */
export const stakesOf = (rules, stake) => made(circlesOf(rules).map((c) => [c, stake(c)]));

/** @param {Schema<"Wager"> | null} [wager] */
export const fromWager = (wager) =>
  made(stakesIn(wager).map(([circle, stake]) => [circle, cents(stake)]));

/** @param {Stakes} stakes */
export const toWager = (stakes) =>
  /** @type {Schema<"Wager">} */ (
    Object.fromEntries(Object.entries(stakes).map(([circle, stake]) => [circle, decimal(stake)]))
  );

/**
 * The order that puts these stakes down.
 * @param {number} seat
 * @param {Stakes} stakes
 * @returns {Schema<"PlayerOrder">}
 */
export function betOrder(seat, stakes) {
  const { ante: amount, ...sideBets } = toWager(stakes);
  return { ...sideBets, type: "bet", seat, amount };
}

/**
 * What the server holds for the coming round.
 * @param {SeatView} seat
 */
export const placed = (seat) => fromWager(seat.hands.length ? null : seat.wager);

/** @param {Stakes} one @param {Stakes} other */
export const same = (one, other) =>
  Object.keys({ ...one, ...other }).every((circle) => one[circle] === other[circle]);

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
  return stakesOf(rules, (circle) => (enough("ante") && enough(circle) ? stakes[circle] : 0));
}
