// How bets ended, in words.

import { SIDE_BETS } from "../lib/declared.js";
import { brief, cents, sum } from "../lib/money.js";
import { lineLabel } from "../lib/rules.js";

/** @import { SeatView, View } from "./fold.js" */
/** @typedef {Schema<"Settlement">} Settlement */

/** @type {Record<string, string>} */
export const BET_NAMES = {
  ante: "Bet",
  split: "Split",
  double: "Double",
  insurance: "Insurance",
  ...Object.fromEntries(SIDE_BETS.map(({ key, title }) => [key, title])),
};

/** @type {Record<string, string>} */
const LINES = Object.fromEntries(
  SIDE_BETS.flatMap(({ lines }) => lines.map((line) => [line.key, lineLabel(line)])),
);

/**
 * `$hand` and `$dealer` stand for their totals.
 * @type {Record<Exclude<Schema<"Reason">, Schema<"WinningLine">>, string> & typeof LINES}
 */
const REASONS = {
  natural: "Blackjack",
  even_money: "Even money",
  dealer_bust: "Dealer busts",
  higher_total: "$hand beats $dealer",
  same_total: "Both have $hand",
  lower_total: "$hand loses to $dealer",
  bust: "Bust with $hand",
  surrendered: "Surrendered",
  both_naturals: "Both have blackjack",
  dealer_natural: "Dealer has blackjack",
  added_stake_returned: "Added stake returned",
  no_dealer_natural: "No dealer blackjack",
  ...LINES,
  no_winning_line: "No winning line",
  void: "Void round",
};

/** @param {Settlement[]} results */
export const netOf = (results) => sum(results.map(({ paid, stake }) => cents(paid) - cents(stake)));

/** @param {{bet: string}} result */
export const ridesOnHand = ({ bet }) => bet === "ante" || bet === "split" || bet === "double";

/** @param {Settlement} result @param {SeatView} seat @param {View} view */
export const reasonFor = ({ reason, hand }, seat, view) =>
  REASONS[reason]
    .replace("$hand", String(seat.hands[hand]?.total))
    .replace("$dealer", String(view.dealer.total));

/**
 * A verb and an amount: "wins 15", "loses 10", "pushes".
 * @param {Settlement} result
 */
export function resultInWords(result) {
  const net = netOf([result]);
  if (result.reason === "void") return `gets ${brief(result.stake)} back`;
  return net === 0 ? "pushes" : `${net > 0 ? "wins" : "loses"} ${brief(Math.abs(net))}`;
}

/**
 * What a bet that neither won nor lost is called.
 * @param {{reason: string}} outcome
 */
export const pushLabel = ({ reason }) => (reason === REASONS.void ? "Returned" : "Push");

/**
 * A seat's ended bets, with the stakes on one hand taken together, hands first.
 * @param {SeatView} seat
 * @param {View} view
 * @returns {{hand?: number, name: string, reason: string, net: number}[]}
 */
export function outcomesOf(seat, view) {
  const hands = seat.hands.flatMap((_, hand) => {
    const own = seat.results.filter((result) => ridesOnHand(result) && result.hand === hand);
    const name = seat.hands.length > 1 ? `Hand ${hand + 1}` : "";
    return own.length
      ? [{ hand, name, reason: reasonFor(own[0], seat, view), net: netOf(own) }]
      : [];
  });
  const others = seat.results
    .filter((result) => !ridesOnHand(result))
    .map((result) => {
      const name = BET_NAMES[result.bet];
      return { name, reason: reasonFor(result, seat, view), net: netOf([result]) };
    });
  return [...hands, ...others];
}
