// The house's own chain: guests, sign-ins, top-ups, adjustments, limits and rooms.

import { Sheet, When } from "../components/figures.js";
import { Paged } from "../components/navigation.js";
import { html } from "../lib/html.js";
import { limitsInWords } from "../lib/limits.js";
import { money, signed } from "../lib/money.js";
import { pitToken } from "../lib/pit-token.js";
import { spokenCode } from "../lib/room.js";

/** @typedef {Schema<"HouseRecord">} HouseRecord */

export function Records() {
  /** @param {{records: HouseRecord[]}} page */
  const draw = ({ records }) =>
    html`<${Sheet} label="Records" headings=${["What happened", "#Record"]}>
      ${records.map(
        (record) => html`<tr>
          <th scope="row">${describe(record)}<${When} at=${record.at} /></th>
          <td class="number muted">${record.seq}</td>
        </tr>`,
      )}
    <//>`;
  /** @param {{records: HouseRecord[]}} page */
  const nextOf = ({ records }) => {
    const oldest = records.at(-1)?.seq ?? 0;
    return oldest > 1 ? oldest : null;
  };
  return html`<header class="stack tight">
      <h1>Records</h1>
      <p class="muted">All that happened away from the tables. <code>cutcard audit</code> checks these, and every table's own.</p>
    </header>
    <${Paged} path="/pit/records" token=${pitToken.value} cursor="before" nextOf=${nextOf} draw=${draw} />`;
}

/** @param {number} id */
const who = (id) => html`<a href="/pit/players/${id}">Player ${id}</a>`;

/** @param {HouseRecord} record */
function describe(record) {
  switch (record.type) {
    case "founded":
      return "The house was founded";
    case "player_joined":
      return html`${who(record.player)} came in${record.bot && ", a bot,"} as <bdi>${record.name}</bdi> with ${money(record.grant)}`;
    case "renamed":
      return html`${who(record.player)} took the name <bdi>${record.name}</bdi>`;
    case "topped_up":
      return html`${who(record.player)} took a top-up of ${money(record.amount)}`;
    case "adjusted":
      return html`${who(record.player)} was adjusted by ${signed(record.amount)}: <bdi>${record.reason}</bdi>`;
    case "login_added":
      return html`${who(record.player)} added a login`;
    case "limits_set": {
      const { in_force, pending } = record.limits;
      return html`${who(record.player)} ${pending ? "is waiting for" : "set"} ${limitsInWords(pending?.limits ?? in_force)}`;
    }
    case "signed_in":
      return html`${who(record.player)} signed in from ${record.address}`;
    case "sign_in_failed":
      return html`<span class="loss">A sign-in failed</span> from ${record.address}${record.player && html`, as ${who(record.player)}`}`;
    case "signed_out":
      return html`${typeof record.by === "object" ? who(record.by.player) : "The pit boss"} signed out`;
    case "pit_link_issued":
      return "A link for the pit boss was made";
    case "pit_signed_in":
      return `The pit boss signed in from ${record.address}`;
    case "room":
      return html`<a href="/room/${record.code}">Room ${spokenCode(record.code)}</a>: ${describeRoom(record.change)}`;
    case "table_opened":
      return html`<a href="/pit/tables/${record.table}">Table ${record.table}</a> was opened`;
  }
}

/** @param {Schema<"RoomEvent">} change */
function describeRoom(change) {
  const entrant = (/** @type {number} */ id) => (id < 0 ? "A bot" : who(id));
  switch (change.type) {
    case "opened":
      return html`${who(change.entrants[0].player)} opened it from ${change.address}`;
    case "joined":
      return html`${entrant(change.player)} joined as <bdi>${change.name}</bdi>`;
    case "left":
      return html`${who(change.player)} left`;
    case "removed":
      return html`${entrant(change.player)} was removed`;
    default:
      return `It was ${change.type}`;
  }
}
