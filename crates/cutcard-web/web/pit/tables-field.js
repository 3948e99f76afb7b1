import { Field } from "../components/form.js";
import { useApi } from "../lib/hooks.js";
import { html } from "../lib/html.js";

/**
 * A list of every table that there has been. `none` is the title of choosing no table.
 * @param {{none: string, value: string, onValue: (table: string) => void}} props
 */
export function TablesField({ none, value, onValue }) {
  /** @type {Schema<"LobbyTable">[]} */
  const tables = [useApi("/tables"), useApi("/tables?closed=true")].flatMap(
    ({ data }) => data?.tables ?? [],
  );
  const options = tables.map(({ id, name, status }) => [
    id,
    `${id}. ${name}${status === "closed" ? " (closed)" : ""}`,
  ]);
  return html`<${Field} label="Table" options=${[["", none], ...options]} value=${value} onValue=${onValue} />`;
}
