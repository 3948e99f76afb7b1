// Every change to a player's balance, with its cause.

import { html } from "../lib/html.js";
import { money } from "../lib/money.js";
import { Gain, Sheet, When } from "./figures.js";
import { Paged } from "./navigation.js";

/** @type {Record<string, string>} */
const KINDS = {
  grant: "Starting bankroll",
  top_up: "Top-up",
  adjustment: "Adjusted by the pit boss",
  buy_in: "Bought in",
  cash_out: "Cashed out",
};

/**
 * The running `balances` leave out chips at tables, so they are not for a player, who has one
 * bankroll.
 * @param {import("./navigation.js").Source & {balances?: boolean}} props
 */
export function Statement({ path, token, balances = false }) {
  const headings = ["What", "Cause", "#Amount", ...(balances ? ["#Balance"] : [])];
  /** @param {Schema<"Statement">} page */
  const draw = ({ lines }) =>
    html`<${Sheet} label="Statement" class="statement" headings=${headings}>
      ${lines.map((line) => Line(line, balances))}
    <//>`;
  return html`<${Paged} path="${path}/statement" token=${token} draw=${draw} />
    <p class="hint">Buying in only moves part of a bankroll to a table. Stakes and payouts are listed with each round.</p>`;
}

/** @param {Schema<"StatementLine">} line @param {boolean} balances */
const Line = ({ at, kind, amount, balance, table, table_name, seq, reason }, balances) =>
  html`<tr>
    <th scope="row">
      ${KINDS[kind] ?? kind}${table && html` at <bdi>${table_name}</bdi>`}${reason && html`: <bdi>${reason}</bdi>`}
      <${When} at=${at} />
    </th>
    <td class="muted">${table ? `Table ${table}, event ${seq}` : `House record ${seq}`}</td>
    <td class="number"><${Gain} amount=${amount} /></td>
    ${balances && html`<td class="number">${money(balance)}</td>`}
  </tr>`;
