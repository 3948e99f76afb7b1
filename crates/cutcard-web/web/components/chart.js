// A strategy chart. A page that draws one links /styles/chart.css.

import { classes, html } from "../lib/html.js";
import { MOVES, codeOf, legendOf, meaningOf, written } from "./chart-codes.js";

/**
 * Ten codes for each row, as the server writes a chart: `{"hard 4": ["H", …], …, "pair A": […]}`.
 * Some games add rows such as `free hard 12` or `doubled hard 12`.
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
 * @property {import("./chart-codes.js").Freedoms} [rules] say which moves are free
 * @property {(row: string, upcard: string) => Mark | undefined} [mark]
 * @property {(row: string, upcard: string) => void} [onPick] makes each cell a button
 * @property {boolean} [concealed] leaves out the key, and the moves from the cells' descriptions
 * @property {(row: string) => boolean} [shows] the rows to draw, if not all
 */

/** The columns, in order. */
export const UPCARDS = [..."23456789TA"];

/** What the rows of each section start with, and its heading. */
const SECTIONS = [
  ["", ""],
  ["free ", "On a free stake"],
  ["doubled ", "After doubling"],
];

const KINDS = [
  ["hard", "Hard totals"],
  ["soft", "Soft totals"],
  ["pair", "Pairs"],
];

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {string} symbols */
const withTens = (symbols) => symbols.replace("T", "10");

/** @param {string} row */
function rowTitle(row) {
  const [kind, value] = row.split(" ").slice(-2);
  if (kind === "pair") return `${withTens(value)},${withTens(value)}`;
  const isTwoCards = kind === "soft" && value !== "12" && !row.startsWith("doubled");
  return isTwoCards ? `A,${Number(value) - 11}` : value;
}

/** @param {Props} props */
export function Chart({ shows = () => true, ...props }) {
  const shown = Object.keys(props.chart).filter(shows);
  const sections = SECTIONS.map(([start, heading]) => {
    const tables = KINDS.map(([kind, title]) => {
      return { kind, title, rows: shown.filter((row) => row.startsWith(start + kind)) };
    });
    return { heading, tables: tables.filter(({ rows }) => rows.length > 0) };
  });
  const [main, free, doubled] = sections;
  if (doubled.tables.length > 0) main.heading = "Before doubling";
  if (free.tables.length > 0) main.heading = "On your own stake";
  return html`<div class="chart">
    ${sections.map(
      ({ heading, tables }) =>
        tables.length > 0 &&
        html`
          ${heading && html`<h3>${heading}</h3>`}
          <div class=${classes("sections", tables.length < 3 && "two")}>
            ${tables.map((table) => html`<${Table} ...${{ ...props, ...table }} />`)}
          </div>
          <${Key} ...${props} rows=${tables.flatMap(({ rows }) => rows)} heading=${heading} />
        `,
    )}
  </div>`;
}

/** @param {Props & {rows: string[], heading: string}} props */
function Key({ chart, rules, mark, concealed, rows, heading }) {
  const cells = rows.flatMap((row) =>
    chart[row].map((text, column) => ({
      code: codeOf(text, row, rules),
      plays: mark?.(row, UPCARDS[column])?.plays,
    })),
  );
  const played = new Set(cells.flatMap(({ plays }) => plays?.map(({ move }) => move) ?? []));
  const keys = [
    ...legendOf(cells.filter(({ plays }) => !plays).map(({ code }) => code)),
    ...Object.entries(MOVES)
      .filter(([, move]) => played.has(move))
      .map(([code, move]) => ({ codes: [code], move, meaning: move })),
  ];
  const label = heading ? `Key: ${heading.toLowerCase()}` : "Key to the chart";
  return html`<ul hidden=${concealed} class="plain row key" aria-label=${label}>
    ${keys.map(
      ({ codes, move, meaning }) =>
        html`<li>${codes.map((code) => html`<span class="cell" data-move=${move}>${code}</span>`)}${meaning}</li>`,
    )}
  </ul>`;
}

/** @param {Props & {kind: string, title: string, rows: string[]}} props */
function Table({ kind, title, rows, ...props }) {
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
function Cell({ chart, rules, mark, onPick, concealed, row, column, first }) {
  const [code, upcard] = [codeOf(chart[row][column], row, rules), UPCARDS[column]];
  const { tone, label, text, plays } = mark?.(row, upcard) ?? {};
  const notes = [!concealed && !plays && meaningOf(code), label].filter(Boolean).join("; ");
  const words = `${withTens(row)} against ${withTens(upcard)}: ${notes}`;
  const role = onPick
    ? { type: "button", tabindex: first ? 0 : -1, onClick: () => onPick(row, upcard) }
    : { role: "img" };
  return html`<td>
    <${onPick ? "button" : "span"}
      class=${classes("cell", tone, plays && "plays", code.doubles && !concealed && "two-lines")}
      data-move=${plays ? undefined : code.move}
      title=${words}
      aria-label=${words}
      ...${role}
    >${plays?.map(({ move, text }) => html`<span data-move=${move}>${text}</span>`) ?? text ?? written(code)}<//>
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
