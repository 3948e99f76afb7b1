// Cards, written rank then suit as the server writes them: `AS`, `TD`.

export const RANKS = "A23456789TJQK";
export const SUITS = "SHDC";

const RANK_NAMES = "ace 2 3 4 5 6 7 8 9 10 jack queen king".split(" ");
export const SUIT_NAMES = ["spades", "hearts", "diamonds", "clubs"];

/** A new deck, in its order. */
export const DECK = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** @param {string} card */
export const rankName = (card) => RANK_NAMES[RANKS.indexOf(card[0])];

/** @param {string | null} card */
export const cardName = (card) =>
  card ? `${rankName(card)} of ${SUIT_NAMES[SUITS.indexOf(card[1])]}` : "a card face down";

/**
 * What a card counts in a hard total.
 * @param {string} card
 */
const cardValue = (card) => Math.min(RANKS.indexOf(card[0]) + 1, 10);

/**
 * The best total of the cards that are face up.
 * @param {(string | null)[]} cards
 */
export function totalOf(cards) {
  const values = cards.flatMap((card) => (card ? [cardValue(card)] : []));
  const hard = values.reduce((total, value) => total + value, 0);
  const soft = values.includes(1) && hard <= 11;
  return { total: soft ? hard + 10 : hard, soft };
}

/**
 * How many cards the shoe holds.
 * @param {{decks: number, spanish_decks?: boolean}} rules
 */
export const cardsOf = ({ decks, spanish_decks }) => decks * (spanish_decks ? 48 : 52);
