// The tables that the television follows. All are played back, so that any can be cut to.

import { Playback } from "../felt/playback.js";
import { playSound } from "../felt/sound.js";
import { Connection } from "../lib/connection.js";

/** @type {Map<string, Playback>} */
const watched = new Map();

/** The table on the screen, which is the only one that is heard. */
export const onAir = { table: "" };

/** Resolves once the table on the screen has shown all that it has heard. */
export const cardsShown = () => watched.get(onAir.table)?.caughtUp;

/** @param {string} id */
export function watch(id) {
  const known = watched.get(id);
  if (known) return known;
  const playback = new Playback((event, _, view, missed) => {
    if (id === onAir.table && !missed && event.type !== "prompted")
      playSound(event, view, view.seats);
  });
  /** @param {Schema<"View">} view */
  const onStart = async (view) => playback.push({ events: [], view, missed: true });
  new Connection(`/tables/${id}`, onStart, (step) => playback.push(step)).open();
  watched.set(id, playback);
  return playback;
}
