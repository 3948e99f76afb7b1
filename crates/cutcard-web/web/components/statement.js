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

/** @param {import("./navigation.js").Source} props */
export function Statement({ path, token }) {
  /** @param {Schema<"Statement">} page */
  const draw = ({ lines }) =>
    html`<${Sheet} label="Statement" class="statement" headings=${["What", "Cause", "#Amount", "#Balance"]}>
      ${lines.map(Line)}
    <//>`;
  return html`<${Paged} path="${path}/statement" token=${token} draw=${draw} />
    <p class="hint">Stakes and payouts move chips at a table, and are listed with each round.</p>`;
}

/** @param {Schema<"StatementLine">} line */
const Line = ({ at, kind, amount, balance, table, table_name, seq, reason }) =>
  html`<tr>
    <th scope="row">
      ${KINDS[kind] ?? kind}${table && html` at <bdi>${table_name}</bdi>`}${reason && html`: <bdi>${reason}</bdi>`}
      <${When} at=${at} />
    </th>
    <td class="muted">${table ? `Table ${table}, event ${seq}` : `House record ${seq}`}</td>
    <td class="number"><${Gain} amount=${amount} /></td>
    <td class="number">${money(balance)}</td>
  </tr>`;
