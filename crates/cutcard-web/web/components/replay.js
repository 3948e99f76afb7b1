// A finished round, stepped through on the felt.

import { Felt } from "../felt/felt.js";
import { applyEvent, emptyView, totalStaked } from "../felt/fold.js";
import { narrate } from "../felt/narration.js";
import { once } from "../lib/api.js";
import { useAction, useApi } from "../lib/hooks.js";
import { html, useEffect, useMemo, useState } from "../lib/html.js";
import { cents, decimal } from "../lib/money.js";
import { Dialog } from "./dialog.js";
import { When } from "./figures.js";
import { Failure } from "./form.js";
import { Icon } from "./icon.js";
import { Transfers } from "./transfers.js";

/** @import { TableEvent, View } from "../felt/fold.js" */
/** @typedef {Schema<"Round">} Round */
/** @typedef {{view: View, event: TableEvent | null, words: string}} Step */

/** How long each step is shown while the round plays by itself, in milliseconds. */
const PACE = 900;

/**
 * `player` is whose seats to mark; `practise` offers to play the round again at a practice table.
 * @param {{table: string, round: number, player?: number, practise?: boolean, onClose: () => void}} props
 */
export function Replay({ table, round, player, practise, onClose }) {
  const { data, error } = useApi(`/tables/${table}/rounds/${round}`);
  const opening = useAction();
  async function playAgain() {
    const { id } = await once("post", "/practice/replay", { table, round });
    location.assign(`/table/${id}`);
  }
  return html`<${Dialog} wide title=${data ? `${data.table_name}, round ${round}` : `Round ${round}`} onClose=${onClose}>
    <${Failure} error=${error} />
    ${
      data &&
      html`<${Stepper} round=${data} player=${player} />
      <div class="row spread">
        <${When} at=${data.at} />
        ${practise && html`<button class="button small" aria-disabled=${opening.busy} onClick=${() => opening.busy || opening.run(playAgain)}><${Icon} name="practice" />Play it again at a practice table</button>`}
      </div>
      <${Failure} error=${opening.error} />
      <${Transfers} round=${data} player=${player} />
      <p class="hint">
        <a href="/api/v1/tables/${table}/export" download>The table's signed record</a> has this
        round once its shoe is finished, and <code>cutcard verify</code> proves every card and payout in it.
      </p>`
    }
  <//>`;
}

/**
 * The felt before the deal, and after each event that is worth a sentence.
 * @param {Round} round
 */
function stepsOf({ rules, seats, events, table_name }) {
  const before = seats.map(({ seat, player, player_id, bot, wager, chips }) => {
    const left = decimal(cents(chips) - totalStaked(wager));
    return { seat, player, player_id, bot, wager, chips: left };
  });
  let view = { ...emptyView(rules, before), name: table_name };
  /** @type {Step[]} */
  const steps = [{ view, event: null, words: "The bets are down." }];
  for (const recorded of events) {
    const event = asItHappened(recorded, events);
    view = applyEvent(view, event);
    const words =
      event.type === "hole_card_dealt"
        ? "The dealer takes a card face down."
        : narrate(event, view);
    if (words && event.type !== "round_started") steps.push({ view, event, words });
  }
  return [...steps, { view, event: null, words: "The round is over." }];
}

/**
 * Records of format 1 have `timed_out` for a player who was removed.
 * @param {Round["events"][number]} event
 * @param {Round["events"]} events
 * @returns {TableEvent}
 */
function asItHappened(event, events) {
  if (event.type !== "timed_out") return event;
  const { seat, seq } = event;
  const isRemoved = events.some(
    (it) => it.type === "leaving" && it.why === "removed" && it.seat === seat && it.seq < seq,
  );
  return isRemoved ? { type: "answered_for", seat, why: "removed" } : event;
}

/** @param {{round: Round, player?: number}} props */
function Stepper({ round, player }) {
  const steps = useMemo(() => stepsOf(round), [round]);
  const last = steps.length - 1;
  const [{ place, onward, playing }, setState] = useState({
    place: last,
    onward: false,
    playing: false,
  });
  /** @param {number} to */
  const go = (to, play = false) =>
    setState({
      place: Math.min(Math.max(to, 0), last),
      onward: to === place + 1,
      playing: play && to < last,
    });
  useEffect(() => {
    const timer = playing ? setTimeout(() => go(place + 1, true), PACE) : undefined;
    return () => clearTimeout(timer);
  }, [place, playing]);

  const { view, event, words } = steps[place];
  return html`<${Felt} view=${view} event=${onward ? event : null} player=${player} />
    <p class="narration" aria-live="polite">${words}</p>
    <div class="stepper">
      <button class="button primary small" onClick=${() => go(place === last ? 0 : place, !playing)}>
        ${playing ? "Pause" : place === last ? "Replay" : "Play"}
      </button>
      <button class="button small" aria-label="Step back" aria-disabled=${place === 0} onClick=${() => go(place - 1)}><${Icon} name="back" /></button>
      <input
        type="range"
        aria-label="Step"
        aria-valuetext=${words}
        max=${last}
        value=${place}
        onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ moved) => go(moved.currentTarget.valueAsNumber)}
      />
      <button class="button small" aria-label="Step forward" aria-disabled=${place === last} onClick=${() => go(place + 1)}><${Icon} name="next" /></button>
    </div>`;
}
