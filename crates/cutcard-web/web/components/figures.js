// The small pieces from which pages of figures are made. `Empty` and `Sheet` need /styles/books.css.

import { classes, html } from "../lib/html.js";
import { signed, tone } from "../lib/money.js";

/** @import { Children } from "../lib/html.js" */

const MOMENT = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** @param {number} at in milliseconds */
export const moment = (at) => MOMENT.format(at);

/** @param {number} number */
export const count = (number) => Math.round(number).toLocaleString("en-GB");

/** @param {{at: number}} props */
export const When = ({ at }) =>
  html`<time class="muted" datetime=${new Date(at).toISOString()}>${moment(at)}</time>`;

/**
 * A gain or a loss, or a dash while it is not known.
 * @param {{amount?: import("../lib/money.js").Amount | null}} props
 */
export const Gain = ({ amount }) =>
  amount === undefined || amount === null
    ? "–"
    : html`<span class=${tone(amount)}>${signed(amount)}</span>`;

/**
 * One figure in a `dl.stats`.
 * @param {{label: string, note?: Children, children: Children}} props
 */
export const Figure = ({ label, note, children }) =>
  html`<div><dt>${label}</dt><dd>${children}${note && html`<small>${note}</small>`}</dd></div>`;

/** @param {{children: Children}} props */
export const Empty = ({ children }) => html`<p class="panel empty muted">${children}</p>`;

/**
 * A table that scrolls sideways where it must. A heading that starts with `#` is over numbers.
 * Other props go to its frame.
 * @param {{label: string, headings: string[], children: Children}} props
 */
export const ScrollingTable = ({ label, headings, children, ...frame }) =>
  html`<div class="scroll" role="group" aria-label=${label} tabindex="0" ...${frame}>
    <table>
      <thead>
        <tr>
          ${headings.map((text) => html`<th scope="col" class=${classes(text.startsWith("#") && "number")}>${text.replace("#", "")}</th>`)}
        </tr>
      </thead>
      <tbody>${children}</tbody>
    </table>
  </div>`;

/** @param {Parameters<typeof ScrollingTable>[0] & {class?: string}} props a table in its own panel */
export const Sheet = (props) =>
  html`<${ScrollingTable} ...${props} class=${classes("panel scroll sheet", props.class)} role="region" />`;
