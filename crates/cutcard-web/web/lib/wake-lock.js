// Keeps the screen on, where the browser allows it: that takes https, or the server's own machine.

import { useEffect } from "./html.js";

/** @param {boolean} isWanted */
export function useWakeLock(isWanted) {
  useEffect(() => {
    if (!isWanted || !navigator.wakeLock) return;
    /** @type {Promise<WakeLockSentinel | void> | undefined} */
    let lock;
    // A page loses its lock whenever it is hidden. A refusal, as on a low battery, is no fault.
    const take = () => {
      if (!document.hidden) lock = navigator.wakeLock.request("screen").catch(() => {});
    };
    take();
    document.addEventListener("visibilitychange", take);
    return () => {
      document.removeEventListener("visibilitychange", take);
      lock?.then((held) => held?.release());
    };
  }, [isWanted]);
}
