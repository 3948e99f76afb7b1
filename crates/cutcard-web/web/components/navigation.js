// Moving between the parts of a page, and through a long list.

import { useApi } from "../lib/hooks.js";
import { link } from "../lib/host.js";
import { html, useState } from "../lib/html.js";
import { Failure } from "./form.js";
import { Icon } from "./icon.js";

/** @import { Children } from "../lib/html.js" */
/** @typedef {{path: string, token?: string | null}} Source a route, and whose token reads it */

/** How often the newest page of a list is loaded again. */
const REFRESH = 3000;

/**
 * Links to the parts of a page.
 * @param {{label: string, links: [path: string, title: string][], current: string}} props
 */
export const Sections = ({ label, links, current }) =>
  html`<nav class="tabs" aria-label=${label}>
    ${links.map(([path, title]) => html`<a href=${link(path)} aria-current=${path === current ? "page" : undefined}>${title}</a>`)}
  </nav>`;

/** @typedef {{options: [value: string, title: string][], value: string, onValue: (value: string) => void}} Options */

/** @param {Options} props */
export const Tabs = ({ options, value, onValue }) =>
  html`<div class="tabs">
    ${options.map(([key, title]) => html`<button aria-pressed=${key === value} onClick=${() => onValue(key)}>${title}</button>`)}
  </div>`;

/**
 * Buttons of which one is chosen.
 * @param {Options & {label: string}} props
 */
export const Choice = ({ label, options, value, onValue }) =>
  html`<div class="row tight" role="group" aria-label=${label}>
    ${options.map(([key, title]) => html`<button type="button" class="button small" aria-pressed=${key === value} onClick=${() => onValue(key)}>${title}</button>`)}
  </div>`;

/**
 * A list that the server gives a page at a time, the latest first. `nextOf` finds in a page the
 * value of the query's `cursor` that gives the next one.
 * @param {Source & {draw: (page: any) => Children, cursor?: string, nextOf?: (page: any) => number | null}} props
 */
export function Paged({ path, token, draw, cursor = "from", nextOf = (page) => page.next }) {
  const [trail, setTrail] = useState(/** @type {number[]} */ ([]));
  const from = trail.at(-1);
  const refresh = from ? undefined : REFRESH;
  const { data, error } = useApi(from ? `${path}?${cursor}=${from}` : path, { token, refresh });
  const next = data && nextOf(data);
  return html`<div class="stack">
    <${Failure} error=${error} />
    ${data && draw(data)}
    ${
      (next || from) &&
      html`<div class="row spread">
        <button class="button small" aria-disabled=${!from} onClick=${() => setTrail(trail.slice(0, -1))}>
          <${Icon} name="back" />Newer
        </button>
        <button class="button small" aria-disabled=${!next} onClick=${() => next && next !== from && setTrail([...trail, next])}>
          Older<${Icon} name="next" />
        </button>
      </div>`
    }
  </div>`;
}
