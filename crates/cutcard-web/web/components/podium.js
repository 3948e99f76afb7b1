// How a room ended: who won, and the facts of the night. It needs /styles/podium.css.

import { useApi } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { brief, signed } from "../lib/money.js";
import { plural } from "../lib/plural.js";
import { someNames, standingOf } from "../lib/room.js";
import { Figure } from "./figures.js";

/** @import { RoomView } from "../lib/room.js" */

/** @param {RoomView} room */
export function verdictOf({ standings }) {
  const winners = standings.filter(({ place }) => place === 1).map(({ name }) => name);
  return `${someNames(winners)} ${winners.length > 1 ? "share the win" : "wins"}`;
}

/**
 * Those who tie share a step, and the step below it stays empty.
 * @param {{room: RoomView}} props
 */
export const Podium = ({ room }) => html`<ol class="plain podium" aria-label="Podium">
  ${[1, 2, 3].map((place) => {
    const here = room.standings.filter((standing) => standing.place === place);
    return (
      here.length > 0 &&
      html`<li data-place=${place}>
        <p>
          <bdi>${someNames(here.map(({ name }) => name))}</bdi>
          <span>${brief(here[0].chips)}</span>
        </p>
        <b>${place}</b>
      </li>`
    );
  })}
</ol>`;

/** @param {{room: RoomView}} props */
export function NightFacts({ room }) {
  /** @type {Schema<"NightFacts"> | null} */
  const facts = useApi(`/rooms/${room.code}/facts`, { token: null }).data;
  if (!facts) return null;
  /**
   * @template {{player: number}} T
   * @param {string} label
   * @param {T[]} leaders
   * @param {(first: T) => string} note
   */
  function fact(label, leaders, note) {
    const names = leaders.map(({ player }) => standingOf(room, player)?.name ?? "");
    return (
      leaders.length > 0 &&
      html`<${Figure} label=${label} note=${note(leaders[0])}><bdi>${someNames(names)}</bdi><//>`
    );
  }
  const isOneWin = facts.biggest_win.length === 1;
  return html`<dl class="stats night-facts">
    ${fact("Biggest win", facts.biggest_win, ({ amount, hand }) => `${signed(amount, brief)} on ${isOneWin ? `hand ${hand}` : "one hand"}`)}
    ${fact("Best play", facts.best_play, ({ decisions, errors, cost }) =>
      errors === 0
        ? "Every decision was the best one"
        : `${plural(errors, "slip")} in ${plural(decisions, "decision")}, worth ${cost < 0.005 ? "under 0.01" : cost.toFixed(2)} of a bet`,
    )}
    ${fact("Most blackjacks", facts.most_blackjacks, ({ count }) => plural(count, "blackjack"))}
  </dl>`;
}
