// The lobby: the house's tables, and the way to one of your own.

import { Cards } from "../components/card.js";
import { Failure } from "../components/form.js";
import { mount } from "../components/shell.js";
import { useApi } from "../lib/hooks.js";
import { ALONE } from "../lib/host.js";
import { html } from "../lib/html.js";
import { GameNight } from "./game-night.js";
import { PracticeCard } from "./practice-card.js";
import { TableCard } from "./table-card.js";

const REFRESH = 2000;

const WELCOME = ALONE
  ? "Play money and real rules, with bots and a coach. Add this page to your home screen, and it plays with no network."
  : "Play money, real rules, and a shuffle that you can check yourself. Pick a table and you are in.";

function Lobby() {
  const { data, error } = useApi("/tables", { refresh: REFRESH });
  /** @type {Schema<"LobbyTable">[] | undefined} */
  const tables = data?.tables;
  return html`
    <div class="page">
      <header class="welcome">
        <div class="stack tight">
          <h1>Blackjack, honestly dealt</h1>
          <p class="muted">${WELCOME}</p>
        </div>
        <div class="fan" aria-hidden="true">
          <i class="cut" />
          <${Cards} cards=${["KH", "AS"]} />
        </div>
      </header>
      ${!ALONE && html`<${GameNight} />`}
      <${Failure} error=${error} />
      ${
        tables?.length === 0 &&
        html`
          <p class="notice">No table is open. The pit boss can open one, or you can practise.</p>
        `
      }
      ${
        tables &&
        html`
          <ul class="plain grid tables">
            ${tables.map(
              (table) => html`
                <${TableCard} key=${table.id} table=${table} />
              `,
            )}
            <${PracticeCard} />
          </ul>
        `
      }
    </div>
  `;
}

mount(Lobby);
