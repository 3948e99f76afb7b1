import { RANKS, SUITS, cardName } from "../lib/cards.js";
import { classes, html } from "../lib/html.js";

/**
 * A playing card, face down where `card` is null. The CSS property `--card` is its width, and
 * `index`, its place in a hand, becomes `--index`.
 * @param {{card: string | null, index?: number}} props
 */
export function Card({ card, index = 0 }) {
  const face = card && { "--rank": RANKS.indexOf(card[0]), "--suit": SUITS.indexOf(card[1]) };
  return html`
    <span
      class=${classes("card", !card && "down")}
      style=${{ "--index": index, ...(face || {}) }}
      role="img"
      aria-label=${cardName(card)}
    />
  `;
}

/** @param {{cards: (string | null)[]}} props */
export const Cards = ({ cards }) =>
  cards.map((card, index) => html`<${Card} card=${card} index=${index} />`);
