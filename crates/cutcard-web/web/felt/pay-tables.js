// The pay tables on the cloth: the side bets' on either side of the dealer, and the bonuses' below.

import { classes, html } from "../lib/html.js";
import { lineLabel, ratioOf, sideBetsOf } from "../lib/rules.js";
import { bonusesOf } from "../lib/variants.js";

/** @import { Rules } from "../lib/rules.js" */
/** @import { PayTable } from "../lib/variants.js" */

/** The rows that fit above the end seats' cards. */
const ROWS = 9;
/** The letters on a row, for a table that has its side to itself and for one that shares it. */
const LETTERS = { alone: 32, paired: 17 };

/** @param {{rules: Rules, aimedAt?: string}} props `aimedAt` is the bet that the next chip is for */
export function PayTables({ rules, aimedAt }) {
  const bets = sideBetsOf(rules);
  const sides = ["left", "right"].map((name, side) => {
    const tables = bets.filter((_, place) => place % 2 === side);
    const letters = tables.length > 1 ? LETTERS.paired : LETTERS.alone;
    return html`<div class="pay-tables ${name}" aria-hidden="true">
      ${tables.map((table) => html`<${Pays} ...${{ table, letters }} look=${table.key === aimedAt && "aimed"} />`)}
    </div>`;
  });
  const bonuses = bonusesOf(rules).map(
    (table, side) =>
      html`<${Pays} table=${table} letters=${LETTERS.paired} look="bonus ${side ? "right" : "left"}" />`,
  );
  return [...sides, ...bonuses];
}

/** @param {{table: PayTable, letters: number, look: string | false}} props */
function Pays({ table: { title, lines }, letters, look }) {
  const shown = linesThatFit(lines, letters);
  return html`<div class=${classes("pay-table", look)} aria-hidden="true">
    <b class="ellipsis"><bdi>${title}</bdi></b>
    ${shown.map((line) => html`<p><bdi>${lineLabel(line)}</bdi><span>${ratioOf(line.odds)}</span></p>`)}
    ${shown.length < lines.length && html`<p><i>${lines.length - shown.length} more under Rules</i></p>`}
  </div>`;
}

/**
 * All the lines, or else the best ones, leaving a row to say that there are more.
 * @param {PayTable["lines"]} lines
 * @param {number} letters
 */
function linesThatFit(lines, letters) {
  let rows = 0;
  // The style sheet cuts a name short at three rows.
  const ends = lines.map(
    (line) => (rows += Math.min(Math.ceil(lineLabel(line).length / letters), 3)),
  );
  return rows <= ROWS ? lines : lines.filter((_, place) => ends[place] < ROWS);
}
