// How well each case is known: as a bar, on the chart, and as a list.

import { Chart } from "../components/chart.js";
import { Switch } from "../components/form.js";
import { html, useState } from "../lib/html.js";
import { withMinusSigns } from "./learner.js";

/** @import { Overview, Report } from "./learner.js" */
/** @typedef {Schema<"DrillCase">} Case */
/** @typedef {{overview: Overview, report: Report, onPick: (name: string) => void}} Props */

/** Each standing's mark on the chart, from the worst to the best. */
const TONES = /** @type {const} */ ({
  missed: "bad",
  new: "faint",
  learning: undefined,
  known: "good",
});
const WORST_FIRST = Object.keys(TONES);

/** @param {Report} report @param {string} standing */
const count = (report, standing) =>
  report.cases.filter((each) => each.standing === standing).length;

/** @param {Case} each */
const tally = ({ standing, right, wrong }) =>
  standing === "new" ? "not asked yet" : `${standing}, ${right} right and ${wrong} wrong`;

/** @param {{report: Report}} props */
export function Meter({ report }) {
  const missed = count(report, "missed");
  return html`<div class="meter">
    <div aria-hidden="true">
      ${["known", "learning", "missed", "new"].map(
        (standing) => html`<i class=${standing} style=${{ flexGrow: count(report, standing) }} />`,
      )}
    </div>
    <p class="hint">
      ${count(report, "known")} of ${report.cases.length} known${missed > 0 && `, ${missed} missed`}
    </p>
  </div>`;
}

/**
 * The chart with each cell's standing. Under a drill, `concealed` keeps it from giving answers away.
 * @param {Props & {concealed?: boolean}} props
 */
export function ProgressChart({ overview, report, onPick, concealed = false }) {
  const [showsMoves, setShowsMoves] = useState(!concealed);
  const [showsProgress, setShowsProgress] = useState(true);
  /** @type {Map<string, Case>} */
  const worst = new Map();
  const rank = (/** @type {Case} */ each) => WORST_FIRST.indexOf(each.standing);
  for (const each of [...report.cases].sort((a, b) => rank(b) - rank(a))) {
    if (each.cell) worst.set(each.cell.join(), each);
  }
  const rows = new Set(report.cases.map(({ cell }) => cell?.[0]));
  const isBegun = count(report, "new") < report.cases.length;
  const isMarked = concealed || (isBegun && showsProgress);

  /** @type {(row: string, upcard: string) => import("../components/chart.js").Mark | undefined} */
  function mark(row, upcard) {
    const each = worst.get([row, upcard].join());
    if (!each) return { tone: "faint", label: "no deviation", plays: [] };
    const tone = isMarked ? TONES[each.standing] : undefined;
    if (!showsMoves) {
      const text = { missed: "!", new: "·", learning: "~", known: "" }[each.standing];
      return { tone, label: tally(each), text };
    }
    if (!each.play) return isMarked ? { tone, label: tally(each) } : undefined;
    const indices = report.cases.filter(({ cell }) => cell?.join() === each.cell?.join());
    const plays = indices.map(({ play, lesson }) => ({
      move: `${play}`,
      text: withMinusSigns(`${lesson}`).replace("at ", "").replace("below ", "<"),
    }));
    const words = indices.map(({ play, lesson }) => `${play} ${lesson}`).join(", ");
    return { tone, plays, label: isMarked ? `${words}; ${tally(each)}` : words };
  }
  /** @param {string} row @param {string} upcard */
  function pick(row, upcard) {
    const each = worst.get([row, upcard].join());
    if (each) onPick(each.case);
  }
  return html`<div class="stack progress-chart" data-concealed=${!showsMoves || undefined}>
    <div class="row spread">
      <p class="hint">
        Your hand is on the left, and the dealer's upcard along the top. Choose a cell to practise it.
        ${showsMoves && report.drill === "deviations" && " Each index has the colour of its move, which is made at that count or more, or below it after a <."}
        ${isMarked && " A tick is known, a ring was missed, and a dim cell has not been asked."}
      </p>
      ${
        concealed
          ? html`<${Switch} label="Show the answers" checked=${showsMoves} onValue=${setShowsMoves} />`
          : isBegun &&
            html`<${Switch} label="Show my progress" checked=${showsProgress} onValue=${setShowsProgress} />`
      }
    </div>
    <${Chart} chart=${overview.chart} rules=${overview.rules} concealed=${!showsMoves} mark=${mark} onPick=${pick} shows=${(/** @type {string} */ row) => rows.has(row)} />
    ${showsMoves && report.drill === "deviations" && html`<${CaseList} lessons cases=${report.cases} onPick=${onPick} />`}
  </div>`;
}

/** @param {{cases: Case[], lessons?: boolean, onPick: Props["onPick"]}} props */
export const CaseList = ({ cases, lessons, onPick }) =>
  html`<ul class="plain grid cases">
    ${cases.map(
      (each) =>
        html`<li>
          <button class=${each.standing} onClick=${() => onPick(each.case)}>
            <span>${withMinusSigns(lessons ? `${each.case} ${each.lesson}` : each.case)}</span> <span class="hint">${tally(each)}</span>
          </button>
        </li>`,
    )}
  </ul>`;
