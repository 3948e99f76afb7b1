// Money. The server writes it as a string with two decimals; sums are made in whole cents.

/** @typedef {string | number} Amount the server's string, or a number of cents */

/** @param {Amount | null | undefined} amount */
export function cents(amount) {
  if (typeof amount !== "string") return amount ?? 0;
  const [units, fraction = ""] = amount.replace("-", "").split(".");
  const size = Number(units) * 100 + Number(fraction.padEnd(2, "0"));
  return amount.startsWith("-") ? -size : size;
}

/**
 * As the server reads it: `1250.50`.
 * @param {Amount} amount
 */
export function decimal(amount) {
  const size = Math.abs(cents(amount));
  const sign = cents(amount) < 0 ? "-" : "";
  return `${sign}${Math.trunc(size / 100)}.${String(size % 100).padStart(2, "0")}`;
}

/**
 * For a column or a balance: `1,250.00`.
 * @param {Amount} amount
 */
export const money = (amount) =>
  decimal(amount)
    .replace(/\B(?=(\d{3})+\.)/g, ",")
    .replace("-", "−");

/**
 * As a dealer says it, with cents only where there are some: `1,250` or `7.50`.
 * @param {Amount} amount
 */
export const brief = (amount) => money(amount).replace(/\.00$/, "");

/**
 * A gain or a loss: `+15.00`.
 * @param {Amount} amount
 * @param {(amount: Amount) => string} [format]
 */
export const signed = (amount, format = money) => (cents(amount) > 0 ? "+" : "") + format(amount);

/**
 * The class that colours a gain or a loss.
 * @param {Amount} amount
 */
export const tone = (amount) => ["loss", "", "win"][Math.sign(cents(amount)) + 1];

/**
 * A share as a percentage: 0.0043 is `0.43%`.
 * @param {number} share
 */
export const percent = (share, digits = 2) => `${(share * 100).toFixed(digits)}%`.replace("-", "−");

/** @param {(Amount | undefined)[]} amounts */
export const sum = (amounts) => amounts.map(cents).reduce((total, each) => total + each, 0);

/**
 * A figure as it was typed, without its trimmings: `1,250.50`, `1.250,50` and `1250,5` are one
 * amount. Many phones have no point on their number keys, so a comma that is not between thousands
 * stands for one.
 * @param {string} typed
 */
export const plainNumber = (typed) =>
  typed
    .replace(/^\s*[$£€]|\s/g, "")
    .replace(/[−–]/, "-")
    .replace(/^[+-]?[1-9]\d{0,2}((,\d{3})+(?![\d,])|(\.\d{3})+(?=,))/, (grouped) =>
      grouped.replace(/[,.]/g, ""),
    )
    .replace(/^([+-]?\d*),(\d*)$/, "$1.$2");

/**
 * All that a player has, in cents, wherever it lies. It is the one figure that they are shown.
 * @param {Schema<"Profile"> | null | undefined} player
 */
export const bankrollOf = (player) => sum([player?.balance, player?.at_tables]);
