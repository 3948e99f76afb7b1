// The table page, at /table/ID. With `?sit` it seats the player on arrival, and first offers a
// visitor a name. `?sit=new` makes that offer to a guest who has only just been made. `?queue` joins
// the queue for a seat, and `?room=CODE` says which room the table is in.

import { urgent } from "../components/dialog.js";
import { mount } from "../components/shell.js";
import { toastError } from "../components/toast.js";
import { Felt } from "../felt/felt.js";
import { inRound } from "../felt/fold.js";
import { beatOf } from "../felt/playback.js";
import { me } from "../lib/account.js";
import { token } from "../lib/api.js";
import { ALONE, link, segments } from "../lib/host.js";
import { classes, html, useEffect, useState } from "../lib/html.js";
import { pressButtonFor } from "../lib/keys.js";
import { useStore } from "../lib/store.js";
import { useAttention } from "./attention.js";
import { Bets } from "./bets.js";
import { bestSeat, isForMoney, isPractice, leave, sit } from "./cashier.js";
import { Coach } from "./coach.js";
import { Decisions } from "./decisions.js";
import { NameDialog } from "./dialogs.js";
import { Dock } from "./dock.js";
import { coachShown } from "./preferences.js";
import { Reactions } from "./reactions.js";
import { RoomPanel } from "./room.js";
import { Session, ownPrompt, ownSeats, ownWaiter } from "./session.js";
import { Toolbar } from "./toolbar.js";

/** @import { View } from "../felt/fold.js" */

const SPOKEN_LINES = 20;

/** Stands for the queue, where a seat is wanted. */
const QUEUE = -1;

const query = new URLSearchParams(location.search);
const session = new Session(segments()[1] || "0", query.get("room"));
const bets = new Bets(session);

function TablePage() {
  const shown = useStore(session.playback.shown);
  const trouble = useStore(session.connection.trouble);
  const player = useStore(me);
  const asked = shown && ownPrompt(shown.view);
  useEffect(() => {
    const turn = asked ? { text: "Your turn", deadline: asked.deadline } : null;
    urgent.set(trouble ? { text: "Reconnecting" } : turn);
  }, [trouble, asked?.turn, asked?.deadline]);
  if (trouble?.status === 404)
    return html`
      <${NoSuchTable} />
    `;
  return html`
    <div class="offline" role="alert">
      ${
        trouble &&
        html`
          <p class="toast bad">Reconnecting. If your time runs out, you stand.</p>
        `
      }
    </div>
    ${
      shown &&
      player !== undefined &&
      html`
        <${Table} ...${shown} />
      `
    }
  `;
}

const NoSuchTable = () => html`
  <div class="page">
    <h1>There is no such table</h1>
    <p class="muted">
      Check the link.
      ${ALONE ? "Only your last five practice tables are kept." : "A practice table ends when it is left alone or the server restarts."}
    </p>
    <p><a class="button primary" href=${link("/")}>Back to the lobby</a></p>
  </div>
`;

/** @param {{view: View, event: Schema<"PublicEvent"> | null}} props */
function Table({ view: dealt, event }) {
  useStore(bets.state);
  const view = bets.onto(dealt);
  const [wantedSeat, setWantedSeat] = useState(0);
  /** @param {number} wanted */
  const takeSeat = (wanted) =>
    wanted === QUEUE
      ? session.inTurn(() => session.send({ type: "queue" })).catch(toastError)
      : sit(session, wanted).then((seat) => bets.aim({ seat, circle: "ante" }), toastError);
  /** @param {number} seat */
  const onSit = (seat) => (ALONE || token.value ? takeSeat(seat) : setWantedSeat(seat));
  const [namings, setNamings] = useState(0);
  // A visitor sits down once they have given a name or signed in, unless they had a seat already.
  useEffect(() => {
    if (!wantedSeat || !me.value) return;
    setWantedSeat(0);
    if (ownSeats(session.latest).length === 0) takeSeat(wantedSeat);
  }, [me.value?.id, namings]);

  // A bot's seat cannot be had until its hand is over. One that cannot be paid for is passed on.
  const held =
    ownWaiter(view)?.called_at &&
    view.seats.every((it) => it.seat !== bestSeat(view) || !inRound(view)) &&
    bestSeat(view);
  useEffect(() => {
    if (held)
      takeSeat(held)
        .then(() => leave(session, []))
        .catch(toastError);
  }, [Boolean(held)]);

  useAttention(view);
  useEffect(() => {
    if (view.room) return;
    const sits = query.get("sit");
    const wanted = query.has("queue") ? QUEUE : sits !== null && bestSeat(view);
    const seat = ownSeats(view).length === 0 && wanted;
    history.replaceState(null, "", link(`/table/${view.id}`));
    if (seat) (sits === "new" ? setWantedSeat : onSit)(seat);
  }, []);

  const coached = useStore(coachShown(isPractice(view))) && !view.room;
  const isBetting =
    view.status === "open" &&
    !inRound(view) &&
    !view.room?.held &&
    !ownSeats(view).some((it) => it.out);
  const takesPlayers = (view.status === "open" || view.status === "paused") && bestSeat(view);
  const table = { session, bets, view };
  return html`
    <div class=${classes("table-page", !isForMoney(view) && "own-chips")} onMouseDown=${keepFocus}>
      <${Toolbar} ...${table} />
      <${Felt}
        view=${view}
        event=${event}
        player=${me.value?.id}
        beat=${beatOf(view)}
        closeUp=${useCloseUp(view)}
        target=${isBetting ? bets.target : null}
        onSit=${takesPlayers ? onSit : undefined}
        onSpot=${isBetting ? bets.choose.bind(bets) : undefined}
      />
      <div class="aids">
        ${
          coached &&
          me.value &&
          html`
            <${Coach} ...${table} />
          `
        }
        ${
          isPractice(view) &&
          html`
            <${Decisions} ...${table} />
          `
        }
      </div>
      <${Reactions} ...${table} />
      ${session.room && html`<${RoomPanel} ...${table} />`}
      <${Dock} ...${table} onSit=${onSit} onQueue=${() => onSit(QUEUE)} />
      <${Commentary} />
      ${
        wantedSeat !== 0 &&
        html`
          <${NameDialog} toQueue=${wantedSeat === QUEUE} onNamed=${() => setNamings(namings + 1)} onClose=${() => setWantedSeat(0)} />
        `
      }
    </div>
  `;
}

/**
 * The player's seat that was last asked or chosen, which a phone shows large.
 * @param {View} view
 */
function useCloseUp(view) {
  const asked = ownPrompt(view)?.seat;
  useEffect(() => void (asked && bets.aim({ seat: asked, circle: "ante" })), [asked]);
  return asked ?? bets.target?.seat;
}

/**
 * Keeps a click from moving the focus, so that the space bar still deals afterwards.
 * @param {MouseEvent} event
 */
function keepFocus(event) {
  const target = /** @type {Element} */ (event.target);
  if (target.closest("button") && !target.closest("dialog")) event.preventDefault();
}

/** Play as it happens, for screen readers. */
function Commentary() {
  const lines = useStore(session.log).filter(({ spoken }) => spoken);
  return html`
    <div class="visually-hidden" role="log" aria-label="Play">
      ${lines.slice(-SPOKEN_LINES).map(
        ({ seq, text }) => html`
          <p key=${seq}>${text}</p>
        `,
      )}
    </div>
  `;
}

addEventListener("keydown", pressButtonFor);
mount(TablePage);
