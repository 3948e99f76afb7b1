// The rules in a player's words: each one's label, a table's highlights, and what has changed.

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

/**
 * @typedef {object} RuleField
 * @property {keyof Rules} key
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

/** The rules that are amounts of money. They belong to a table, and not to its game. */
export const LIMITS = ["min_bet", "max_bet", "min_side_bet", "max_side_bet", "chips"];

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

export const RULE_FIELDS = RULE_GROUPS.flatMap(({ fields }) => fields);

/** @param {string} rule */
const fieldOf = (rule) => RULE_FIELDS.find(({ key }) => key === rule);

/** @param {string} rule */
export const ruleLabel = (rule) => fieldOf(rule)?.label ?? rule;

/**
 * What is wrong with a rule, with labels in place of the keys that the server names.
 * @param {{message: string}} fault
 */
export const faultInWords = ({ message }) =>
  message.replace(/\b[a-z]+(_[a-z]+)+\b/g, (key) => ruleLabel(key).toLowerCase());

/**
 * A rule's value, as the editor words it.
 * @param {string} rule
 * @param {unknown} value
 * @returns {string}
 */
export function valueLabel(rule, value) {
  if (Array.isArray(value)) return value.map((each) => valueLabel(rule, each)).join(" / ");
  const written = String(value ?? false);
  return (
    fieldOf(rule)?.options?.find(([known]) => `${known}` === written)?.[1] ??
    { true: "Yes", false: "No" }[written] ??
    (LIMITS.includes(rule) ? brief(written) : written)
  );
}

/** @param {string} words a name such as Perfect Pairs keeps its capitals */
const uncapitalised = (words) => words.replace(/^.(?!\w+ [A-Z])/, (first) => first.toLowerCase());

/**
 * A few words for each rule that differs, such as `decks 2 (was 6)`.
 * @param {Rules} before
 * @param {Rules} after
 * @returns {string[]}
 */
export const describeChanges = (before, after) =>
  RULE_FIELDS.flatMap(({ key, label }) => {
    const [was, now] = [before, after].map((rules) => uncapitalised(valueLabel(key, rules[key])));
    return was === now ? [] : `${uncapitalised(label)} ${now} (was ${was})`;
  });

/**
 * The rules of a draft that say something else than they did `before`.
 * @param {Rules} before
 * @param {object} draft
 */
export const changedRules = (before, draft) =>
  Object.fromEntries(
    Object.entries(draft).filter(
      ([key, value]) => String(value) !== String(before[/** @type {Key} */ (key)]),
    ),
  );

/**
 * A sentence for the rules that come with the next round, and one for those that need another shoe.
 * @param {{rules: Rules, next_rules?: Rules | null}} view
 * @returns {string[]}
 */
export function describeWaiting({ rules, next_rules: next }) {
  if (!next) return [];
  const needsShoe = RULE_GROUPS[0].fields.some(({ key }) => rules[key] !== next[key]);
  const limits = Object.entries(next).filter(([key]) => LIMITS.includes(key));
  const soon = needsShoe ? { ...rules, ...Object.fromEntries(limits) } : next;
  const changes = { round: describeChanges(rules, soon), shoe: describeChanges(soon, next) };
  return Object.entries(changes).flatMap(([when, what]) =>
    what.length ? `From the next ${when}: ${what.join("; ")}.` : [],
  );
}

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
