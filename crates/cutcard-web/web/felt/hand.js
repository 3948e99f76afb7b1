// A hand's cards, its total and how it ended.

import { Cards } from "../components/card.js";
import { classes, html } from "../lib/html.js";
import { brief, signed, tone } from "../lib/money.js";
import { pushLabel } from "./results.js";

/** @param {{total: number, soft: boolean, natural: boolean}} props */
export function Total({ total, soft, natural }) {
  const look = classes("total", natural && "natural", total > 21 && "bust");
  if (natural)
    return html`
      <span class=${look} role="img" aria-label="blackjack">BJ</span>
    `;
  return html`
    <span class=${look}>${soft && total < 21 ? `${total - 10}/${total}` : total}</span>
  `;
}

/**
 * @param {{hand: Schema<"HandView">, index: number, active: boolean, split: boolean,
 *   outcome?: {reason: string, net: number}}} props
 */
export function Hand({ hand, index, active, split, outcome }) {
  const { cards, ended_by } = hand;
  const lost = outcome && outcome.net < 0;
  return html`
    <div
      class=${classes("hand", active && "active", ended_by === "double" && "doubled", lost && "lost")}
      style=${{ "--count": cards.length }}
      role="group"
      aria-label=${split ? `Hand ${index + 1}` : "Hand"}
      aria-current=${active || undefined}
    >
      <div class="cards"><${Cards} cards=${cards} /></div>
      ${
        cards.length > 1 &&
        html`
          <${Total} ...${hand} soft=${hand.soft && !ended_by && !outcome} />
        `
      }
      ${
        outcome
          ? html`
              <p class=${classes("outcome", tone(outcome.net))}>
                <b>${outcome.net === 0 ? pushLabel(outcome) : signed(outcome.net, brief)}</b>
                <span>${outcome.reason}</span>
              </p>
            `
          : split &&
            html`
              <span class="hand-stake">${brief(hand.bet)}</span>
            `
      }
    </div>
  `;
}
