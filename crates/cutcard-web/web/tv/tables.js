// The felt of one table at a time, and whose turn it is at each.

import { Countdown } from "../components/countdown.js";
import { Felt } from "../felt/felt.js";
import { inRound, isAwaited } from "../felt/fold.js";
import { beatOf } from "../felt/playback.js";
import { html, useEffect, useState } from "../lib/html.js";
import { handOf, someNames } from "../lib/room.js";
import { useStore } from "../lib/store.js";
import { onAir, watch } from "./watched.js";

/** @import { View } from "../felt/fold.js" */
/** @import { RoomView } from "../lib/room.js" */

/** A table stays on for this long after its cards have stopped, and for this long at most. */
const STAY = { afterCards: 3500, longest: 25_000 };
/** The other tables that get a line each. */
const MOST_OTHERS = 2;

/** @param {{room: RoomView}} props */
export function Tables({ room }) {
  const ids = room.tables.map(({ id }) => id);
  const place = useDirector(ids);
  const shown = useStore(watch(ids[place]).shown);
  onAir.table = ids[place];
  const others = ids.map((_, step) => (place + step) % ids.length).slice(1, 1 + MOST_OTHERS);
  if (!shown) return html`<div class="show" />`;
  const { view, event } = shown;
  const { text, deadline } = turnAt(view);
  return html`<div class="show playing">
    <header>
      <h1 class="ellipsis"><bdi>${ids.length > 1 ? `Table ${place + 1}` : room.name}</bdi></h1>
      <p>${handOf(view)}</p>
    </header>
    <${Felt} key=${view.id} view=${view} event=${event} beat=${beatOf(view)} />
    <p class="turn" role="status">${deadline && html`<${Countdown} deadline=${deadline} />`}<span class="ellipsis">${text}</span></p>
    <ul class="plain others">
      ${others.map((other) => html`<${OtherTable} key=${other} id=${ids[other]} number=${other + 1} />`)}
    </ul>
  </div>`;
}

/** @param {{id: string, number: number}} props */
function OtherTable({ id, number }) {
  const view = useStore(watch(id).shown)?.view;
  return (
    view &&
    html`<li class="ellipsis"><b>Table ${number}</b> ${handOf(view)} · ${turnAt(view).text}</li>`
  );
}

/**
 * Which table to show: once a hand has been seen to its end, the next that has cards out.
 * @param {string[]} ids
 */
function useDirector(ids) {
  const [place, setPlace] = useState(0);
  useEffect(() => {
    const views = ids.map(watch).map(({ shown }) => shown);
    const isLive = (/** @type {number} */ at) => {
      const view = views[at].value?.view;
      return Boolean(view && inRound(view));
    };
    const since = Date.now();
    let lastLive = since;
    const timer = setInterval(() => {
      const now = Date.now();
      if (isLive(place)) lastLive = now;
      const rest = ids.map((_, step) => (place + step + 1) % ids.length);
      const isDone = now - lastLive > STAY.afterCards || now - since > STAY.longest;
      const isOpen = (/** @type {number} */ at) => views[at].value?.view.status === "open";
      const next = rest.find(isLive) ?? (isOpen(place) ? place : rest.find(isOpen));
      if (isDone && next !== undefined) setPlace(next);
    }, 500);
    return () => clearInterval(timer);
  }, [place]);
  return place;
}

/**
 * What a table is waiting for, and until when.
 * @param {View} view
 * @returns {{text: string, deadline?: number | null}}
 */
function turnAt(view) {
  const namesOf = (/** @type {View["seats"]} */ seats) => someNames(seats.map((it) => it.player));
  const [prompt] = view.prompts;
  if (prompt) {
    const names = namesOf(
      view.seats.filter((it) => view.prompts.some(({ seat }) => seat === it.seat)),
    );
    const asked = prompt.question === "early_surrender" ? "Surrender" : "Insurance";
    const text = prompt.question === "play" ? `${names} to play` : `${asked}? ${names}`;
    return { text, deadline: prompt.deadline };
  }
  if (inRound(view))
    return {
      text: ["dealer_turn", "resolving"].includes(view.phase) ? "The dealer plays" : "Dealing",
    };
  if (view.status === "paused") return { text: "Paused" };
  if (view.status !== "open") return { text: "Finished" };
  if (view.room?.held) return { text: "Waiting for the other tables" };
  const slow = view.seats.filter(isAwaited);
  return { text: slow.length ? `${namesOf(slow)} to bet` : "Bets are in", deadline: view.deal_at };
}
