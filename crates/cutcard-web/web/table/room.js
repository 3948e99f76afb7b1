// What a room adds to a table's page: the standings, the host's controls and the way to the podium.

import { Dialog, FormDialog } from "../components/dialog.js";
import { Failure } from "../components/form.js";
import { EndButton, RemoveButton } from "../components/hosting.js";
import { Standings } from "../components/standings.js";
import { toastError } from "../components/toast.js";
import { me } from "../lib/account.js";
import { useAction } from "../lib/hooks.js";
import { html, useEffect, useRef } from "../lib/html.js";
import { brief } from "../lib/money.js";
import {
  LAST_LOOK,
  mayGoOn,
  ordinal,
  someNames,
  spokenCode,
  standingOf,
  tableLink,
} from "../lib/room.js";
import { Store, useStore } from "../lib/store.js";
import { leave } from "./cashier.js";

/** @import { RoomView } from "../lib/room.js" */
/** @import { Session } from "./session.js" */
/** @import { DialogProps } from "./toolbar.js" */

const NO_ROOM = new Store(/** @type {RoomView | null} */ (null));

/** @param {Session} session */
const useRoom = (session) => useStore(session.room?.view ?? NO_ROOM);

/**
 * Beside the felt where there is room for the standings, and else in a line under it.
 * @param {import("./dock.js").TableProps} props
 */
export function RoomPanel({ session, view }) {
  const room = useRoom(session);
  useEffect(() => void session.room?.refresh(), [view.phase === "waiting_for_bets", view.status]);
  // One who comes back to a finished table has come to look at it.
  const sawPlay = useRef(false);
  sawPlay.current ||= room?.state === "playing";
  useEffect(() => {
    if (room?.state !== "finished" || !sawPlay.current) return;
    const timer = setTimeout(() => location.replace(`/room/${room.code}`), LAST_LOOK);
    return () => clearTimeout(timer);
  }, [room?.state]);
  if (!room) return null;
  const own = standingOf(room, me.value?.id);
  const leaders = room.standings.filter(({ place }) => place === 1);
  const names = someNames(leaders.map((it) => (it === own ? "You" : it.name)));
  const isLevel = leaders.length === room.standings.length;
  return html`
    <section class="room-panel" aria-label="Standings" tabindex="0">
      <h2 class="eyebrow">Standings</h2>
      <${Standings} room=${room} player=${own?.player} />
    </section>
    <p class="room-line">
      ${own && !isLevel && html`<b>${ordinal(own.place)} of ${room.standings.length}</b>`}
      <bdi class="ellipsis">${isLevel ? "Everyone is level" : `In the lead: ${names}`}</bdi>
      <span class="number">${brief(leaders[0]?.chips ?? 0)}</span>
    </p>
  `;
}

/**
 * The dock's controls while there is nothing to bet on or to play.
 * @param {import("./dock.js").TableProps} props
 */
export function RoomControls({ session, view }) {
  const room = useRoom(session);
  const resume = () => session.room?.order("resume").catch(toastError);
  const others = room?.tables.flatMap(({ id, closed }, index) =>
    closed || id === view.id ? [] : { id, index },
  );
  const isDone = view.status === "closed";
  return html`<div class="controls">
    ${room?.paused && mayGoOn(room, me.value?.id) && html`<button class="button primary big" onClick=${resume}>Resume</button>`}
    ${room?.state === "finished" && html`<a class="button primary big" href="/room/${room.code}">See who won</a>`}
    ${room && isDone && others?.slice(0, 1).map(({ id, index }) => html`<a class="button big" href=${tableLink(room.code, id)}>Watch table ${index + 1}</a>`)}
  </div>`;
}

/** @param {DialogProps} props */
export function RoomDialog({ session, onClose }) {
  const [room, view] = [session.room, useRoom(session)];
  const { error, run } = useAction();
  if (!room || !view) return null;
  const player = me.value?.id;
  const isHosting = view.host === player && view.state === "playing" && !view.ended;
  const toggle = () => run(() => room.order(view.paused ? "resume" : "pause"));
  /** @param {import("../lib/room.js").Standing} standing */
  const remove = (standing) => html`<${RemoveButton} room=${room} standing=${standing} />`;
  return html`<${Dialog} title="Standings" onClose=${onClose}>
    <${Failure} error=${error} />
    ${
      isHosting &&
      html`<div class="row">
        <button class="button" onClick=${toggle}>${view.paused ? "Resume" : "Pause after this hand"}</button>
        <${EndButton} room=${room} />
      </div>`
    }
    <${Standings} room=${view} player=${player} action=${isHosting ? remove : undefined} />
    <p class="row spread hint">
      <span>Room code ${spokenCode(view.code)}</span>
      <a href="/tv/${view.code}" target="_blank">Show on a television</a>
    </p>
  <//>`;
}

/** @param {DialogProps} props */
export function LeaveRoomDialog({ session, onClose }) {
  async function go() {
    await leave(session);
    await session.room?.order("leave");
    location.assign("/");
  }
  return html`<${FormDialog} title="Step away?" submit="Step away" onSubmit=${go} onClose=${onClose}>
    <p class="muted">You keep your seat and your stack. Until you come back from the lobby, you bet the least and stand.</p>
  <//>`;
}
