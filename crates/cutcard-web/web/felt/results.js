// How bets ended, in words.

import { brief, cents, sum } from "../lib/money.js";
import { capitalised, linePhrase, ratioOf, sideBetOf } from "../lib/rules.js";

/** @import { Rules, SideBet } from "../lib/rules.js" */
/** @import { SeatView, View } from "./fold.js" */
/** @typedef {Schema<"Settlement">} Settlement */
/** @typedef {{hand?: number, name: string, reason: string, net: number, lost: boolean,
 *   special: boolean}} Outcome */

/** The stakes that ride on a hand. */
const MAIN_BETS = new Map([
  ["ante", "Bet"],
  ["split", "Split"],
  ["double", "Double"],
  ["free_split", "Free split"],
  ["free_double", "Free double"],
]);

/**
 * As they stand in a sentence. `$hand` and `$dealer` are their totals, `$cards` counts the hand and
 * `$ranks` lists it.
 * @type {Record<string, string>}
 */
const REASONS = {
  natural: "blackjack",
  even_money: "even money",
  dealer_bust: "dealer busts",
  higher_total: "$hand beats $dealer",
  same_total: "both have $hand",
  lower_total: "$hand loses to $dealer",
  bust: "bust with $hand",
  surrendered: "surrendered",
  both_naturals: "both have blackjack",
  dealer_natural: "dealer has blackjack",
  added_stake_returned: "added stake returned",
  no_dealer_natural: "no dealer blackjack",
  no_winning_line: "no winning line",
  void: "void round",
};

/**
 * Those that the two totals do not explain.
 * @type {Record<string, string>}
 */
const SPECIAL_REASONS = {
  twenty_one: "21 always wins",
  charlie: "$cards-card Charlie",
  five_card_bonus: "5-card 21 pays 3:2",
  six_card_bonus: "6-card 21 pays 2:1",
  seven_card_bonus: "$cards-card 21 pays 3:1",
  mixed_bonus: "$ranks pays 3:2",
  suited_bonus: "suited $ranks pays 2:1",
  spades_bonus: "$ranks of spades pays 3:1",
  rescued: "double rescued",
  dealer_twenty_two: "dealer’s 22 pushes",
};

/**
 * The rules may have changed since a side bet was paid, and then only its keys are known.
 * @param {string} key
 */
const spelt = (key) => key.replaceAll("_", " ");

/** @param {Rules} rules @param {string} bet its key */
export const betName = (rules, bet) =>
  MAIN_BETS.get(bet) ?? sideBetOf(rules, bet)?.title ?? capitalised(spelt(bet));

/** @param {Settlement[]} results */
export const netOf = (results) => sum(results.map(({ paid, stake }) => cents(paid) - cents(stake)));

/** @param {{bet: string}} result */
export const ridesOnHand = ({ bet }) => MAIN_BETS.has(bet);

/** @param {Settlement} result @param {SeatView} seat @param {View} view */
export function reasonFor(result, seat, view) {
  if (result.outcome === "won" && !ridesOnHand(result) && result.bet !== "insurance") {
    const bet = sideBetOf(view.rules, result.bet);
    return linePhrase({ name: bet ? linesPaid(bet, result) : spelt(result.reason) });
  }
  const hand = seat.hands[result.hand];
  return (REASONS[result.reason] ?? SPECIAL_REASONS[result.reason] ?? spelt(result.reason))
    .replace("$hand", String(hand?.total))
    .replace("$cards", String(hand?.cards.length))
    .replace("$ranks", () =>
      hand.cards
        .map(([rank]) => rank)
        .sort()
        .join("-"),
    )
    .replace("$dealer", String(view.dealer.total));
}

/**
 * A result names only the best line. Where both cards were paid, the rest of the win tells the other.
 * @param {SideBet} bet
 * @param {Settlement} result
 */
function linesPaid({ lines, looks_at }, result) {
  /** @param {SideBet["lines"][number]} line */
  const pays = ({ odds }) => {
    const [wins, per] = ratioOf(odds).split(":").map(Number);
    return Math.floor((cents(result.stake) * wins) / per);
  };
  const best = lines.find(({ key }) => key === result.reason);
  if (!best) return spelt(result.reason);
  const rest = looks_at === "each-card-and-upcard" ? netOf([result]) - pays(best) : 0;
  const other = rest > 0 && lines.slice(lines.indexOf(best)).find((line) => pays(line) === rest);
  if (!other) return best.name;
  return other === best ? `${best.name} on both cards` : `${best.name} and ${other.name}`;
}

/**
 * A verb and an amount: "wins 15", "loses 10", "pushes".
 * @param {Settlement} result
 */
export function resultInWords(result) {
  const net = netOf([result]);
  if (net !== 0) return `${net > 0 ? "wins" : "loses"} ${brief(Math.abs(net))}`;
  if (result.outcome === "push" && result.reason !== "void") return "pushes";
  return cents(result.stake) > 0 ? `gets ${brief(result.stake)} back` : "loses nothing";
}

/**
 * What a bet that came to nothing is called. A free hand can lose at no cost.
 * @param {Outcome} outcome
 */
export const evenLabel = ({ reason, lost }) =>
  lost ? "No loss" : reason === REASONS.void ? "Returned" : "Push";

/**
 * A seat's ended bets, with the stakes on one hand taken together, hands first.
 * @param {SeatView} seat
 * @param {View} view
 * @returns {Outcome[]}
 */
export function outcomesOf(seat, view) {
  /** @param {string} name @param {Settlement[]} results */
  const outcome = (name, results) => {
    const lost = results[0].outcome === "lost" || netOf(results) < 0;
    const special = results[0].reason in SPECIAL_REASONS;
    return { name, reason: reasonFor(results[0], seat, view), net: netOf(results), lost, special };
  };
  const hands = seat.hands.flatMap((_, hand) => {
    const own = seat.results.filter((result) => ridesOnHand(result) && result.hand === hand);
    const name = seat.hands.length > 1 ? `Hand ${hand + 1}` : "";
    return own.length ? [{ hand, ...outcome(name, own) }] : [];
  });
  const others = seat.results.filter((result) => !ridesOnHand(result));
  return [...hands, ...others.map((result) => outcome(betName(view.rules, result.bet), [result]))];
}
