// The moves: their names and their keys.

/**
 * @type {(label: string, keys: string, deed?: string) => {label: string, keys: string, deed: string}}
 * `deed` names the move in a sentence, where its button's label would not do.
 */
const move = (label, keys, deed = label) => ({ label, keys, deed });

export const MOVES = {
  hit: move("Hit", "H"),
  stand: move("Stand", "S"),
  double: move("Double", "D"),
  split: move("Split", "P"),
  surrender: move("Surrender", "R"),
  insure: move("Insure", "I"),
  even_money: move("Even money", "E", "Take even money"),
  decline: move("No thanks", "N", "Decline"),
};

/** @type {Record<Schema<"Question">, Schema<"Move">[]>} */
export const ANSWERS = {
  play: ["hit", "stand", "double", "split", "surrender"],
  insurance: ["insure", "decline"],
  even_money: ["even_money", "decline"],
  early_surrender: ["surrender", "decline"],
};

/**
 * What a move is called for this hand.
 * @param {Schema<"Move">} move
 * @param {Schema<"RulesDraft">} rules
 * @param {{doubles?: number, free?: Schema<"Move">[]}} offer how often the hand has doubled, and the
 *   moves that the house would pay for
 */
export function labelOf(move, rules, { doubles = 0, free = [] }) {
  if (free.includes(move)) return `Free ${move}`;
  if (doubles > 0 && move === "double" && (rules.max_doubles ?? 1) > 1) return "Redouble";
  return doubles > 0 && move === "surrender" && rules.double_rescue ? "Rescue" : MOVES[move].label;
}
