import { html } from "../lib/html.js";
import { brief, cents } from "../lib/money.js";

/** @import { Amount } from "../lib/money.js" */

/**
 * The casinos' usual colours: the least value in cents, the clay, and the inlay of the edge.
 * @type {[number, string, string][]}
 */
const COLOURS = [
  [500_000, "#6b4226", "#f3e2c0"],
  [100_000, "#e0a516", "#3a2a05"],
  [50_000, "#6c35a8", "#f4ecff"],
  [10_000, "#1d1f24", "#f2efe6"],
  [5000, "#d9661f", "#fff3e6"],
  [2500, "#178a4c", "#f2fff6"],
  [1000, "#2166c2", "#eef5ff"],
  [500, "#c8202f", "#fff1f0"],
  [200, "#e07a9f", "#fff5f8"],
  [100, "#e8e4d8", "#2b5fae"],
  [-Infinity, "#8d979e", "#f5f7f8"],
];
const TALLEST_STACK = 8;

/** @param {number} value */
function marking(value) {
  if (value % 100_000_000 === 0) return `${value / 100_000_000}M`;
  return value % 100_000 === 0 ? `${value / 100_000}K` : brief(value);
}

/**
 * One chip. The CSS property `--chip` is its width.
 * @param {{value: Amount, level?: number}} props
 */
export function Chip({ value, level = 0 }) {
  const [, clay, inlay] = COLOURS.find(([least]) => cents(value) >= least) ?? [];
  const text = marking(cents(value));
  const style = { "--clay": clay, "--inlay": inlay, "--letters": text.length, "--level": level };
  return html`
    <span class="chip" style=${style}>${text}</span>
  `;
}

/**
 * An amount as a dealer would stack it, largest chips lowest. It is a picture, so say the amount too.
 * @param {{amount: Amount, chips: Amount[]}} props
 */
export function ChipStack({ amount, chips }) {
  const stack = [];
  let left = cents(amount);
  for (const chip of chips.map(cents).sort((a, b) => b - a)) {
    for (; left >= chip && stack.length < TALLEST_STACK; left -= chip) stack.push(chip);
  }
  if (left > 0 && stack.length < TALLEST_STACK) stack.push(left);
  return html`
    <span class="chip-stack" aria-hidden="true">
      ${stack.map(
        (value, level) => html`
          <${Chip} key="${level} ${value}" ...${{ value, level }} />
        `,
      )}
    </span>
  `;
}
