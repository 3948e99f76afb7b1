// A seat's betting circles, and the chips on them.

import { ChipStack } from "../components/chip.js";
import { classes, html } from "../lib/html.js";
import { brief, cents, signed, sum } from "../lib/money.js";
import { sideBetsOf } from "../lib/rules.js";
import { betName, netOf, ridesOnHand } from "./results.js";

/** @import { Circle, FeltProps } from "./felt.js" */
/** @import { SeatView } from "./fold.js" */

/** @param {FeltProps & {number: number, seat?: SeatView, own: boolean, circle: Circle, mark: string}} props */
export function BetCircle({ view, number, seat, own, circle, mark, target, onSpot }) {
  const { amount, results } = chipsOn(circle, seat);
  const won = circle !== "ante" && netOf(results) > 0;
  const contents =
    amount > 0
      ? html`<${ChipStack} amount=${amount} chips=${view.rules.chips} />
          <span class=${classes("amount", won && "win")} data-mark=${mark}>${won ? signed(netOf(results), brief) : brief(amount)}</span>`
      : html`<span class="mark" style=${{ "--letters": [...String(mark)].length }} aria-hidden="true">${mark}</span>`;
  const circles = ["ante", ...sideBetsOf(view.rules).map(({ key }) => key)];
  const place = circles.indexOf(circle);
  // An own bet's key is a user's word, and so no class.
  const look = classes(
    "circle",
    place > 0 ? `side side-${place - 1}` : "ante",
    amount > 0 && "staked",
  );
  const name = betName(view.rules, circle);
  if (!own || !onSpot)
    return html`<div class=${look} data-bet=${circle} title=${place > 0 ? name : undefined}>${contents}</div>`;
  const aimedAt = target?.seat === number ? circles.indexOf(target.circle) : undefined;
  const isNext =
    aimedAt !== undefined && aimedAt !== place && (aimedAt + 1) % circles.length === place;
  return html`
    <button
      class=${look}
      data-bet=${circle}
      aria-label="${name}, seat ${number}: ${brief(seat?.hands.length ? 0 : amount)}"
      aria-pressed=${aimedAt === place}
      aria-keyshortcuts=${isNext ? "T" : undefined}
      title=${name}
      onClick=${() => onSpot({ seat: number, circle })}
    >
      ${contents}
    </button>
  `;
}

/**
 * What lies on a circle: the player's stakes that are open, and whatever the others paid.
 * @param {Circle} circle
 * @param {SeatView} [seat]
 */
function chipsOn(circle, seat) {
  const isMain = circle === "ante";
  const results = seat?.results.filter((r) => (isMain ? ridesOnHand(r) : r.bet === circle)) ?? [];
  const staked =
    isMain && seat?.hands.length
      ? sum(seat.hands.map(({ bet }) => bet))
      : cents(/** @type {Record<Circle, string> | undefined} */ (seat?.wager)?.[circle]);
  return { amount: staked + netOf(results), results };
}
