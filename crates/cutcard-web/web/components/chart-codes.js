// What a chart's codes mean, and how a table's card writes them.

/** @typedef {{free_doubles?: boolean, free_splits?: boolean}} Freedoms */

/**
 * A cell as it is shown. `base` is its code without exceptions, `cards` the number from which it
 * hits, `sign` its sign for a bonus in reach, and `doubles` the number of cards from which it doubles.
 * @typedef {{base: string, cards: string, sign: string, doubles: string, move: string}} Code
 */

/** @type {Record<string, string>} */
export const MOVES = { H: "hit", S: "stand", D: "double", P: "split", R: "surrender" };

/** @type {Record<string, string>} */
const MEANINGS = {
  H: "hit",
  S: "stand",
  FD: "free double, else hit",
  Dh: "double, else hit",
  Ds: "double, else stand",
  Dr: "double, else rescue",
  FP: "split for free",
  P: "split",
  Ph: "split with DAS, else hit",
  Ps: "split with DAS, else stand",
  Pd: "split with DAS, else double",
  Rh: "surrender, else hit",
  Rs: "surrender, else stand",
  Rp: "surrender, else split",
  R: "rescue",
};

/** @type {Record<string, string>} */
const BONUSES = {
  "*": "any 6-7-8 or 7-7-7",
  "′": "a suited 6-7-8 or 7-7-7",
  "″": "a 6-7-8 or 7-7-7 of spades",
};

/**
 * Takes apart a code of the server's, such as `S4*`, in a row such as `free hard 14`.
 * @param {string} text
 * @param {string} row
 * @param {Freedoms} [rules]
 * @returns {Code}
 */
export function codeOf(text, row, rules = {}) {
  const [, letters, cards, marks, doubles] =
    /^([A-Za-z]*)(\d?)([*']*)(?:\/D)?(\d?)$/.exec(text) ?? [];
  const [plain, isDoubled] = [letters === "D" ? "Dh" : letters, row.startsWith("doubled")];
  const base =
    (plain === "Rs" && isDoubled && "R") ||
    (plain === "Dh" && rules.free_doubles && /(hard (9|10|11)|pair 5)$/.test(row) && "FD") ||
    (plain === "P" && rules.free_splits && !row.endsWith("T") && "FP") ||
    plain;
  return {
    base,
    cards,
    doubles,
    sign: marks.replace("''", "″").replace("'", "′"),
    move: MOVES[text[0]],
  };
}

/** @param {Code} code */
export const written = ({ base, cards, sign, doubles }) =>
  (cards && base === "Dh" ? "D" : base) + cards + sign + (doubles && `\n/D${doubles}`);

/** @param {string} base @param {string} cards */
const counted = (base, cards) =>
  `${MEANINGS[base].replace(", else hit", "")}, but hit with ${cards} cards or more`;

/** @param {string} sign */
const signed = (sign) => `hit if ${BONUSES[sign]} is in reach`;

/** @param {string} cards */
const doubling = (cards) => `double if allowed, with ${cards} cards or more`;

/** @param {Code} code */
export const meaningOf = ({ base, cards, sign, doubles }) =>
  [
    cards ? counted(base, cards) : MEANINGS[base],
    sign && signed(sign),
    doubles && doubling(doubles),
  ]
    .filter(Boolean)
    .join("; ");

/**
 * The lines that explain these codes, and no others.
 * @param {Code[]} used
 * @returns {{codes: string[], move: string, meaning: string}[]}
 */
export function legendOf(used) {
  /** @param {boolean} hasCards */
  const keys = (hasCards) =>
    Object.keys(MEANINGS).flatMap((base) => {
      const found = used.filter((code) => code.base === base && Boolean(code.cards) === hasCards);
      const codes = [
        ...new Set(found.map((code) => written({ ...code, sign: "", doubles: "" }))),
      ].sort();
      const meaning = hasCards ? counted(base, "that many") : MEANINGS[base];
      return found.length > 0 ? { codes, move: found[0].move, meaning } : [];
    });
  const signs = Object.keys(BONUSES)
    .filter((sign) => used.some((code) => code.sign === sign))
    .map((sign) => ({ codes: [sign], move: "hit", meaning: signed(sign) }));
  const codes = [...new Set(used.flatMap(({ doubles }) => (doubles ? `/D${doubles}` : [])))].sort();
  const doubles =
    codes.length > 0 ? [{ codes, move: "double", meaning: doubling("that many") }] : [];
  return [...keys(false), ...keys(true), ...signs, ...doubles];
}
