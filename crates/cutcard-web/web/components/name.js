// A player's name, where there may be no room for all of it.

import { html } from "../lib/html.js";

/**
 * The number that tells equal names apart is the last part to go.
 * @param {{name: string}} props
 */
export function Name({ name }) {
  const [start, number] = name.split(/( \d{1,2})$/);
  return html`<bdi class="cut-name"><span class="ellipsis">${start}</span>${number}</bdi>`;
}
