// A room after its last hand.

import { Failure } from "../components/form.js";
import { NightFacts, Podium, verdictOf } from "../components/podium.js";
import { Standings } from "../components/standings.js";
import { once } from "../lib/api.js";
import { useAction } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { hasWinner, ordinal, tableLink } from "../lib/room.js";

/** @param {import("./main.js").RoomProps} props */
export function Finished({ room, view, own }) {
  const { error, run } = useAction();
  const lobby = html`<a class="button" href="/">Back to the lobby</a>`;
  if (!hasWinner(view))
    return html`<h1>This room has closed</h1>
      <p class="muted">It ended with nobody to win it.</p>
      <p>${lobby}</p>`;
  const rematch = async () =>
    location.assign(`/room/${(await once("post", `${room.path}/rematch`)).code}`);
  return html`<div class="stack results">
    <header class="stack tight">
      <p class="eyebrow"><bdi>${view.name}</bdi></p>
      <h1><bdi>${verdictOf(view)}</bdi></h1>
      ${own && html`<p class="muted">You came ${ordinal(own.place)} of ${view.standings.length}.</p>`}
    </header>
    <${Podium} room=${view} />
    <${Failure} error=${error} />
    <div class="row">
      ${own && html`<button class="button primary" onClick=${() => run(rematch)}>${view.rematch ? "Join the rematch" : "Rematch"}</button>`}
      ${!own && view.rematch && html`<a class="button primary" href="/room/${view.rematch}">Go to the rematch</a>`}
      ${lobby}
    </div>
    <section class="panel" aria-label="The night"><${NightFacts} room=${view} /></section>
    <section class="panel"><${Standings} room=${view} player=${own?.player} /></section>
    <p class="row hint">
      ${view.tables.map(({ id }, index) => html`<a href=${tableLink(view.code, id)}>${view.tables.length > 1 ? `Table ${index + 1}` : "The table"}: the last hand, and its shoes</a>`)}
    </p>
  </div>`;
}
