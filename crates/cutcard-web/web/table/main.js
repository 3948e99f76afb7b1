// The table page, at /table/ID. With `?sit` it seats the player on arrival, and first offers a
// visitor a name. `?sit=new` makes that offer to a guest who has only just been made.

import { urgent } from "../components/dialog.js";
import { mount } from "../components/shell.js";
import { toastError } from "../components/toast.js";
import { Felt } from "../felt/felt.js";
import { inRound } from "../felt/fold.js";
import { me } from "../lib/account.js";
import { token } from "../lib/api.js";
import { ALONE, link, segments } from "../lib/host.js";
import { classes, html, useEffect, useState } from "../lib/html.js";
import { pressButtonFor } from "../lib/keys.js";
import { useStore } from "../lib/store.js";
import { Bets } from "./bets.js";
import { bestSeat, isPractice, sit } from "./cashier.js";
import { Coach } from "./coach.js";
import { Decisions } from "./decisions.js";
import { NameDialog } from "./dialogs.js";
import { Dock } from "./dock.js";
import { beatOf } from "./playback.js";
import { coachShown } from "./preferences.js";
import { Session, ownPrompt, ownSeats } from "./session.js";
import { Toolbar } from "./toolbar.js";

/** @import { View } from "../felt/fold.js" */

const SPOKEN_LINES = 20;

const session = new Session(segments()[1] || "0");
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
    sit(session, wanted).then((seat) => bets.aim({ seat, circle: "ante" }), toastError);
  /** @param {number} seat */
  const onSit = (seat) => (ALONE || token.value ? takeSeat(seat) : setWantedSeat(seat));
  const [namings, setNamings] = useState(0);
  // A visitor sits down once they have given a name or signed in, unless they had a seat already.
  useEffect(() => {
    if (!wantedSeat || !me.value) return;
    setWantedSeat(0);
    if (ownSeats(session.latest).length === 0) takeSeat(wantedSeat);
  }, [me.value?.id, namings]);

  useEffect(() => void (document.title = `${view.name} · cutcard`), [view.name]);
  useEffect(() => {
    const sits = new URLSearchParams(location.search).get("sit");
    const seat = sits !== null && ownSeats(view).length === 0 && bestSeat(view);
    history.replaceState(null, "", link(`/table/${view.id}`));
    if (seat) (sits === "new" ? setWantedSeat : onSit)(seat);
  }, []);

  const coached = useStore(coachShown(isPractice(view)));
  const isBetting = view.status === "open" && !inRound(view);
  const table = { session, bets, view };
  return html`
    <div class=${classes("table-page", isPractice(view) && "for-practice")} onMouseDown=${keepFocus}>
      <${Toolbar} ...${table} />
      <${Felt}
        view=${view}
        event=${event}
        player=${me.value?.id}
        beat=${beatOf(view)}
        closeUp=${useCloseUp(view)}
        target=${isBetting ? bets.target : null}
        onSit=${view.status === "open" || view.status === "paused" ? onSit : undefined}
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
      <${Dock} ...${table} onSit=${onSit} />
      <${Commentary} />
      ${
        wantedSeat > 0 &&
        html`
          <${NameDialog} onNamed=${() => setNamings(namings + 1)} onClose=${() => setWantedSeat(0)} />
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
