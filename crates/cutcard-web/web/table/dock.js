// The bar under the felt: what is going on, and the controls for it.

import { Countdown } from "../components/countdown.js";
import { toastError } from "../components/toast.js";
import { inRound, totalStaked } from "../felt/fold.js";
import { me, topUp } from "../lib/account.js";
import { link } from "../lib/host.js";
import { html, useLayoutEffect, useRef } from "../lib/html.js";
import { bankrollOf, cents, money, sum } from "../lib/money.js";
import { BettingControls } from "./betting-controls.js";
import { bestSeat, isPractice } from "./cashier.js";
import { MoveControls } from "./move-controls.js";
import { ownPrompt, ownSeats } from "./session.js";
import { statusOf } from "./status.js";

/** @import { View } from "../felt/fold.js" */
/** @typedef {{session: import("./session.js").Session, bets: import("./bets.js").Bets, view: View}} TableProps */

/** @param {TableProps & {onSit: (seat: number) => void}} props */
export function Dock(props) {
  const { view, bets } = props;
  const own = ownSeats(view);
  const prompt = ownPrompt(view);
  const bankroll = isPractice(view)
    ? sum(
        own.map(
          (seat) =>
            cents(seat.chips) + stakedBy(seat) - sum(seat.results.map(({ stake }) => stake)),
        ),
      )
    : bankrollOf(me.value);
  const broke =
    Boolean(me.value?.can_top_up) && !isPractice(view) && bankroll < cents(view.rules.min_bet);
  const { headline, detail, look } = statusOf(view, bets, prompt, broke);
  const deadline = prompt ? prompt.deadline : view.deal_at;
  const staked = inRound(view) ? sum(own.map(stakedBy)) : bets.total;
  return html`
    <section class="dock" aria-label="Controls" tabindex="-1" ...${useSteadyControls()}>
      <dl class="figure bankroll">
        <dt>${isPractice(view) ? "Practice chips" : "Bankroll"}</dt>
        <dd>${me.value ? money(bankroll) : "–"}</dd>
      </dl>
      <div class="status">
        ${
          deadline &&
          html`
            <${Countdown} deadline=${deadline} />
          `
        }
        <p role="status"><b class=${look}>${headline}</b> <span>${detail}</span></p>
      </div>
      <dl class="figure staked">
        <dt>Bet</dt>
        <dd>${money(staked)}</dd>
      </dl>
      <${Controls} ...${props} broke=${broke} />
    </section>
  `;
}

/**
 * All that a seat has put down in the round on the felt.
 * @param {Schema<"SeatView">} seat
 */
const stakedBy = ({ wager, hands, insurance }) =>
  totalStaked(wager) +
  (hands.length ? sum([insurance, -cents(wager?.ante), ...hands.map(({ bet }) => bet)]) : 0);

/** @param {TableProps & {onSit: (seat: number) => void, broke: boolean}} props */
function Controls(props) {
  const { view, broke, onSit } = props;
  const seated = ownSeats(view).length > 0;
  if (seated && inRound(view))
    return html`
      <${MoveControls} ...${props} prompt=${ownPrompt(view)} />
    `;
  const lobby = html`
    <a class="button big" href=${link("/")}>Back to the lobby</a>
  `;
  const seat = bestSeat(view);
  if (view.status === "closed" || view.status === "closing")
    return html`
      <div class="controls">${lobby}</div>
    `;
  if (seated && !broke)
    return html`
      <${BettingControls} ...${props} />
    `;
  return html`
    <div class="controls">
      ${
        broke
          ? html`
              <button class="button primary big" onClick=${() => topUp().catch(toastError)}>
                Take a top-up
              </button>
            `
          : seat &&
            html`
              <button class="button primary big" onClick=${() => onSit(seat)}>Take a seat</button>
            `
      }
      ${!seated && lobby}
    </div>
  `;
}

/**
 * The controls change under the player's hand. So the second half of a double click is dropped,
 * unless both halves are on chips, and the focus stays in the dock when its button goes.
 */
function useSteadyControls() {
  const dock = useRef(/** @type {HTMLElement | null} */ (null));
  const last = useRef({ repeatable: true, focused: /** @type {Element | null} */ (null) });
  useLayoutEffect(() => {
    const lost =
      last.current.focused?.isConnected === false && document.activeElement === document.body;
    if (lost) dock.current?.focus({ preventScroll: true });
  });
  return {
    ref: dock,
    onFocusIn: () => (last.current.focused = document.activeElement),
    /** @param {MouseEvent} event */
    onClickCapture(event) {
      if (event.detail > 1 && !last.current.repeatable) return event.stopPropagation();
      last.current.repeatable =
        /** @type {Element} */ (event.target).closest(".repeatable") !== null;
    },
  };
}
