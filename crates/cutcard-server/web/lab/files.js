// The files that people bring: charts and players.

import { api } from "../lib/api.js";
import { html } from "../lib/html.js";

const LARGEST_CHART = 1024 * 1024;

/**
 * A button that asks for a file.
 * @param {{label: string, class: string, onFile: (file: File) => void}} props
 */
export function FilePicker({ label, class: look, onFile }) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  function choose({ currentTarget: input }) {
    if (input.files?.[0]) onFile(input.files[0]);
    // The same file may be chosen again once it has been mended.
    input.value = "";
  }
  return html`
    <label class="button picker ${look}">
      <input class="visually-hidden" type="file" onChange=${choose} />
      ${label}
    </label>
  `;
}

/**
 * The chart in a file of any layout, as CSV.
 * @param {Blob} file
 */
export async function chartIn(file) {
  if (file.size > LARGEST_CHART) throw new Error("The lab takes a chart of up to 1 MiB.");
  return (await api.post("/lab/chart/read", file)).csv;
}
