// The rules in a player's words.

import { brief } from "./money.js";

/** @typedef {Schema<"RulesDraft">} Rules */

export const SIDE_BETS = /** @type {const} */ ([
  {
    key: "perfect_pairs",
    title: "Perfect Pairs",
    mark: "PP",
    lines: ["Perfect pair", "Coloured pair", "Mixed pair"],
  },
  {
    key: "twenty_one_three",
    title: "21+3",
    mark: "21+3",
    lines: ["Suited trips", "Straight flush", "Three of a kind", "Straight", "Flush"],
  },
]);

/** @param {Rules} rules */
export const sideBetsOf = (rules) => SIDE_BETS.filter(({ key }) => rules[key]);

/** @param {Rules} rules */
export const limitsOf = (rules) => `${brief(rules.min_bet)} – ${brief(rules.max_bet)}`;

/** @param {Rules} rules */
const decksOf = (rules) => (rules.decks === 1 ? "1 deck" : `${rules.decks} decks`);

const SURRENDERS = {
  none: "",
  late: "Late surrender",
  early: "Early surrender",
  "early-ten": "Early surrender, not on an ace",
};

/**
 * The rules by which a player chooses a table, a few words each.
 * @param {Rules} rules
 * @returns {string[]}
 */
export function highlightsOf(rules) {
  const notes = [
    decksOf(rules),
    rules.shuffle === "continuous" && "Continuous shuffler",
    rules.soft17 === "hit" ? "Dealer hits soft 17" : "Dealer stands on 17",
    { peek: "", "peek-ace": "Peek under aces", none: "No hole card" }[rules.hole_card],
    { any: "", "9-11": "Double on 9–11", "10-11": "Double on 10–11", none: "No doubling" }[
      rules.double
    ],
    rules.das && rules.double !== "none" && rules.max_hands > 1 && "Double after split",
    rules.double_for_less && rules.double !== "none" && "Double for less",
    rules.resplit_aces && "Resplit aces",
    rules.hit_split_aces && "Hit split aces",
    SURRENDERS[rules.surrender],
    ...sideBetsOf(rules).map(({ title }) => title),
  ];
  return notes.flatMap((note) => note || []);
}
