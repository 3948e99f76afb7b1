// One table: watching it, and the pit boss's orders.

import { Figure, Gain, count } from "../components/figures.js";
import { Failure } from "../components/form.js";
import { Icon } from "../components/icon.js";
import { toastError } from "../components/toast.js";
import { Felt, SEATS } from "../felt/felt.js";
import { applyEvent, inRound, withDeparted } from "../felt/fold.js";
import { Connection } from "../lib/connection.js";
import { html, useEffect, useMemo, useState } from "../lib/html.js";
import { money } from "../lib/money.js";
import { describeWaiting, highlightsOf, limitsOf } from "../lib/rules.js";
import { useStore } from "../lib/store.js";
import { order } from "./access.js";
import { ConfirmDialog } from "./confirm.js";
import { useReport } from "./report.js";
import { SettingsDialog } from "./settings.js";
import { Status } from "./status.js";

/** @import { Confirmation } from "./confirm.js" */
/** @import { View } from "../felt/fold.js" */
/** @typedef {{view: View, confirm: (confirmation: Confirmation) => void}} PanelProps */

const REFRESH = 3000;

/** @param {{id: string}} props */
export function TablePage({ id }) {
  const [view, setView] = useState(/** @type {View | null} */ (null));
  /** @param {import("../lib/connection.js").Step} step */
  const follow = ({ events, view: fresh }) =>
    setView((shown) => {
      const folded = shown && events.reduce(applyEvent, shown);
      return fresh && folded ? withDeparted(fresh, folded) : (fresh ?? folded);
    });
  const connection = useMemo(
    () => new Connection(`/tables/${id}`, async (view) => follow({ events: [], view }), follow),
    [id],
  );
  useEffect(() => void connection.open(), [connection]);
  const trouble = useStore(connection.trouble);
  const [confirmation, confirm] = useState(/** @type {Confirmation | null} */ (null));
  if (!view) return html`<${Failure} error=${trouble} />`;
  return html`
    <header class="row spread">
      <div class="row"><h1><bdi>${view.name}</bdi></h1><${Status} ...${view} /></div>
      ${view.status !== "closed" && html`<${Orders} view=${view} confirm=${confirm} />`}
    </header>
    <${Failure} error=${trouble} />
    ${describeWaiting(view).map((waiting) => html`<p class="notice">${waiting}</p>`)}
    <div class="desk">
      <div class="stack">
        <${Felt} view=${view} />
        <ul class="plain row tight" aria-label="Rules">
          ${[limitsOf(view.rules), `Blackjack pays ${view.rules.natural}`, ...highlightsOf(view.rules)].map((rule) => html`<li class="badge muted">${rule}</li>`)}
        </ul>
      </div>
      <div class="stack"><${Today} id=${view.id} /><${Seats} view=${view} confirm=${confirm} /></div>
    </div>
    ${confirmation && html`<${ConfirmDialog} confirmation=${confirmation} onClose=${() => confirm(null)} />`}
  `;
}

/** @param {PanelProps} props */
function Orders({ view, confirm }) {
  const [editing, setEditing] = useState(false);
  /** @param {string} what @param {object} [seen] what the order is meant for */
  const send = (what, seen) => (/** @type {object} */ fields) =>
    order("post", `/tables/${view.id}/${what}`, { ...seen, ...fields });
  const shuffle = {
    title: "Order a shuffle",
    effect: "The shoe is retired once the round is over, and its seed is revealed.",
    done: "The shuffle is ordered.",
    readers: "anyone",
    send: send("shuffle", { shoe: view.shoe.number }),
  };
  const voidRound = {
    title: "Void the round",
    effect: `In round ${view.round}, settled bets stand and every open stake goes back. The shoe is retired.`,
    done: "The round is void.",
    readers: "anyone",
    send: send("void", { round: view.round }),
  };
  const close = {
    title: "Close the table",
    effect: "A round in play is finished, and everyone is cashed out. It cannot be opened again.",
    done: "The table is closing.",
    send: send("close"),
  };
  const isPaused = view.status === "paused";
  /** @param {MouseEvent} click the second half of a double click would find the opposite order */
  const pauseOrResume = ({ detail }) =>
    detail > 1 || send(isPaused ? "resume" : "pause")({ version: view.version }).catch(toastError);
  return html`<div class="row tight">
    <button class="button small" onClick=${() => setEditing(true)}><${Icon} name="settings" />Rules and settings</button>
    <button class="button small" disabled=${view.status === "closing"} onClick=${pauseOrResume}>
      ${isPaused ? "Resume" : "Pause"}
    </button>
    <button class="button small" onClick=${() => confirm(shuffle)}>Shuffle</button>
    <button class="button small danger" disabled=${!inRound(view)} onClick=${() => confirm(voidRound)}>Void round</button>
    <button class="button small danger" disabled=${view.status === "closing"} onClick=${() => confirm(close)}>Close table</button>
    ${editing && html`<${SettingsDialog} view=${view} onClose=${() => setEditing(false)} />`}
  </div>`;
}

/** @param {{id: string}} props */
function Today({ id }) {
  const total = useReport({ table: id, days: "1" }, REFRESH).report?.total;
  return html`<section class="panel stack">
    <h2 class="eyebrow">Today</h2>
    <dl class="stats">
      <${Figure} label="Rounds">${total ? count(total.rounds) : "–"}<//>
      <${Figure} label="Rounds an hour">${total?.rounds_per_hour ? count(total.rounds_per_hour) : "–"}<//>
      <${Figure} label="Wagered">${total ? money(total.wagered) : "–"}<//>
      <${Figure} label="Hold"><${Gain} amount=${total?.hold} /><//>
    </dl>
    <div class="row">
      <a class="button small" href="/pit/reports?table=${id}&by=player&days=1">Report</a>
      <a class="button small" href="/pit/rounds?table=${id}">Past rounds</a>
      <a class="button small" href="/api/v1/tables/${id}/export" download>Export</a>
    </div>
  </section>`;
}

/** @param {PanelProps} props */
function Seats({ view, confirm }) {
  /** @param {Schema<"SeatView">} seat */
  const remove = ({ player, player_id }) =>
    confirm({
      title: "Remove the player",
      effect: `${player} stands on any open hand, is cashed out once the round is over, and cannot sit at this table for an hour.`,
      done: `${player} is removed.`,
      readers: "anyone",
      send: ({ reason }) =>
        order("post", `/tables/${view.id}/remove`, { player: player_id, reason }),
    });
  const seatBot = () => order("post", `/tables/${view.id}/bots`).catch(toastError);
  const hasRoom = view.seats.length < SEATS.length && ["open", "paused"].includes(view.status);
  return html`<section class="panel stack">
    <h2 class="eyebrow">Seats</h2>
    ${view.seats.length === 0 && html`<p class="muted">Nobody is seated.</p>`}
    <ul class="plain seated">
      ${view.seats.map(
        (seat) => html`<li key=${seat.seat}>
          <small class="muted">${seat.seat}</small>
          <a class="ellipsis" href="/pit/players/${seat.player_id}"><bdi>${seat.player}</bdi></a>
          <span class="number">${money(seat.chips)}</span>
          <button class="button quiet small" aria-label="Remove ${seat.player}" title="Remove" onClick=${() => remove(seat)}><${Icon} name="leave" /></button>
        </li>`,
      )}
    </ul>
    ${hasRoom && html`<div><button class="button small" onClick=${seatBot}><${Icon} name="plus" />Seat a bot</button></div>`}
  </section>`;
}
