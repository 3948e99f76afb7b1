// A room before its start, and what a latecomer sees after it.

import { Failure, Field, Form } from "../components/form.js";
import { EndButton, RemoveButton } from "../components/hosting.js";
import { Ways } from "../components/invitation.js";
import { HeadCount, Standings } from "../components/standings.js";
import { ensurePlayer, me } from "../lib/account.js";
import { useAction, useApi } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { brief } from "../lib/money.js";
import { plural } from "../lib/plural.js";
import { mayGoOn, spokenCode, standingOf, tableLink } from "../lib/room.js";
import { highlightsOf } from "../lib/rules.js";
import { useWakeLock } from "../lib/wake-lock.js";

/** @import { RoomProps } from "./main.js" */

/** @param {Pick<RoomProps, "view">} props */
const Heading = ({ view }) => html`<header class="stack tight">
  <h1><bdi>${view.name}</bdi></h1>
  <p class="muted">
    ${plural(view.hands, "hand")} with ${brief(view.stack)} chips each, at bets of ${brief(view.rules.min_bet)} to ${brief(view.rules.max_bet)}. The most chips at the end wins.
  </p>
  <ul class="plain row tight" aria-label="Rules">
    ${highlightsOf(view.rules).map((rule) => html`<li class="badge">${rule}</li>`)}
  </ul>
</header>`;

/** @param {RoomProps} props */
export function Waiting(props) {
  const { room, view, own } = props;
  useWakeLock(Boolean(own));
  /** @param {import("../lib/room.js").Standing} standing */
  const remove = (standing) => html`<${RemoveButton} room=${room} standing=${standing} />`;
  const isHost = own?.player === view.host;
  return html`<${Heading} view=${view} />
    <div class="abreast">
      ${!own && html`<${Joining} ...${props} />`}
      ${isHost && html`<${Inviting} view=${view} />`}
      <section class="panel stack">
        ${own && html`<${Starting} ...${props} />`}
        <${HeadCount} room=${view} />
        <${Standings} room=${view} player=${own?.player} action=${isHost ? remove : undefined} />
      </section>
      ${own && !isHost && html`<${Inviting} view=${view} />`}
    </div>`;
}

/** @param {RoomProps} props */
function Joining({ room }) {
  /** @param {{name: string}} fields */
  async function join({ name }) {
    await ensurePlayer(name);
    await room.order("join", { name });
  }
  return html`<section class="panel stack">
    <h2>Join the room</h2>
    <${Form} submit="Join" onSubmit=${join}>
      <${Field} label="Your name" name="name" defaultValue=${me.value?.name} maxlength="40"
        autocomplete="nickname" autofocus required />
    <//>
  </section>`;
}

/** @param {Pick<RoomProps, "view">} props */
function Inviting({ view }) {
  const { data, error } = useApi(`/invite?room=${view.code}`);
  return html`<section class="panel stack">
    <div>
      <h2 class="eyebrow">Room code</h2>
      <p class="room-code">${spokenCode(view.code)}</p>
    </div>
    <${Failure} error=${error} />
    ${data && html`<${Ways} invitation=${data} label="Link to this room" purpose="join" />`}
    <a class="button" href="/tv/${view.code}" target="_blank">Show on a television</a>
  </section>`;
}

/** @param {RoomProps} props */
function Starting({ room, view, own }) {
  const { busy, error, run } = useAction();
  /** @param {string} route */
  const giving = (route) => ({
    "aria-disabled": busy,
    onClick: () => busy || run(() => room.order(route)),
  });
  const leave = () => run(() => room.order("leave").then(() => location.assign("/")));
  const [isHost, host] = [own?.player === view.host, standingOf(view, view.host ?? undefined)];
  return html`<div class="stack">
    ${!isHost && html`<p role="status">You are in. <bdi>${host?.name}</bdi> will start the game.</p>`}
    <${Failure} error=${error} />
    <div class="row">
      ${mayGoOn(view, own?.player) && html`<button class="button primary start" ...${giving("start")}>${isHost ? "Start the game" : "Start without waiting"}</button>`}
      ${isHost && html`<button class="button" ...${giving("bots")}>Seat a bot</button>`}
      <button class="button" onClick=${leave}>Leave</button>
      ${isHost && html`<${EndButton} room=${room} />`}
    </div>
  </div>`;
}

/** @param {RoomProps} props */
export const Underway = ({ view }) => html`<${Heading} view=${view} />
  <p class="notice">This room has started without you, but you can watch.</p>
  <div class="row">
    ${view.tables.map(({ id }, index) => html`<a class="button" href=${tableLink(view.code, id)}>${view.tables.length > 1 ? `Watch table ${index + 1}` : "Watch the table"}</a>`)}
    <a class="button" href="/tv/${view.code}">Show on a television</a>
  </div>
  <section class="panel"><${Standings} room=${view} /></section>`;
