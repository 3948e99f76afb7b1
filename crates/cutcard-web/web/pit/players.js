// Finding a player, reading their books and adjusting their balance.

import { Empty, Figure, Sheet } from "../components/figures.js";
import { Failure, Field } from "../components/form.js";
import { History } from "../components/history.js";
import { Choice } from "../components/navigation.js";
import { Statement } from "../components/statement.js";
import { Statistics } from "../components/statistics.js";
import { html, useState } from "../lib/html.js";
import { plainNumber, money } from "../lib/money.js";
import { pitToken } from "../lib/pit-token.js";
import { order, usePit } from "./access.js";
import { ConfirmDialog } from "./confirm.js";

/** @typedef {Schema<"Profile">} Profile */

const REFRESH = 2000;

export function Players() {
  const [search, setSearch] = useState("");
  const { data, error } = usePit(`/players?${new URLSearchParams({ search })}`, REFRESH);
  /** @type {Profile[] | undefined} */
  const players = data?.players;
  return html`
    <h1>Players</h1>
    <${Field} label="Name, login or number" hint="The newest hundred that match are shown." type="search" maxlength="64" value=${search} onValue=${setSearch} />
    <${Failure} error=${error} />
    ${players?.length === 0 && html`<${Empty}>${search ? "No player matches." : "Nobody has come in yet."}<//>`}
    ${
      Boolean(players?.length) &&
      html`<${Sheet} label="Players" headings=${["Player", "#Balance", "#At tables"]}>
      ${players?.map(
        ({ id, name, login, balance, at_tables }) => html`<tr>
          <th scope="row"><a href="/pit/players/${id}"><bdi>${name}</bdi></a> <small class="muted">${identify(id, login)}</small></th>
          <td class="number">${money(balance)}</td>
          <td class="number">${money(at_tables)}</td>
        </tr>`,
      )}
    <//>`
    }
  `;
}

/** @param {number} id @param {string | null} [login] */
const identify = (id, login) => html`No. ${id}${login && html`, <bdi>${login}</bdi>`}`;

const BOOKS = ["Statistics", "History", "Statement"];

/** @param {{id: string}} props */
export function Player({ id }) {
  const source = { path: `/players/${id}`, token: pitToken.value };
  const { data, error, reload } = usePit(source.path, REFRESH);
  const [book, setBook] = useState(BOOKS[0]);
  const [adjusting, setAdjusting] = useState(false);
  /** @type {Profile | null} */
  const player = data;
  if (!player) return html`<${Failure} error=${error} />`;
  const adjustment = {
    title: "Adjust the balance",
    effect: `${player.name} has ${money(player.balance)} away from the tables.`,
    done: "The balance is adjusted.",
    readers: "the player",
    fields: html`<${Field} label="Amount" hint="Such as 50 to add, or -12.50 to take away." name="amount" required autocomplete="off" />`,
    send: (/** @type {{amount: string, reason: string}} */ { amount, reason }) =>
      order("post", `${source.path}/adjust`, { amount: plainNumber(amount), reason }).then(reload),
  };
  return html`
    <header class="row spread">
      <div><h1><bdi>${player.name}</bdi></h1><p class="muted">${identify(player.id, player.login)}</p></div>
      <dl class="stats holdings">
        <${Figure} label="Balance">${money(player.balance)}<//>
        <${Figure} label="At tables">${money(player.at_tables)}<//>
      </dl>
    </header>
    <div class="row spread">
      <${Choice} label="Books" options=${BOOKS.map((title) => [title, title])} value=${book} onValue=${setBook} />
      <div class="row tight">
        ${player.tables.map((table) => html`<a class="button small" href="/pit/tables/${table}">At table ${table}</a>`)}
        <a class="button small" href="/pit/reports?player=${id}&by=bet">Report</a>
        <button class="button small" onClick=${() => setAdjusting(true)}>Adjust balance</button>
      </div>
    </div>
    ${book === "Statistics" && html`<${Statistics} ...${source} empty="No rounds yet." />`}
    ${book === "History" && html`<${History} ...${source} path="${source.path}/history" player=${player.id} />`}
    ${book === "Statement" && html`<${Statement} key=${player.balance} ...${source} balances />`}
    ${adjusting && html`<${ConfirmDialog} confirmation=${adjustment} onClose=${() => setAdjusting(false)} />`}
  `;
}
