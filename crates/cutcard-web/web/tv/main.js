// A room on a television, at /tv/CODE. It has no controls, and goes on to the rematch by itself.

import { CodeForm } from "../components/code-form.js";
import { Failure } from "../components/form.js";
import { OnlyHere, QrCode, isForHereOnly } from "../components/invitation.js";
import { NightFacts, Podium, verdictOf } from "../components/podium.js";
import { HeadCount, Standings } from "../components/standings.js";
import { sound } from "../felt/preferences.js";
import { useApi } from "../lib/hooks.js";
import { segments } from "../lib/host.js";
import { classes, html, render, useEffect, useState } from "../lib/html.js";
import { brief } from "../lib/money.js";
import { plural } from "../lib/plural.js";
import { LAST_LOOK, Room, hasWinner, spokenCode } from "../lib/room.js";
import { useStore } from "../lib/store.js";
import { useWakeLock } from "../lib/wake-lock.js";
import { Tables } from "./tables.js";
import { cardsShown } from "./watched.js";

/** @import { RoomView } from "../lib/room.js" */

/** The standings that fit at once, and how long each page of them stays. */
const PAGE = { rows: 10, shownFor: 6000 };

/** @param {{code: string}} props */
function Television({ code }) {
  const [room, setRoom] = useState(() => new Room(code, cardsShown));
  const [view, trouble] = [useStore(room.view), useStore(room.trouble)];
  const next = useApi(view?.rematch ? `/rooms/${view.rematch}` : null, { refresh: 1000 }).data;
  useEffect(() => {
    if (!next || next.code !== view?.rematch || next.tables.length === 0) return;
    history.replaceState(null, "", `/tv/${next.code}`);
    room.stop();
    setRoom(new Room(next.code, cardsShown));
  }, [next]);
  const isPlaying = useLingering(view?.state === "playing");
  useWakeLock(true);
  if (trouble?.status === 404)
    return html`<main class="page code-page">
      <h1>Show a room on this screen</h1>
      ${code !== "-" && html`<${Failure} error=${trouble} />`}
      <${CodeForm} page="tv" submit="Show the room" />
    </main>`;
  if (!view) return html`<${Failure} error=${trouble} />`;
  const Part = isPlaying ? Playing : view.state === "waiting" ? Waiting : Finished;
  return html`<main class="tv" onClick=${() => sound.set(!sound.value)}>
    <${Part} key=${view.code} room=${view} />
    ${trouble && html`<p class="toast bad" role="alert">Reconnecting</p>`}
  </main>`;
}

/**
 * A flag that stays up for a while after it has been lowered.
 * @param {boolean} isUp
 */
function useLingering(isUp) {
  const [wasUp, setUp] = useState(isUp);
  useEffect(() => {
    const timer = setTimeout(() => setUp(isUp), isUp ? 0 : LAST_LOOK);
    return () => clearTimeout(timer);
  }, [isUp]);
  return isUp || wasUp;
}

/** @param {{room: RoomView}} props */
const Waiting = ({ room }) => html`
  <div class="show waiting">
    <header>
      <h1><bdi>${room.name}</bdi></h1>
      <p class="muted">${plural(room.hands, "hand")} · ${brief(room.stack)} chips each</p>
    </header>
    <${WayIn} code=${room.code} verb="join" large />
  </div>
  <aside>
    <${HeadCount} room=${room} />
    <${PagedStandings} room=${room} />
  </aside>
`;

/** @param {{room: RoomView}} props */
const Playing = ({ room }) => html`
  <${Tables} room=${room} />
  <aside>
    <${PagedStandings} room=${room} />
    <${WayIn} code=${room.code} verb="watch" />
  </aside>
`;

/** @param {{room: RoomView}} props */
function Finished({ room }) {
  if (!hasWinner(room)) return html`<div class="show"><h1>This room has closed</h1></div>`;
  return html`
    <div class="show finished">
      <header>
        <p class="muted"><bdi>${room.name}</bdi></p>
        <h1><bdi>${verdictOf(room)}</bdi></h1>
      </header>
      <${Podium} room=${room} />
      <${NightFacts} room=${room} />
    </div>
    <aside>
      <${PagedStandings} room=${room} />
      ${room.rematch && html`<${WayIn} code=${room.rematch} verb="join the rematch" />`}
    </aside>
  `;
}

/** @param {{code: string, verb: string, large?: boolean}} props */
function WayIn({ code, verb, large }) {
  /** @type {Schema<"Invitation"> | null} */
  const invitation = useApi(`/invite?room=${code}`).data;
  const canScan = invitation && !isForHereOnly(invitation);
  return html`<section class=${classes("way-in", large && "large")} aria-label="How to ${verb}">
    ${canScan && html`<${QrCode} rows=${invitation.qr} />`}
    <div>
      <p class="muted">${canScan ? `Scan to ${verb}` : `Code to ${verb}`}${large && canScan && html`, or go to <b>${new URL(invitation.link).host}/room</b> and enter`}</p>
      <p class="code">${spokenCode(code)}</p>
      ${large && invitation && !canScan && html`<${OnlyHere} reach=${invitation.reach} />`}
    </div>
  </section>`;
}

/** @param {{room: RoomView}} props */
function PagedStandings({ room }) {
  const [turns, setTurns] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTurns((count) => count + 1), PAGE.shownFor);
    return () => clearInterval(timer);
  }, []);
  const pages = Math.ceil(room.standings.length / PAGE.rows);
  const start = (turns % pages) * PAGE.rows;
  return html`<${Standings} room=${room} rows=${room.standings.slice(start, start + PAGE.rows)} />`;
}

render(html`<${Television} code=${decodeURIComponent(segments()[1] || "-")} />`, document.body);
