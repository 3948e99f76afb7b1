// The bar under the felt: what is going on, and the controls for it.

import { Countdown } from "../components/countdown.js";
import { toastError } from "../components/toast.js";
import { inRound, totalStaked } from "../felt/fold.js";
import { me, topUp } from "../lib/account.js";
import { link } from "../lib/host.js";
import { html, useLayoutEffect, useRef } from "../lib/html.js";
import { bankrollOf, cents, money, sum } from "../lib/money.js";
import { BettingControls } from "./betting-controls.js";
import { bestSeat, isForMoney, isPractice } from "./cashier.js";
import { MoveControls } from "./move-controls.js";
import { QueueControls } from "./queue-controls.js";
import { RoomControls } from "./room.js";
import { ownPrompt, ownSeats, ownWaiter } from "./session.js";
import { statusOf } from "./status.js";

/** @import { View } from "../felt/fold.js" */
/** @typedef {{session: import("./session.js").Session, bets: import("./bets.js").Bets, view: View}} TableProps */

/** @typedef {{onSit: (seat: number) => void, onQueue: () => void}} WaysIn */

/** @param {TableProps & WaysIn} props */
export function Dock(props) {
  const { view, bets } = props;
  const own = ownSeats(view);
  const prompt = ownPrompt(view);
  // A room's bet leaves the stack only at the deal.
  const held = view.room && !inRound(view) ? own.map(({ chips }) => chips) : own.map(heldBy);
  const bankroll = isForMoney(view) ? bankrollOf(me.value) : sum(held);
  const broke =
    Boolean(me.value?.can_top_up) && isForMoney(view) && bankroll < cents(view.rules.min_bet);
  const { headline, detail, look } = statusOf(view, bets, prompt, broke);
  const deadline = prompt ? prompt.deadline : view.deal_at;
  const staked = inRound(view) ? sum(own.map(stakedBy)) : bets.total;
  return html`
    <section class="dock" aria-label="Controls" tabindex="-1" ...${useSteadyControls()}>
      <dl class="figure bankroll">
        <dt>${view.room ? "Your stack" : isPractice(view) ? "Practice chips" : "Bankroll"}</dt>
        <dd>${me.value && (own.length > 0 || !view.room) ? money(bankroll) : "–"}</dd>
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

/**
 * A seat's chips, with its stakes that are not yet settled.
 * @param {Schema<"SeatView">} seat
 */
const heldBy = (seat) =>
  cents(seat.chips) + stakedBy(seat) - sum(seat.results.map(({ stake }) => stake));

/** @param {TableProps & WaysIn & {broke: boolean}} props */
function Controls(props) {
  const { session, view, broke, onSit } = props;
  const seated = ownSeats(view).some(({ out }) => !out);
  const comeBack = () => session.inTurn(() => session.send({ type: "back" })).catch(toastError);
  if (seated && ownSeats(view).some(({ away }) => away) && view.status !== "closed")
    return html`<div class="controls"><button class="button primary big" aria-keyshortcuts="Space" onClick=${comeBack}>I’m back</button></div>`;
  if (view.room && !(seated && (inRound(view) || (view.status === "open" && !view.room.held))))
    return html`<${RoomControls} ...${props} />`;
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
  if (!seated && !broke && (!seat || ownWaiter(view)))
    return html`<${QueueControls} ...${props} />`;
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
          : html`
              <button class="button primary big" onClick=${() => seat && onSit(seat)}>Take a seat</button>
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
