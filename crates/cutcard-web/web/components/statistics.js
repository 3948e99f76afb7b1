// A player's statistics, with their bankroll drawn round by round.

import { useApi } from "../lib/hooks.js";
import { html, useMemo, useState } from "../lib/html.js";
import { brief, cents, money, percent } from "../lib/money.js";
import { Empty, Figure, Gain, count, moment } from "./figures.js";
import { Failure } from "./form.js";
import { Choice } from "./navigation.js";
import { Plot } from "./plot.js";

const REFRESH = 5000;

/** @param {import("./navigation.js").Source & {empty: import("../lib/html.js").Children}} props */
export function Statistics({ path, token, empty }) {
  const { data, error } = useApi(`${path}/stats`, { token, refresh: REFRESH });
  const [chosen, choose] = useState("");
  /** @type {Schema<"Statistics"> | null} */
  const statistics = data;
  if (!statistics) return html`<${Failure} error=${error} />`;
  if (statistics.rounds === 0) return html`<${Empty}>${empty}<//>`;

  const span = chosen || (statistics.in_session ? "session" : "all");
  const record = span === "session" ? statistics.session : statistics;
  const spans = [
    ["session", statistics.in_session ? "This session" : "Last session"],
    ["all", "All time"],
  ];
  return html`<div class="stack">
    <div class="row spread">
      <${Choice} label="Span" options=${spans} value=${span} onValue=${choose} />
      <p class="muted">Since ${moment(record.first_at)}</p>
    </div>
    <section class="panel stack" aria-label="Money">
      <dl class="stats">
        <${Figure} label="Net"><${Gain} amount=${record.net} /><//>
        <${Figure} label="Wagered">${money(record.wagered)}<//>
        <${Figure} label="Best round"><${Gain} amount=${record.best} /><//>
        <${Figure} label="Worst round"><${Gain} amount=${record.worst} /><//>
      </dl>
      <${Bankroll} points=${record.bankroll} />
    </section>
    <${Hands} record=${record} />
  </div>`;
}

/** @param {{points: Schema<"BankrollPoint">[]}} props */
function Bankroll({ points }) {
  const values = points.map(({ bankroll }) => cents(bankroll));
  const rounds = points.map(({ rounds }) => rounds - points[0].rounds);
  // The same arrays until a round is played, so that a refresh does not disturb the cursor.
  const drawn = useMemo(
    () => ({ x: rounds, series: [{ label: "Bankroll", kind: "area", values }] }),
    [String([rounds, values])],
  );
  return html`<${Plot}
    ...${drawn}
    label="The bankroll went from ${money(values[0])} to ${money(values.at(-1) ?? 0)}"
    xLabel="Round"
    height=${300}
    formatX=${(/** @type {number} */ round) => (Number.isInteger(round) ? count(round) : "")}
    formatY=${(/** @type {number} */ amount) => brief(Math.round(amount))}
  />`;
}

/** @param {{record: Schema<"Record">}} props */
function Hands({ record }) {
  const { hands, win_rate } = record;
  const outcomes = /** @type {const} */ ([
    ["won", "Won"],
    ["pushed", "Pushed"],
    ["lost", "Lost"],
  ]);
  return html`<section class="panel stack" aria-label="Hands">
    <dl class="stats">
      <${Figure} label="Rounds">${count(record.rounds)}<//>
      <${Figure} label="Hands">${count(hands)}<//>
      <${Figure} label="Win rate">${typeof win_rate === "number" ? percent(win_rate, 1) : "–"}<//>
      <${Figure} label="Blackjacks">${count(record.naturals)}<//>
      <${Figure} label="Doubles">${count(record.doubles)}<//>
      <${Figure} label="Splits">${count(record.splits)}<//>
    </dl>
    <div class="outcomes" aria-hidden="true">
      ${outcomes.map(([key]) => record[key] > 0 && html`<i class=${key} style=${{ flexGrow: record[key] }} />`)}
    </div>
    <ul class="plain row outcome-key">
      ${outcomes.map(([key, title]) => html`<li><i class=${key} />${title} <b>${count(record[key])}</b></li>`)}
    </ul>
  </section>`;
}
