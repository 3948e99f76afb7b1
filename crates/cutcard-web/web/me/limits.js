// The limits that players set for themselves.

import { Figure, moment } from "../components/figures.js";
import { Failure, Field, Form } from "../components/form.js";
import { toast } from "../components/toast.js";
import { api } from "../lib/api.js";
import { useApi } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { limitsInWords } from "../lib/limits.js";
import { plainNumber, cents, money } from "../lib/money.js";

const REFRESH = 3000;

export function Limits() {
  const { data, error, reload } = useApi("/me/limits", { refresh: REFRESH });
  /** @type {Schema<"Allowance"> | null} */
  const allowance = data;
  if (!allowance) return html`<${Failure} error=${error} />`;
  const asked = allowance.pending?.limits ?? allowance.in_force;
  /** @param {{loss: string, minutes: string}} fields */
  async function save({ loss, minutes }) {
    const limits = { loss: plainNumber(loss) || null, minutes: minutes ? Number(minutes) : null };
    const { pending } = await api.put("/me/limits", limits);
    toast(pending ? "Saved. The looser limit has to wait." : "Your limits are set.");
    reload();
  }
  return html`<div class="abreast">
    <section class="panel stack">
      <h2>Your limits</h2>
      <p class="muted">
        The house's tables take no bet, double, split or insurance that could lose you more than your
        limit, and no new bet once your time is up. A tighter limit holds at once. A looser one, or
        none, takes 24 hours.
      </p>
      <${Form} submit="Save limits" onSubmit=${save}>
        <${Field} label="Most to lose in 24 hours" hint="Leave it empty for no limit." name="loss" inputmode="decimal" autocomplete="off" defaultValue=${asked.loss ?? ""} />
        <${Field} label="Longest session, in minutes" hint="Half an hour without a round ends a session." name="minutes" type="number" min="1" max="720" defaultValue=${asked.minutes ?? ""} />
      <//>
    </section>
    <${Used} allowance=${allowance} />
  </div>`;
}

/** @param {{allowance: Schema<"Allowance">}} props */
function Used({ allowance: { in_force, pending, lost, minutes_played, resting_until } }) {
  const { loss, minutes } = in_force;
  return html`<section class="panel stack">
    <h2>Where you stand</h2>
    <dl class="stats">
      <${Figure} label="Lost in the last 24 hours" note=${loss ? `of ${money(loss)}` : "no limit"}>${money(lost)}<//>
    </dl>
    ${loss && html`<progress aria-label="Loss limit used" value=${cents(lost)} max=${cents(loss)} />`}
    <dl class="stats">
      <${Figure} label="This session" note=${minutes ? `of ${minutes} min` : "no limit"}>${minutes_played} min<//>
    </dl>
    ${minutes && html`<progress aria-label="Time limit used" value=${minutes_played} max=${minutes} />`}
    ${resting_until && html`<p class="notice">Your time is up. You can bet again from ${moment(resting_until)}.</p>`}
    ${pending && html`<p class="notice">From ${moment(pending.from)}: ${limitsInWords(pending.limits)}.</p>`}
  </section>`;
}
