// Every movement of money in a finished round.

import { betName } from "../felt/results.js";
import { html } from "../lib/html.js";
import { money } from "../lib/money.js";
import { Sheet } from "./figures.js";

/** @typedef {Schema<"Round">} Round */
/** @typedef {Schema<"Transfer">} Transfer */

/**
 * Those of `player`, if there is one, come first.
 * @param {{round: Round, player?: number}} props
 */
export function Transfers({ round, player }) {
  /** @param {Schema<"Account">} account */
  const nameOf = (account) => {
    if (!("player" in account)) return "The table";
    const owner = round.seats.find(({ player_id }) => player_id === account.player);
    return html`<bdi>${owner?.player}</bdi>'s ${account.account}`;
  };
  /** @param {Transfer} transfer */
  const isOwn = ({ from, to }) => [from, to].some((it) => "player" in it && it.player === player);
  const ordered = round.transfers.toSorted((a, b) => Number(isOwn(b)) - Number(isOwn(a)));
  return html`<details>
    <summary>Where the money went</summary>
    <${Sheet} label="Transfers" class="transfers" headings=${["Transfer", "From", "To", "#Amount"]}>
      ${ordered.map(
        ({ seq, kind, from, to, amount }) => html`<tr>
          <th scope="row" class="capital">${kind}<small class="muted">${betOf(round, seq)} · event ${seq}</small></th>
          <td>${nameOf(from)}</td>
          <td>${nameOf(to)}</td>
          <td class="number">${money(amount)}</td>
        </tr>`,
      )}
    <//>
  </details>`;
}

/** @param {Round} round @param {number} seq */
function betOf({ events, rules }, seq) {
  const cause = events.find((event) => event.seq === seq);
  if (cause?.type === "settled") return `${betName(rules, cause.bet)}, seat ${cause.seat}`;
  if (cause?.type !== "acted") return "Bets before the deal";
  const { action, seat } = cause;
  return `${betName(rules, action === "insure" ? "insurance" : action)}, seat ${seat}`;
}
