// A report's charts: the hold as it grows inside its band, and the stakes of each period.

import { Plot, SERIES_COLOURS } from "../components/plot.js";
import { html } from "../lib/html.js";
import { brief, cents } from "../lib/money.js";
import uPlot from "../vendor/uplot.js";
import { useReport } from "./report.js";

/** @typedef {Schema<"ReportRow">} Row */

const [GOLD, BLUE] = SERIES_COLOURS;

/** Up to this many days are drawn hour by hour. */
const FEW_DAYS = 7;

const HEIGHT = 300;

const formatY = (/** @type {number} */ amount) => brief(Math.round(amount));

/**
 * uPlot's dates and times, which are American, as the rest of the page writes them.
 * @param {string} template
 */
const fmtDate = (template) =>
  uPlot.fmtDate(
    template
      .replace(/\{h\}(:\{mm\})?\{aa\}/, "{HH}:{mm}")
      .replace(/\{M\}\/\{D\}(\/\{YY\})?|\{YYYY\}-\{MM\}-\{DD\}/, "{D} {MMM}"),
  );

/** @param {{question: import("./report.js").Question}} props */
export function Charts({ question }) {
  const days = useReport({ ...question, by: "day" }).report;
  const starts = days?.rows.map(({ start }) => start ?? 0) ?? [];
  const isLong = Math.max(...starts) - Math.min(...starts) >= FEW_DAYS * 86_400_000;
  if (!days?.rows.length) return null;
  return isLong
    ? html`<${PeriodCharts} rows=${days.rows} period="day" seconds=${86_400} />`
    : html`<${ByHour} question=${question} />`;
}

/** @param {{question: import("./report.js").Question}} props */
function ByHour({ question }) {
  const rows = useReport({ ...question, by: "hour" }).report?.rows;
  return rows?.length ? html`<${PeriodCharts} rows=${rows} period="hour" seconds=${3600} />` : null;
}

/** @param {{rows: Row[], period: string, seconds: number}} props */
function PeriodCharts({ rows, period, seconds }) {
  const starts = rows.map(({ start }) => (start ?? 0) / 1000);
  const stakes = rows.map(({ wagered }) => cents(wagered));
  const { rounds, hold, mean, low, high } = accumulate(rows);
  const growth = [
    { label: "Hold", values: hold, colour: GOLD },
    { label: "Expected", values: mean, colour: BLUE, width: 1.5 },
    { label: "High", values: high, colour: "#4a6f8f", width: 1 },
    { label: "Low", values: low, colour: "#4a6f8f", width: 1 },
  ];
  // An empty period on each side keeps a lone bar to its own width.
  const around = [starts[0] - seconds, ...starts, starts[starts.length - 1] + seconds];
  return html`<div class="abreast">
    <section class="panel stack">
      <h2 class="eyebrow">Hold so far, against the expected</h2>
      <${Plot}
        label="The hold so far, against the expected hold and its band"
        x=${rounds}
        xLabel="Rounds"
        series=${growth}
        height=${HEIGHT}
        formatY=${formatY}
        options=${{ bands: [{ series: [3, 4], fill: `${BLUE}1c` }] }}
      />
    </section>
    <section class="panel stack">
      <h2 class="eyebrow">Wagered each ${period}</h2>
      <${Plot} time label="What was wagered each ${period}" x=${around} series=${[{ label: "Wagered", kind: "bars", values: [null, ...stakes, null] }]} formatY=${formatY} height=${HEIGHT} options=${{ fmtDate }} />
    </section>
  </div>`;
}

/**
 * Running totals from nothing. Periods are independent, so their bands add as squares; after a
 * period with no expected hold there is no band.
 * @param {Row[]} rows
 */
function accumulate(rows) {
  /** @param {(row: Row) => number} part */
  const running = (part) => {
    let total = 0;
    return [0, ...rows.map((row) => (total += part(row)))];
  };
  const mean = running(({ expected }) => (expected ? cents(expected.hold) : NaN));
  const squares = running(({ expected }) => (cents(expected?.high) - cents(expected?.hold)) ** 2);
  /** @param {number} side */
  const line = (side) =>
    mean.map((middle, at) =>
      Number.isNaN(middle) ? null : middle + side * Math.sqrt(squares[at]),
    );
  return {
    rounds: running(({ rounds }) => rounds),
    hold: running(({ hold }) => cents(hold)),
    mean: line(0),
    low: line(-1),
    high: line(1),
  };
}
