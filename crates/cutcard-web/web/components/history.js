// Finished rounds, each of which opens in a replay.

import { html, useState } from "../lib/html.js";
import { money, sum } from "../lib/money.js";
import { Empty, Gain, Sheet, When } from "./figures.js";
import { Paged } from "./navigation.js";
import { Replay } from "./replay.js";
import { SmallHand } from "./small-hand.js";

/** @typedef {Schema<"RoundSummary">} Summary */

/**
 * The rounds at `path`, showing one player's seats, or every seat if there is no `player`.
 * @param {import("./navigation.js").Source & {player?: number, practise?: boolean}} props
 */
export function History({ path, token, player, practise }) {
  const [open, setOpen] = useState(/** @type {Summary | null} */ (null));
  /** @param {Schema<"Rounds">} page */
  const draw = ({ rounds }) =>
    rounds.length === 0
      ? html`<${Empty}>No rounds yet.<//>`
      : html`<${Sheet} label="Rounds" class="rounds" headings=${["Round", "Hands", "Dealer", "#Wagered", player ? "#Net" : "#Players' net"]}>
          ${rounds.map((round) => html`<${RoundRow} round=${round} player=${player} onOpen=${() => setOpen(round)} />`)}
        <//>`;
  return html`<${Paged} path=${path} token=${token} draw=${draw} />
    ${open && html`<${Replay} table=${open.table} round=${open.round} player=${player} practise=${practise} onClose=${() => setOpen(null)} />`}`;
}

/** @param {{round: Summary, player?: number, onOpen: () => void}} props */
function RoundRow({ round, player, onOpen }) {
  const seats = round.seats.filter(({ player_id }) => !player || player_id === player);
  return html`<tr>
    <th scope="row">
      <button class="link" aria-label="Replay ${round.table_name}, round ${round.round}" onClick=${onOpen}>
        <bdi>${round.table_name}</bdi>, round ${round.round}
      </button>
      <${When} at=${round.at} />
    </th>
    <td><div class="row">${seats.map((seat) => html`<${SeatHands} seat=${seat} named=${!player} />`)}</div></td>
    <td class="against"><${SmallHand} cards=${round.dealer} /></td>
    <td class="number">${money(sum(seats.map(({ wagered }) => wagered)))}</td>
    <td class="number">
      ${round.void && html`<span class="badge">Void</span> `}<${Gain} amount=${sum(seats.map(({ net }) => net))} />
    </td>
  </tr>`;
}

/** @param {{seat: Schema<"RoundSeat">, named: boolean}} props */
const SeatHands = ({ seat, named }) =>
  html`<div class="seat-hands">
    ${named && html`<bdi class="hint ellipsis">${seat.player}</bdi>`}
    <div class="row tight">
      ${seat.hands.map((cards) => html`<${SmallHand} cards=${cards} />`)}
      ${seat.doubled && html`<span class="badge muted">Doubled</span>`}
    </div>
  </div>`;
