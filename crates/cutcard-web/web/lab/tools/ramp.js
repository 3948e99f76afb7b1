// The ramp optimiser.

import { html } from "../../lib/html.js";
import { brief, cents, money, percent } from "../../lib/money.js";
import { Job } from "../answers.js";
import { Figures, Section, Table, gain, number, signedNumber } from "../figures.js";
import { read, runOf } from "../reading.js";
import { Adopt, Runner } from "../runner.js";
import { keyFigures } from "./simulate.js";

/** @import { Setup } from "../settings.js" */

/** A ramp that is fitted to fewer rounds than this is fitted to luck as well. */
const ENOUGH_ROUNDS = 1e8;

const TOO_RISKY =
  "The bankroll is too small for that risk at this table. This is the least risky ramp.";
const LOSES = "Even the best such ramp loses. Try a wider spread, or sit out with no edge.";

const job = new Job("/lab/ramp");

/** @param {Setup} setup */
function ask(setup) {
  const limits = {
    spread: read(setup, "spread"),
    chip: read(setup, "chip"),
    sit_out: setup.sit_out === "yes",
    round: setup.round === "yes",
  };
  return { ...runOf(setup), limits };
}

export const Ramp = () => html`
  <${Runner}
    job=${job}
    ask=${ask}
    as=${RampResult}
    title="The best ramp"
    action="Find the ramp"
    note="The bets that win most within your risk of ruin, in real chips and within the table's limits."
    names=${["bankroll", "risk", "spread", "chip", "round", "sit_out", "rounds"]}
  />
`;

/** @param {{answer: Schema<"FoundRamp">} & import("../runner.js").Adoptable} props */
function RampResult({ answer: { ramp, rounds, within_risk, player_file }, ...adoptable }) {
  const { lines, unit, in_round_bets: round, with_no_maximum: unbound } = ramp;
  const most = cents(lines[lines.length - 1].bet);
  const units = (/** @type {string} */ bet) => Number((cents(bet) / cents(unit)).toPrecision(10));
  const bets = lines.map(({ count, bet }) => `${count}:${units(bet)}`).join(" ");
  const fields = { betting: "ramp", bets };
  return html`
    <${Section}
      title="Your bets"
      note="Fitted to ${number(rounds)} rounds.${rounds < ENOUGH_ROUNDS ? " A run so short flatters it." : ""}"
      actions=${html`
        <${Adopt} what="this ramp" fields=${fields} file=${player_file} ...${adoptable} />
      `}
    >
      ${
        !within_risk &&
        html`
          <p class="notice">${ramp.ev > 0 ? TOO_RISKY : LOSES}</p>
        `
      }
      ${
        unbound &&
        html`
          <p class="notice">
            The table's maximum holds this ramp back. With bets up to ${" "}
            ${brief(unbound.lines[unbound.lines.length - 1].bet)}, your bankroll would win ${" "}
            ${money(unbound.win_per_hour)} an hour.
          </p>
        `
      }
      <${Table}
        label="The ramp"
        words=${2}
        columns=${["Count", "Bet", "Rounds", "Your edge"]}
        rows=${lines.map(({ bet, frequency, edge }, place) => [
          countsOf(lines, place),
          html`
            <span class="stake" style=${{ "--size": cents(bet) / most }}>
              ${cents(bet) ? brief(bet) : "Sit out"}
            </span>
          `,
          percent(frequency, 1),
          gain(edge),
        ])}
      />
      ${
        round &&
        html`
          <p class="hint">
            Round bets of ${round.lines.flatMap(({ bet }) => (cents(bet) ? brief(bet) : [])).join(", ")} would win ${money(round.win_per_hour)} an hour. To have them, set “Bets are” to round figures.
          </p>
        `
      }
    <//>
    <${Section} title="What it brings"><${Figures} of=${keyFigures(ramp)} /><//>
  `;
}

/** @param {Schema<"RampLine">[]} lines @param {number} place */
function countsOf(lines, place) {
  const [from, next] = [lines[place].count, lines[place + 1]?.count];
  if (next === undefined) return place === 0 ? "Any" : `${signedNumber(from)} or more`;
  if (place === 0) return `${signedNumber(next - 1)} or less`;
  return next - from > 1
    ? `${signedNumber(from)} to ${signedNumber(next - 1)}`
    : signedNumber(from);
}
