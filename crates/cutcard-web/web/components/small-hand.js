import { cardName, totalOf } from "../lib/cards.js";
import { classes, html } from "../lib/html.js";

/** @type {Record<string, string>} */
const PIPS = { S: "♠", H: "♥", D: "♦", C: "♣" };

/**
 * A hand in a line of text, with its total.
 * @param {{cards: (string | null)[]}} props
 */
export const SmallHand = ({ cards }) =>
  html`<span class="small-hand">
    ${cards.map(
      (
        card,
      ) => html`<span class=${classes("small-card", !card && "down", /[HD]$/.test(card ?? "") && "red")} role="img" aria-label=${cardName(card)}>
        ${card && card[0].replace("T", "10") + PIPS[card[1]]}
      </span>`,
    )}
    ${cards.length > 0 && html`<span class="muted">${totalOf(cards).total}</span>`}
  </span>`;
