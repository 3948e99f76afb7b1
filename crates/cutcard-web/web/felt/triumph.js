// A blackjack and a big win, and how they look.

import { classes, html } from "../lib/html.js";
import { cents } from "../lib/money.js";
import { inRound } from "./fold.js";
import { netOf } from "./results.js";

/** @import { SeatView, View } from "./fold.js" */

/** A win is big from this many of the table's least bets, or from this many of the seat's own. */
const BIG = { leastBets: 20, antes: 3 };
const SPARKS = 18;

/**
 * What the seat has to cheer in the round on the felt, if anything.
 * @param {SeatView} seat
 * @param {View} view
 * @returns {"big-win" | "blackjack" | undefined}
 */
export function triumphOf({ results, wager }, view) {
  if (results.some(({ reason }) => reason === "natural")) return "blackjack";
  const big = Math.min(cents(view.rules.min_bet) * BIG.leastBets, cents(wager?.ante) * BIG.antes);
  return results.length > 0 && !inRound(view) && netOf(results) >= big ? "big-win" : undefined;
}

/** @param {{seat: SeatView, view: View}} props */
export function Triumph({ seat, view }) {
  const kind = triumphOf(seat, view);
  if (!kind) return null;
  const sparks = Array.from({ length: SPARKS }, (_, index) => ({ "--turn": index / SPARKS }));
  return html`<div class=${classes("triumph", kind)} aria-hidden="true">
    ${sparks.map((style) => html`<i style=${style} />`)}
    <b>${kind === "blackjack" ? "Blackjack!" : "Big win!"}</b>
  </div>`;
}
