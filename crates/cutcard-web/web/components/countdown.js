import { serverNow } from "../lib/api.js";
import { classes, html, useEffect, useMemo, useState } from "../lib/html.js";

const URGENT_SECONDS = 5;

/**
 * A long wait in three characters at most, which is all that the ring holds.
 * @param {number} seconds
 */
const inMinutesOrHours = (seconds) =>
  seconds > 99 * 60 ? `${Math.ceil(seconds / 3600)}h` : `${Math.ceil(seconds / 60)}m`;

/**
 * A ring that runs down to a time on the server's clock.
 * @param {{deadline: number}} props
 */
export function Countdown({ deadline }) {
  const [, redraw] = useState({});
  const whole = useMemo(() => Math.max(deadline - serverNow(), 1), [deadline]);
  useEffect(() => {
    const timer = setInterval(() => redraw({}), 250);
    return () => clearInterval(timer);
  }, []);
  const left = Math.max(deadline - serverNow(), 0);
  const seconds = Math.ceil(left / 1000);
  return html`
    <span
      class=${classes("countdown", seconds <= URGENT_SECONDS && "urgent")}
      style=${{ "--left": left / whole }}
      role="timer"
      aria-label="${seconds} seconds left"
    >
      ${seconds > 99 ? html`<small>${inMinutesOrHours(seconds)}</small>` : seconds}
    </span>
  `;
}
