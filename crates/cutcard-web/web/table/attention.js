// Calls a player back to the table: by the tab's title, and by a buzz of the phone.

import { inRound, isAwaited } from "../felt/fold.js";
import { useEffect } from "../lib/html.js";
import { useWakeLock } from "../lib/wake-lock.js";
import { ownPrompt, ownSeats, ownWaiter } from "./session.js";

/** @import { View } from "../felt/fold.js" */

const BUZZ = [90, 60, 90];

/**
 * What the table is waiting for the player to do, and a key that stays the same while it does.
 * @param {View} view
 */
function callOf(view) {
  const prompt = ownPrompt(view);
  if (prompt) return { text: "Your turn", key: `${view.round} ${prompt.seat} ${prompt.question}` };
  const mustBet = ownSeats(view).some(isAwaited) && view.deal_at && !inRound(view);
  return mustBet ? { text: "Your bet", key: `${view.round} bet` } : undefined;
}

let lastBuzz = "";

/** @param {View} view */
export function useAttention(view) {
  const call = callOf(view);
  useWakeLock((ownSeats(view).length > 0 || Boolean(ownWaiter(view))) && view.status !== "closed");
  useEffect(() => {
    document.title = `${call ? `● ${call.text} · ` : ""}${view.name} · cutcard`;
    if (!call || call.key === lastBuzz) return;
    lastBuzz = call.key;
    // A browser lets a page buzz only once it has been touched.
    if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(BUZZ);
  }, [view.name, call?.key]);
}
