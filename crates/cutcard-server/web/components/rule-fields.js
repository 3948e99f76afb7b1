// Every rule's key, and how it is put to a person.

import { SIDE_BETS } from "../lib/rules.js";

/**
 * @typedef {object} RuleField
 * @property {keyof import("../lib/rules.js").Rules} key
 * @property {string} label
 * @property {"choice" | "flag" | "text" | "list" | "odds"} kind
 * @property {[string | number, string][]} [options]
 * @property {string} [hint]
 * @property {number[]} [usual] the odds that a side bet starts with when it is switched on
 */

/** @typedef {RuleField["key"]} Key */

/** @type {(key: Key, label: string, options: [string | number, string][]) => RuleField} */
const choice = (key, label, options) => ({ key, label, kind: "choice", options });

/** @type {(key: Key, label: string) => RuleField} */
const flag = (key, label) => ({ key, label, kind: "flag" });

/** @type {(key: Key, label: string, hint?: string) => RuleField} */
const text = (key, label, hint) => ({ key, label, kind: "text", hint });

/** @type {(low: number, high: number) => [number, string][]} */
const numbers = (low, high) =>
  Array.from({ length: high - low + 1 }, (_, index) => [low + index, String(low + index)]);

const USUAL_ODDS = { perfect_pairs: [25, 12, 6], twenty_one_three: [100, 40, 30, 10, 5] };

/** @type {{title: string, fields: RuleField[]}[]} */
export const RULE_GROUPS = [
  {
    title: "The shoe",
    fields: [
      choice("decks", "Decks", numbers(1, 8)),
      choice("shuffle", "Shuffle", [
        ["cut-card", "At the cut card"],
        ["continuous", "After every round"],
      ]),
      text("penetration", "Penetration", "The share dealt: 0.1 to 0.95"),
      choice("burn", "Cards burnt", numbers(0, 10)),
    ],
  },
  {
    title: "The dealer",
    fields: [
      text("natural", "Blackjack pays", "Such as 3:2 or 6:5"),
      choice("soft17", "On soft 17", [
        ["stand", "Stands"],
        ["hit", "Hits"],
      ]),
      choice("hole_card", "Hole card", [
        ["peek", "Peek: ace or ten"],
        ["peek-ace", "Peek: ace only"],
        ["none", "None (European)"],
      ]),
      choice("dealer_natural_takes", "A late blackjack takes", [
        ["all", "Every stake"],
        ["original", "The ante only"],
      ]),
    ],
  },
  {
    title: "The player",
    fields: [
      choice("double", "Double on", [
        ["any", "Any total"],
        ["9-11", "Hard 9 to 11"],
        ["10-11", "Hard 10 or 11"],
        ["none", "Nothing"],
      ]),
      choice("split", "Split", [
        ["rank", "Equal ranks"],
        ["value", "Equal values"],
      ]),
      choice("max_hands", "Most hands", numbers(1, 4)),
      choice("surrender", "Surrender", [
        ["none", "None"],
        ["late", "Late"],
        ["early", "Early"],
        ["early-ten", "Early, not on an ace"],
      ]),
      flag("das", "Double after split"),
      flag("double_any_cards", "Double on 3+ cards"),
      flag("double_for_less", "Double for less"),
      flag("resplit_aces", "Resplit aces"),
      flag("hit_split_aces", "Hit split aces"),
      flag("insurance", "Insurance"),
    ],
  },
  {
    title: "Limits and side bets",
    fields: [
      text("min_bet", "Least bet"),
      text("max_bet", "Largest bet"),
      text("min_side_bet", "Least side bet"),
      text("max_side_bet", "Largest side bet"),
      { key: "chips", label: "Chips", kind: "list", hint: "Set apart by spaces" },
      ...SIDE_BETS.map(({ key, title, lines }) => ({
        key,
        label: title,
        kind: /** @type {const} */ ("odds"),
        hint: lines.join(", ").toLowerCase(),
        usual: USUAL_ODDS[key],
      })),
    ],
  },
];
