// How the simulated player counts, plays and bets: in fields, or as a player file.

import { Failure } from "../components/form.js";
import { Icon } from "../components/icon.js";
import { chartIn, playerIn } from "../lib/files.js";
import { useAction } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { signedNumber } from "./figures.js";
import { FilePicker } from "./file-picker.js";
import { linesOf, spanishStart } from "./reading.js";
import { SETTINGS } from "./settings.js";
import { Setting, Settings, change, useSetup } from "./setup.js";

/** @import { Setup } from "./settings.js" */

/** @param {Setup} setup */
export function describePlayer(setup) {
  const chosen = (/** @type {"count" | "betting"} */ key) =>
    SETTINGS[key].options?.find(([value]) => value === setup[key])?.[1];
  if (setup.file) return "From a player file";
  const counts = setup.count !== "none";
  const units = linesOf(setup).flatMap(([, units]) => Number(units) || []);
  const ratio = Number((Math.max(...units) / Math.min(...units)).toFixed(1));
  const spread = counts && ratio > 1 && `Spread of 1 to ${ratio}`;
  const betting = setup.betting === "ramp" ? spread || "Flat" : chosen("betting");
  return `${counts ? chosen("count") : "No count"} · ${betting}`;
}

export function PlayerForm() {
  const { file, chart } = useSetup();
  const { error, run } = useAction();
  const open = (/** @type {File[]} */ [chosen]) =>
    run(async () => change({ file: await playerIn(chosen) }));
  const follow = (/** @type {File[]} */ chosen) =>
    run(async () => change({ chart: await chartIn(chosen), follows: "own" }));
  return html`
    <div class="stack">
      ${
        file
          ? html`
              <${Setting} name="file" rows=${16} spellcheck=${false} />
            `
          : html`
              <${Fields} />
            `
      }
      <div class="grid"><${Settings} names=${[!file && "seats", "others", chart && "follows"]} /></div>
      <div class="row">
        <${FilePicker} label="Open a player file" class="small" onFiles=${open} />
        <${FilePicker} label="Open a chart" class="small" multiple onFiles=${follow} />
        ${
          file &&
          html`
            <button class="button small" onClick=${() => change({ file: "" })}>
              Back to the fields
            </button>
          `
        }
      </div>
      <${Failure} error=${error} />
    </div>
  `;
}

function Fields() {
  const setup = useSetup();
  const { count, betting, insure, leave_below, deviations } = setup;
  const start = spanishStart(setup);
  const counts = count !== "none";
  const names = [
    ...["deck_estimate", "rounding", "insure"],
    insure === "count" && "insure_at",
    "leave_below",
    leave_below && "table_change",
    count !== "hi-lo" && /illustrious|i-?18|fab/i.test(deviations) && "as_published",
  ];
  return html`
    <${Setting}
      name="count"
      onValue=${chooseCount}
      hint=${start && `A fresh shoe of Spanish decks has a true count of ${signedNumber(start)}.`}
    />
    ${
      count === "own" &&
      html`
        <${Setting} name="tags" hint="Or by card, such as 2-6=1 T=-1 A=-1" />
      `
    }
    <div class="grid" hidden=${!counts}>
      <${Settings} names=${names} />
    </div>
    <div class="grid">
      <${Setting} name="betting" ...${!counts && withoutRamp(betting)} />
      <${Setting} name="unit" />
    </div>
    ${
      counts &&
      betting === "ramp" &&
      html`
        <${Ramp} />
      `
    }
    ${
      counts &&
      html`
        <${Setting}
          name="deviations"
          rows=${3}
          spellcheck=${false}
          hint="“generated” has them worked out for this table and count. Or write one a line, such as 16 v T stand at 0."
        />
      `
    }
  `;
}

/** @param {string} betting */
const withoutRamp = (betting) => ({
  value: betting === "ramp" ? "flat" : betting,
  options: SETTINGS.betting.options?.filter(([value]) => value !== "ramp"),
});

/**
 * One count's indices are wrong for another.
 * @param {string} count
 */
function chooseCount(count) {
  change({ count, deviations: "generated", insure: "indices", as_published: "no" });
}

function Ramp() {
  const lines = linesOf(useSetup());
  /** @param {string[][]} edited */
  const keep = (edited) => change({ bets: edited.map((line) => line.join(":")).join(" ") });
  /** @param {number} row @param {number} column @param {string} label */
  const input = (row, column, label) => html`
    <input
      aria-label="${label}, line ${row + 1}"
      value=${lines[row][column] ?? ""}
      onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget }) => {
        lines[row][column] = currentTarget.value.replace(/[\s:]/g, "");
        keep(lines);
      }}
    />
  `;
  const [top, units = ""] = lines[lines.length - 1];
  return html`
    <div class="ramp" role="group" aria-label="Bets by the count">
      <span class="hint">From a count of</span>
      <span class="hint">Units (0 sits out)</span>
      <span />
      ${lines.map(
        (line, row) => html`
          ${input(row, 0, "Count")}${input(row, 1, "Units")}
          <button
            class="button quiet small"
            aria-label="Remove line ${row + 1}"
            disabled=${lines.length === 1}
            onClick=${() => keep(lines.filter((other) => other !== line))}
          >
            <${Icon} name="close" />
          </button>
        `,
      )}
      <button
        class="button quiet small"
        onClick=${() => keep([...lines, [`${(Number(top) || 0) + 1}`, units]])}
      >
        <${Icon} name="plus" />
        Add a line
      </button>
    </div>
  `;
}
