// What players can say to the table, and the bubbles that say it.

import { html, useLayoutEffect, useState } from "../lib/html.js";
import { useStore } from "../lib/store.js";
import { reactionsShown } from "./preferences.js";

/** @type {Record<Schema<"Reaction">, {sign: string, words: string}>} */
export const REACTIONS = {
  nice: { sign: "👏", words: "Nice" },
  wow: { sign: "😮", words: "Wow" },
  ha: { sign: "😂", words: "Ha" },
  ouch: { sign: "😖", words: "Ouch" },
  luck: { sign: "🍀", words: "Good luck" },
};

const SHOWN_FOR = 3500;

/**
 * A player's latest reaction, for a few seconds.
 * @param {{player: number, event?: import("./fold.js").TableEvent | null}} props
 */
export function Bubble({ player, event }) {
  const isWanted = useStore(reactionsShown);
  const [said, setSaid] = useState(/** @type {{reaction: Schema<"Reaction">} | null} */ (null));
  useLayoutEffect(() => {
    if (event?.type !== "reacted" || event.player !== player) return;
    setSaid(event);
    setTimeout(() => setSaid((now) => (now === event ? null : now)), SHOWN_FOR);
  }, [event]);
  const shown = isWanted && said && REACTIONS[said.reaction];
  return (
    shown &&
    html`<p key=${said} class="bubble"><span class="emoji" aria-hidden="true">${shown.sign}</span> ${shown.words}</p>`
  );
}
