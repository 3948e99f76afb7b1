// What sets a game apart from ordinary blackjack: in a few words for the felt, and in full.

/** @import { Rules } from "./rules.js" */
/** @typedef {{printed?: string, title: string, explained: string}} Variant */
/** @typedef {{key: string, title: string, lines: {name: string, odds: string | number}[]}} PayTable */

/** @type {PayTable[]} */
const BONUSES = [
  {
    key: "bonus of cards",
    title: "Bonus 21",
    lines: [
      { name: "5 cards", odds: "3:2" },
      { name: "6 cards", odds: 2 },
      { name: "7 or more", odds: 3 },
    ],
  },
  {
    key: "bonus of suits",
    title: "6-7-8, 7-7-7",
    lines: [
      { name: "mixed", odds: "3:2" },
      { name: "suited", odds: 2 },
      { name: "spades", odds: 3 },
    ],
  },
];

/** @param {Rules} rules */
export const bonusesOf = (rules) => (rules.bonus_21 ? BONUSES : []);

/**
 * Those with no `printed` words have a place of their own on the felt.
 * @param {Rules} rules
 * @returns {Variant[]}
 */
export function variantsOf(rules) {
  const { charlie = 0, max_doubles = 1 } = rules;
  const doubles = rules.double !== "none";
  const freeTotals = rules.double === "10-11" ? "10 or 11" : "9, 10 or 11";
  const again = max_doubles === 2 ? "once" : "twice";
  const token = "Its token wins like a bet, and costs you nothing if it loses.";
  /** @type {[applies: unknown, Variant][]} */
  const all = [
    [
      rules.player_21_wins,
      {
        printed: "Player’s 21 always wins",
        title: "21 always wins",
        explained: "Your 21 is paid at once, whatever the dealer holds. So is your blackjack.",
      },
    ],
    [
      rules.bonus_21,
      {
        title: "Bonuses",
        explained:
          "A 21 of five or more cards, a 6-7-8 and a 7-7-7 pay a bonus, unless you have doubled.",
      },
    ],
    [
      charlie > 0,
      {
        printed: `${charlie}-card Charlie wins`,
        title: "Charlie",
        explained: `A hand that reaches ${charlie} cards without busting is paid at once.`,
      },
    ],
    [
      doubles && max_doubles > 1,
      {
        printed: `Redouble ${again}`,
        title: "Redouble",
        explained: `A doubled hand may double ${again} more. Each time you match its whole stake, for one card.`,
      },
    ],
    [
      doubles && rules.double_rescue,
      {
        printed: "Double rescue",
        title: "Rescue",
        explained: "After a double you may give the hand up, and keep half of its whole stake.",
      },
    ],
    [
      doubles && rules.free_doubles,
      {
        printed: `Free double on hard ${freeTotals}`,
        title: "Free double",
        explained: `The house pays for your double on a hard ${freeTotals} of two cards. ${token}`,
      },
    ],
    [
      rules.max_hands > 1 && rules.free_splits,
      {
        printed: "Free split on any pair but tens",
        title: "Free split",
        explained: `The house pays for your split of any pair but ten-values. ${token}`,
      },
    ],
    [
      rules.dealer_22 === "push",
      {
        title: "Dealer’s 22",
        explained: "It is no bust: it pushes every hand that is still in play.",
      },
    ],
    [
      rules.spanish_decks,
      {
        printed: "Spanish decks: no 10s",
        title: "Spanish decks",
        explained: "Each deck has 48 cards. The 10s are out, and jacks, queens and kings stay in.",
      },
    ],
  ];
  return all.flatMap(([applies, variant]) => (applies ? variant : []));
}
