// Looking up any round.

import { Empty } from "../components/figures.js";
import { Field } from "../components/form.js";
import { History } from "../components/history.js";
import { Replay } from "../components/replay.js";
import { html, useEffect, useState } from "../lib/html.js";
import { TablesField } from "./tables-field.js";

export function Rounds() {
  const [table, setTable] = useState(new URLSearchParams(location.search).get("table") ?? "");
  const [typed, setTyped] = useState("");
  const [round, setRound] = useState(0);
  useEffect(() => history.replaceState(null, "", table ? `?table=${table}` : "?"), [table]);
  /** @param {SubmitEvent} event */
  function lookUp(event) {
    event.preventDefault();
    if (table) setRound(Number(typed));
  }
  return html`
    <h1>Rounds</h1>
    <form class="filters" onSubmit=${lookUp}>
      <${TablesField} none="Choose a table" value=${table} onValue=${setTable} />
      <${Field} label="Round" type="number" min="1" required value=${typed} onValue=${setTyped} />
      <div><button class="button" disabled=${!table}>Look it up</button></div>
    </form>
    ${table ? html`<${History} key=${table} path="/tables/${encodeURIComponent(table)}/rounds" />` : html`<${Empty}>Choose a table to see its rounds.<//>`}
    ${round > 0 && html`<${Replay} table=${table} round=${round} onClose=${() => setRound(0)} />`}
  `;
}
