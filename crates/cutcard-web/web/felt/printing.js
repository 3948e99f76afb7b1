// What is printed on the cloth, all of it taken from the rules.

import { classes, html, useId } from "../lib/html.js";
import { ratioOf } from "../lib/rules.js";
import { bonusesOf, variantsOf } from "../lib/variants.js";

/** @import { Rules } from "../lib/rules.js" */

const USUAL_CLOTH = "#0f6a45";

/** The well-known games keep their colours, so that neighbours in the lobby differ. */
const CLOTHS = new Map([
  ["Atlantic City", "#14568a"],
  ["Downtown", "#7a1f33"],
  ["European", "#0d6468"],
  ["Single Deck 6:5", "#4b3584"],
  ["Live Dealer", "#5c4a1c"],
  ["Spanish 21", "#7d3014"],
  ["Free Bet", "#25377f"],
]);

/** The letters that fit on an arc, and how far below it the next one is. */
const ARC = { letters: 62, step: 24 };

/**
 * The colour of a table's cloth.
 * @param {string} name
 */
export const clothOf = (name) => CLOTHS.get(name) ?? USUAL_CLOTH;

/** @param {Rules} rules */
export const payoutLine = (rules) => `Blackjack pays ${rules.natural.replace(":", " to ")}`;

/** @param {Rules} rules */
function dealerLine({ soft17, dealer_22 }) {
  if (dealer_22 === "push")
    return `Dealer must ${soft17 === "hit" ? "hit soft 17" : "stand on all 17s"} · Dealer pushes on 22`;
  return soft17 === "hit"
    ? "Dealer must hit soft 17"
    : "Dealer must draw to 16 and stand on all 17s";
}

/**
 * The game's own rules, shared evenly between as few arcs as will hold them.
 * @param {Rules} rules
 */
function variantLines(rules) {
  const phrases = variantsOf(rules).flatMap(({ printed }) => printed ?? []);
  for (let count = 1; count <= phrases.length; count++) {
    const start = (/** @type {number} */ line) => Math.ceil((line * phrases.length) / count);
    const lines = Array.from({ length: count }, (_, line) =>
      phrases.slice(start(line), start(line + 1)).join(" · "),
    );
    if (lines.every(({ length }) => length <= ARC.letters)) return lines;
  }
  return phrases;
}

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
  const variants = variantLines(rules);
  const drop = variants.length * ARC.step;
  const lines = [
    { name: "payout", text: payoutLine(rules), lowest: 70 },
    { name: "policy", text: dealerLine(rules), lowest: 98 },
    ...variants.map((text, row) => ({ name: "variant", text, lowest: 98 + (row + 1) * ARC.step })),
    ...(rules.insurance
      ? [{ name: "insurance", text: "Insurance pays 2 to 1", lowest: 138 + drop }]
      : []),
  ];
  const bonuses = bonusesOf(rules).map(
    ({ title, lines }) =>
      `${title}: ${lines.map(({ name, odds }) => `${name} ${ratioOf(odds)}`).join(", ")}`,
  );
  return html`
    <svg
      class=${classes("printing", drop > 0 && "long")}
      viewBox="-300 0 600 ${160 + drop}"
      role="img"
      aria-label=${[...lines.map(({ text }) => text), ...bonuses].join(". ")}
    >
      ${rules.insurance && html`<path class="band" d="${arc(114 + drop, 262)}${arc(149 + drop, 277)}" />`}
      ${lines.map(
        ({ name, text, lowest }) => html`
          <path id="${id}-${lowest}" d=${arc(lowest, 295)} />
          <text class=${name}>
            <textPath href="#${id}-${lowest}" startOffset="50%">${text}</textPath>
          </text>
        `,
      )}
    </svg>
  `;
}
