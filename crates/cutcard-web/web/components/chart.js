// A strategy chart. A page that draws one links /styles/chart.css.

import { classes, html } from "../lib/html.js";

/**
 * Ten codes for each row, as the server writes a chart: `{"hard 4": ["H", …], …, "pair A": […]}`.
 * @typedef {Record<string, string[]>} Cells
 */

/**
 * What a page says about one cell. `good` ticks it, `bad` and `note` ring it, and `faint` dims it.
 * `label` says the same in words, and `text` is shown in place of the code. `plays` are
 * shown in place of the chart's move, each in the colour of its own.
 * @typedef {{tone?: "good" | "bad" | "note" | "faint", label: string, text?: string,
 *   plays?: {move: string, text: string}[]}} Mark
 */

/**
 * @typedef {object} Props
 * @property {Cells} chart
 * @property {(row: string, upcard: string) => Mark | undefined} [mark]
 * @property {(row: string, upcard: string) => void} [onPick] makes each cell a button
 * @property {boolean} [concealed] leaves out the key, and the moves from the cells' descriptions
 * @property {(row: string) => boolean} [shows] the rows to draw, if not all
 */

/** The columns, in order. */
export const UPCARDS = [..."23456789TA"];

const SECTIONS = [
  ["hard", "Hard totals"],
  ["soft", "Soft totals"],
  ["pair", "Pairs"],
];

/** @type {Record<string, string>} */
const MEANINGS = {
  H: "hit",
  S: "stand",
  Dh: "double, else hit",
  Ds: "double, else stand",
  P: "split",
  Ph: "split with DAS, else hit",
  Ps: "split with DAS, else stand",
  Pd: "split with DAS, else double",
  Rh: "surrender, else hit",
  Rs: "surrender, else stand",
  Rp: "surrender, else split",
};

/** @type {Record<string, string>} */
const MOVES = { H: "hit", S: "stand", D: "double", P: "split", R: "surrender" };

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {string} symbols */
const withTens = (symbols) => symbols.replace("T", "10");

/** @param {string} row */
function rowTitle(row) {
  const [kind, value] = row.split(" ");
  if (kind === "pair") return `${withTens(value)},${withTens(value)}`;
  return kind === "soft" && value !== "12" ? `A,${Number(value) - 11}` : value;
}

/** @param {Props} props */
export function Chart({ shows = () => true, ...props }) {
  const shown = Object.keys(props.chart).filter(shows);
  /** @param {string} row */
  const keysOf = (row) =>
    props.chart[row].flatMap((code, column) => {
      const plays = props.mark?.(row, UPCARDS[column])?.plays;
      return plays?.map(({ move }) => move) ?? code;
    });
  const used = new Set(shown.flatMap(keysOf));
  const key = [
    ...Object.entries(MEANINGS).filter(([code]) => used.has(code)),
    ...Object.entries(MOVES).filter(([, move]) => used.has(move)),
  ];
  return html`<div class="chart">
    <div class="sections">
      ${SECTIONS.map(([kind, title]) => {
        const rows = shown.filter((row) => row.startsWith(kind));
        return rows.length > 0 && html`<${Section} ...${{ ...props, kind, title, rows }} />`;
      })}
    </div>
    <ul hidden=${props.concealed} class="plain row key" aria-label="Key to the chart">
      ${key.map(
        ([code, meaning]) =>
          html`<li><span class="cell" data-move=${MOVES[code[0]]}>${code}</span>${meaning}</li>`,
      )}
    </ul>
  </div>`;
}

/** @param {Props & {kind: string, title: string, rows: string[]}} props */
function Section({ kind, title, rows, ...props }) {
  return html`<table class=${kind} onKeyDown=${followArrow}>
    <caption class="eyebrow">${title}</caption>
    <thead>
      <tr>
        <th scope="col"><span class="visually-hidden">Your hand against</span></th>
        ${UPCARDS.map((upcard) => html`<th scope="col">${withTens(upcard)}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows.map(
        (row) =>
          html`<tr>
            <th scope="row">${rowTitle(row)}</th>
            ${UPCARDS.map(
              (_, column) =>
                html`<${Cell} ...${{ ...props, row, column }} first=${row === rows[0] && !column} />`,
            )}
          </tr>`,
      )}
    </tbody>
  </table>`;
}

/** @param {Props & {row: string, column: number, first: boolean}} props */
function Cell({ chart, mark, onPick, concealed, row, column, first }) {
  const [code, upcard] = [chart[row][column], UPCARDS[column]];
  const { tone, label, text, plays } = mark?.(row, upcard) ?? {};
  const notes = [!concealed && !plays && MEANINGS[code], label].filter(Boolean).join("; ");
  const words = `${withTens(row)} against ${withTens(upcard)}: ${notes}`;
  const role = onPick
    ? { type: "button", tabindex: first ? 0 : -1, onClick: () => onPick(row, upcard) }
    : { role: "img" };
  return html`<td>
    <${onPick ? "button" : "span"}
      class=${classes("cell", tone, plays && "plays")}
      data-move=${plays ? undefined : MOVES[code[0]]}
      title=${words}
      aria-label=${words}
      ...${role}
    >${plays?.map(({ move, text }) => html`<span data-move=${move}>${text}</span>`) ?? text ?? code}<//>
  </td>`;
}

/**
 * A table is one stop of the Tab key, and the arrows move within it.
 * @param {KeyboardEvent & {currentTarget: HTMLTableElement, target: HTMLElement}} event
 */
function followArrow(event) {
  const [step, cell] = [ARROWS[event.key], event.target.closest("td")];
  if (!step || !cell) return;
  event.preventDefault();
  const { rowIndex } = /** @type {HTMLTableRowElement} */ (cell.parentElement);
  const next = event.currentTarget.rows[rowIndex + step[0]]?.cells[cell.cellIndex + step[1]];
  next?.querySelector("button")?.focus();
}
