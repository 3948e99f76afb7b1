// A room, at /room/CODE: joining it, waiting for its start, and how it ended. Play is at its tables.

import { CodeForm } from "../components/code-form.js";
import { Failure } from "../components/form.js";
import { mount } from "../components/shell.js";
import { me } from "../lib/account.js";
import { segments } from "../lib/host.js";
import { html, useEffect } from "../lib/html.js";
import { Room, latestRoom, standingOf, tableLink } from "../lib/room.js";
import { useStore } from "../lib/store.js";
import { Finished } from "./finished.js";
import { Underway, Waiting } from "./waiting.js";

/** @typedef {{room: Room, view: import("../lib/room.js").RoomView, own?: import("../lib/room.js").Standing}} RoomProps */

const room = new Room(decodeURIComponent(segments()[1] || "-"));
const PARTS = { waiting: Waiting, playing: Underway, finished: Finished };

function RoomPage() {
  const [view, trouble, player] = [useStore(room.view), useStore(room.trouble), useStore(me)];
  const own = view ? standingOf(view, player?.id) : undefined;
  const table = view?.state === "playing" && own?.table;
  useEffect(() => {
    if (!view) return;
    document.title = `${view.name} · cutcard`;
    if (own) latestRoom.set(view.code);
    if (table) location.replace(tableLink(view.code, table));
  }, [view?.code, own?.player, table]);
  if (trouble?.status === 404)
    return html`<div class="page room-page narrow">
      <h1>Join a room</h1>
      ${segments()[1] && html`<${Failure} error=${trouble} />`}
      <${CodeForm} page="room" submit="Find the room" />
    </div>`;
  return html`<div class="page room-page own-chips">
    <${Failure} error=${trouble} />
    ${view && player !== undefined && !table && html`<${PARTS[view.state]} ...${{ room, view, own }} />`}
  </div>`;
}

mount(RoomPage);
