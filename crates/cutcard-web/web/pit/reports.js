// Reports: the hold beside the expected one, by table, player, kind of bet or period.

import { Empty, Figure, Gain, Sheet, count } from "../components/figures.js";
import { Failure, Field } from "../components/form.js";
import { Icon } from "../components/icon.js";
import { Choice } from "../components/navigation.js";
import { toastError } from "../components/toast.js";
import { ridesOnHand } from "../felt/results.js";
import { classes, html, useEffect, useState } from "../lib/html.js";
import { brief, cents, money, percent, signed } from "../lib/money.js";
import { Charts } from "./charts.js";
import { dated, downloadReport, queryOf, useReport } from "./report.js";
import { TablesField } from "./tables-field.js";

/** @typedef {Schema<"Figures">} Figures */

/** The most rows that are drawn. The CSV has them all. */
const SHOWN = 200;

const GROUPINGS = ["Table", "Player", "Bet", "Hour", "Day", "Week", "Month"];

/** Each period's days, and its title. */
const PERIODS = [
  ["1", "Today"],
  ["7", "7 days"],
  ["30", "30 days"],
  ["", "All time"],
];

export function Reports() {
  const [question, setQuestion] = useState(() => {
    const asked = new URLSearchParams(location.search);
    const [days, from, to, table, player] = ["days", "from", "to", "table", "player"].map(
      (key) => asked.get(key) ?? "",
    );
    return { by: asked.get("by") ?? "table", days, from, to, table, player };
  });
  useEffect(() => history.replaceState(null, "", `?${queryOf(question)}`), [question]);
  /** @param {keyof question} key */
  const set = (key) => (/** @type {string} */ value) => setQuestion({ ...question, [key]: value });
  const { report, error } = useReport(question);
  const { by, days, to, table, player } = question;
  const { from = "" } = dated(question);
  /** @param {"from" | "to"} end */
  const setDate = (end) => (/** @type {string} */ day) =>
    setQuestion({ ...question, days: "", from, [end]: day });
  return html`
    <header class="row spread">
      <h1>Reports</h1>
      <${Choice} label="Period" options=${PERIODS} value=${days || (from || to ? null : "")} onValue=${(/** @type {string} */ days) => setQuestion({ ...question, days, from: "", to: "" })} />
    </header>
    <div class="filters">
      <${Field} label="From" type="date" value=${from} onValue=${setDate("from")} />
      <${Field} label="To" type="date" value=${to} onValue=${setDate("to")} />
      <${TablesField} none="All tables" value=${table} onValue=${set("table")} />
      <${Field} label="Player's number" type="number" min="1" placeholder="Everyone" value=${player} onValue=${set("player")} />
    </div>
    <${Failure} error=${error} />
    ${!error && report?.rows.length === 0 && html`<${Empty}>No rounds were played.<//>`}
    ${
      !error &&
      Boolean(report?.rows.length) &&
      html`<${Totals} total=${report?.total} />
      <${Charts} question=${dated(question)} />
      <div class="row spread">
        <${Choice} label="Rows" options=${GROUPINGS.map((title) => [title.toLowerCase(), title])} value=${by} onValue=${set("by")} />
        <button class="button small" onClick=${() => downloadReport(question).catch(toastError)}><${Icon} name="download" />Download CSV</button>
      </div>
      <${Rows} report=${report} />
      <p class="hint">
        Expected is the hold from the same stakes against basic strategy. Chance alone leaves 95% of
        holds inside the band, once there are some hundreds of rounds.
      </p>`
    }
  `;
}

/** @param {Schema<"Expectation">} expected */
const bandOf = ({ low, high }) =>
  [low, high].map((end) => signed(Math.round(cents(end) / 100) * 100, brief)).join(" to ");

/** @param {{total: Figures}} props */
const Totals = ({ total: { rounds, rounds_per_hour, wagered, paid, hold, hold_rate, expected } }) =>
  html`<dl class="panel stats" aria-label="Totals">
    <${Figure} label="Rounds" note=${rounds_per_hour && `${count(rounds_per_hour)} an hour`}>${count(rounds)}<//>
    <${Figure} label="Wagered">${money(wagered)}<//>
    <${Figure} label="Paid">${money(paid)}<//>
    <${Figure} label="Hold" note=${typeof hold_rate === "number" && `${percent(hold_rate)} of wagered`}><${Gain} amount=${hold} /><//>
    <${Figure} label="Expected hold" note=${expected && `band ${bandOf(expected)}`}>${expected ? signed(expected.hold) : "–"}<//>
  </dl>`;

/** @param {{report: Schema<"HouseReport">}} props */
function Rows({ report: { by, rows, left_out, main_game } }) {
  const link = { table: "/pit/tables/", player: "/pit/players/" }[/** @type {string} */ (by)];
  const ordered = rows[0].start ? rows.toReversed() : rows;
  const isPart = (/** @type {string} */ key) => by === "bet" && ridesOnHand({ bet: key });
  const headings = ["#Rounds", "#An hour", "#Wagered", "#Paid", "#Hold", "#Hold %", "#Expected"];
  return html`<${Sheet} label="Report" class="report" headings=${[by[0].toUpperCase() + by.slice(1), ...headings, "Hold in its band"]}>
      ${by === "bet" && html`<${Row} name="Main game" figures=${main_game} />`}
      ${ordered.slice(0, SHOWN).map((row) => {
        const name = html`<bdi>${row.name}</bdi>${link && html` <span class="muted">#${row.key}</span>`}`;
        return html`<${Row} part=${isPart(row.key)} name=${link ? html`<a href=${link + row.key}>${name}</a>` : name} figures=${row} />`;
      })}
    <//>
    ${rows.length > SHOWN && html`<p class="notice">These are ${SHOWN} of ${count(rows.length + left_out)} rows. The CSV has them all.</p>`}`;
}

/** @param {{name: import("../lib/html.js").Children, figures: Figures, part?: boolean}} props */
function Row({ name, figures, part }) {
  const { rounds, rounds_per_hour, wagered, paid, hold, hold_rate, expected } = figures;
  return html`<tr class=${classes(part && "part")}>
    <th scope="row">${name}</th>
    <td class="number">${count(rounds)}</td>
    <td class="number">${rounds_per_hour ? count(rounds_per_hour) : "–"}</td>
    <td class="number">${money(wagered)}</td>
    <td class="number">${money(paid)}</td>
    <td class="number"><${Gain} amount=${hold} /></td>
    <td class="number">${typeof hold_rate === "number" ? percent(hold_rate) : "–"}</td>
    <td class="number">${expected && signed(expected.hold)}</td>
    <td>${expected && html`<${Gauge} hold=${hold} expected=${expected} />`}</td>
  </tr>`;
}

/**
 * Where a hold lies against its band, which takes the middle half of the gauge.
 * @param {{hold: string, expected: Schema<"Expectation">}} props
 */
function Gauge({ hold, expected }) {
  const reach = cents(expected.high) - cents(expected.hold) || 1;
  const off = (cents(hold) - cents(expected.hold)) / reach;
  const where = Math.abs(off) <= 1 ? "Inside" : off > 0 ? "Above" : "Below";
  const label = `${where} the band of ${bandOf(expected)}`;
  const place = { "--place": 0.5 + Math.max(-2, Math.min(off, 2)) / 4 };
  return html`<span class=${classes("gauge", where !== "Inside" && "outside")} style=${place} role="img" aria-label=${label} title=${label} />`;
}
