// What is printed on the cloth, all of it taken from the rules.

import { html, useId } from "../lib/html.js";
import { payTableOf, sideBetsOf } from "../lib/rules.js";

/** @import { Rules } from "../lib/rules.js" */

const CLOTHS = ["#0f6a45", "#14568a", "#7a1f33", "#0d6468", "#4b3584", "#5c4a1c"];

/** The well-known games keep their colours, so that neighbours in the lobby differ. */
const CLOTH_ORDER = [
  "Vegas Strip",
  "Atlantic City",
  "Downtown",
  "European",
  "Single Deck 6:5",
  "Live Dealer",
];

/**
 * The colour of a table's cloth.
 * @param {string} name
 */
export const clothOf = (name) => CLOTHS[Math.max(CLOTH_ORDER.indexOf(name), 0)];

/** @param {Rules} rules */
export const payoutLine = (rules) => `Blackjack pays ${rules.natural.replace(":", " to ")}`;

/** @param {Rules} rules */
const dealerLine = (rules) =>
  rules.soft17 === "hit"
    ? "Dealer must hit soft 17"
    : "Dealer must draw to 16 and stand on all 17s";

/**
 * Part of a circle around a point behind the dealer, `half` wide on either side of the middle.
 * @param {number} lowest
 * @param {number} half
 */
function arc(lowest, half) {
  const radius = lowest + 480;
  const rise = radius - Math.sqrt(radius ** 2 - half ** 2);
  return `M${-half} ${lowest - rise}A${radius} ${radius} 0 0 0 ${half} ${lowest - rise}`;
}

/** @param {{rules: Rules}} props */
export function Printing({ rules }) {
  const id = useId();
  const lines = [
    { name: "payout", text: payoutLine(rules), path: arc(70, 280) },
    { name: "policy", text: dealerLine(rules), path: arc(98, 280) },
    ...(rules.insurance
      ? [{ name: "insurance", text: "Insurance pays 2 to 1", path: arc(138, 280) }]
      : []),
  ];
  return html`
    <svg
      class="printing"
      viewBox="-300 0 600 160"
      role="img"
      aria-label=${lines.map(({ text }) => text).join(". ")}
    >
      ${
        rules.insurance &&
        html`
          <path class="band" d="${arc(114, 262)}${arc(149, 277)}" />
        `
      }
      ${lines.map(
        ({ name, text, path }) => html`
          <path id="${id}-${name}" d=${path} />
          <text class=${name}>
            <textPath href="#${id}-${name}" startOffset="50%">${text}</textPath>
          </text>
        `,
      )}
    </svg>
  `;
}

/** @param {{rules: Rules}} props */
export const PayTables = ({ rules }) =>
  sideBetsOf(rules).map(
    ({ key, title }, place) => html`
      <div class="pay-table side-${place}" aria-hidden="true">
        <b>${title}</b>
        ${payTableOf(rules, key).map(
          ([line, odds]) => html`
            <p>
              ${line}
              <span>${odds}</span>
            </p>
          `,
        )}
      </div>
    `,
  );
