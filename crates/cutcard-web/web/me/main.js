// My play: a player's statistics, history, statement and limits.

import { Empty, Figure } from "../components/figures.js";
import { History } from "../components/history.js";
import { Sections } from "../components/navigation.js";
import { mount } from "../components/shell.js";
import { Statement } from "../components/statement.js";
import { Statistics } from "../components/statistics.js";
import { me } from "../lib/account.js";
import { html } from "../lib/html.js";
import { bankrollOf, money } from "../lib/money.js";
import { useStore } from "../lib/store.js";
import { Limits } from "./limits.js";

const INVITATION = html`Rounds at the house's tables show here. <a href="/">Pick a table</a> to play one.`;

/** @type {[path: string, title: string, draw: (player: number) => unknown][]} */
const SECTIONS = [
  ["/me", "Statistics", () => html`<${Statistics} path="/me" empty=${INVITATION} />`],
  ["/me/history", "History", (id) => html`<${History} path="/me/history" player=${id} practise />`],
  ["/me/statement", "Statement", () => html`<${Statement} path="/me" />`],
  ["/me/limits", "Limits", () => html`<${Limits} />`],
];

function MyPlay() {
  const player = useStore(me);
  const [current, , draw] = SECTIONS.find(([path]) => path === location.pathname) ?? SECTIONS[0];
  return html`<div class="page">
    <header class="row spread">
      <h1>My play</h1>
      ${player && html`<dl class="stats holdings"><${Figure} label="Bankroll">${money(bankrollOf(player))}<//></dl>`}
    </header>
    ${player === null && html`<${Empty}>${INVITATION}<//>`}
    ${
      player &&
      html`<${Sections} label="My play" links=${SECTIONS} current=${current} />
      <div class="stack" key=${player.id}>${draw(player.id)}</div>`
    }
  </div>`;
}

mount(MyPlay);
