// A room's players, best first. It needs /styles/standings.css.

import { classes, html } from "../lib/html.js";
import { brief } from "../lib/money.js";
import { Name } from "./name.js";

/** @import { RoomView, Standing } from "../lib/room.js" */

/** @param {{room: RoomView}} props */
export const HeadCount = ({ room }) =>
  html`<h2 class="head-count">Players <span class="number">${room.standings.length}</span></h2>`;

/**
 * `rows` are those to show, if not all. `action` gives what goes at the end of a row.
 * @param {{room: RoomView, player?: number, rows?: Standing[],
 *   action?: (standing: Standing) => import("../lib/html.js").Children}} props
 */
export function Standings({ room, player, rows = room.standings, action }) {
  const [isRanked, isLive] = [room.tables.length > 0, room.state === "playing"];
  /** @param {Standing} standing */
  const noteOn = ({ player, bot, table, out_after }) => {
    const number = room.tables.findIndex(({ id }) => id === table) + 1;
    if (out_after) return `Out, hand ${out_after}`;
    if (isLive && room.tables.length > 1) return `Table ${number}`;
    return bot ? "Bot" : !isRanked && player === room.host && "Host";
  };
  return html`<ol class="plain standings" aria-label=${isRanked ? "Standings" : "Players"}>
    ${rows.map((standing) => {
      const { place, name, chips, out_after } = standing;
      const isOwn = standing.player === player;
      return html`<li key=${standing.player} class=${classes(isOwn && "own", Boolean(out_after) && "out", isRanked && place === 1 && "first")}>
        ${isRanked && html`<span class="place">${place}</span>`}
        <${Name} name=${name} />
        ${isOwn && html`<span class="visually-hidden">(you)</span>`}
        <small>${noteOn(standing)}</small>
        ${isRanked && html`<b class="number">${brief(chips)}</b>`}
        ${action?.(standing)}
      </li>`;
    })}
  </ol>`;
}
