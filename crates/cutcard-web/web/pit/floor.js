// The floor: every open table, live.

import { Empty, Figure, Gain, count } from "../components/figures.js";
import { Failure, Field } from "../components/form.js";
import { Icon } from "../components/icon.js";
import { SmallHand } from "../components/small-hand.js";
import { SEATS } from "../felt/felt.js";
import { totalStaked } from "../felt/fold.js";
import { clothOf } from "../felt/printing.js";
import { useApi } from "../lib/hooks.js";
import { html, useState } from "../lib/html.js";
import { brief, money, percent } from "../lib/money.js";
import { limitsOf } from "../lib/rules.js";
import { useReport } from "./report.js";
import { SettingsDialog } from "./settings.js";
import { Status } from "./status.js";

/** @typedef {Schema<"LobbyTable">} Listing */

const REFRESH = { felt: 1000, lobby: 3000, takings: 5000 };

/** The most tables that are followed at once: the busiest, or those that match the search. */
const SHOWN = 12;

/** @param {Listing} table */
const peopleAt = ({ free_seats, bot_seats }) => SEATS.length - free_seats.length - bot_seats.length;

/** @param {string} text without its capitals and accents, which few people type in a search */
const normalised = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

export function Floor() {
  const { data, error } = useApi("/tables", { refresh: REFRESH.lobby });
  const { report: today } = useReport({ days: "1" }, REFRESH.takings);
  const [opening, setOpening] = useState(false);
  const [search, setSearch] = useState("");
  /** @type {Listing[]} */
  const tables = data?.tables ?? [];
  const wanted = normalised(search.trim());
  const found = tables.filter(
    ({ id, name }) => id === wanted.replace(/^#/, "") || normalised(name).includes(wanted),
  );
  const busiest = found.toSorted((one, other) => peopleAt(other) - peopleAt(one)).slice(0, SHOWN);
  const seated = tables.map(peopleAt).reduce((all, people) => all + people, 0);
  /** @param {Listing} table */
  const holdAt = ({ id }) => today && (today.rows.find(({ key }) => key === id)?.hold ?? "0.00");
  return html`
    <header class="row spread">
      <h1>The floor</h1>
      <button class="button primary" onClick=${() => setOpening(true)}><${Icon} name="plus" />Open a table</button>
    </header>
    <${Failure} error=${error} />
    <dl class="panel stats">
      <${Figure} label="Tables open">${data ? count(tables.length) : "–"}<//>
      <${Figure} label="Seats taken by people">${data ? count(seated) : "–"}<//>
      <${Figure} label="Rounds today">${today ? count(today.total.rounds) : "–"}<//>
      <${Figure} label="Wagered today">${today ? money(today.total.wagered) : "–"}<//>
      <${Figure} label="Hold today"><${Gain} amount=${today?.total.hold} /><//>
    </dl>
    ${tables.length > SHOWN && html`<${Field} label="Find a table" hint="The ${SHOWN} busiest of those that match are shown." type="search" value=${search} onValue=${setSearch} />`}
    ${data && found.length === 0 && html`<${Empty}>${search ? "No open table matches." : "No table is open."}<//>`}
    <ul class="plain grid floor">
      ${found
        .filter((table) => busiest.includes(table))
        .map(
          (table) => html`<${FloorTable} key=${table.id} table=${table} hold=${holdAt(table)} />`,
        )}
    </ul>
    ${opening && html`<${SettingsDialog} onClose=${() => setOpening(false)} />`}
  `;
}

/** @param {{table: Listing, hold: string | null}} props */
function FloorTable({ table, hold }) {
  const { id, name, rules, odds } = table;
  const isEmpty = table.free_seats.length === SEATS.length;
  const { data } = useApi(isEmpty ? null : `/tables/${id}`, { refresh: REFRESH.felt });
  /** @type {Schema<"View"> | null} */
  const view = isEmpty ? null : data;
  return html`<li class="panel tile floor-table" style=${{ "--felt": clothOf(name) }}>
    <header class="row spread">
      <h2 class="card-title"><a href="/pit/tables/${id}"><bdi>${name}</bdi></a></h2>
      <${Status} status=${table.status} phase=${view?.phase} />
    </header>
    <ul class="plain baize">
      ${isEmpty && html`<li class="nobody">Nobody is seated</li>`}
      ${Boolean(view?.dealer.cards.length) && html`<li><span>Dealer</span><${SmallHand} cards=${view?.dealer.cards} /></li>`}
      ${view?.seats.map(
        ({ seat, player, hands, wager }) => html`<li>
          <span class="ellipsis"><small>${seat}</small> <bdi>${player}</bdi></span>
          <span class="row">${hands.map(({ cards }) => html`<${SmallHand} cards=${cards} />`)}</span>
          <b class="number">${wager && brief(totalStaked(wager))}</b>
        </li>`,
      )}
    </ul>
    <dl class="stats">
      <${Figure} label="Limits">${limitsOf(rules)}<//>
      <${Figure} label="House edge">${odds ? percent(-odds.ante.ev) : "–"}<//>
      <${Figure} label="Hold today"><${Gain} amount=${hold} /><//>
    </dl>
  </li>`;
}
