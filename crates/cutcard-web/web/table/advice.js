// What the coach has said, and its figures in words.

import { spokenTotal } from "../felt/narration.js";
import { rankName, totalOf } from "../lib/cards.js";
import { Store, useStore } from "../lib/store.js";
import { MOVES } from "./moves.js";

/** The last hint that was asked for, and the prompt that it is about. */
export const hint = new Store(
  /** @type {{turn: number, advice: Schema<"Advice">} | null} */ (null),
);

/**
 * The hint for this prompt, if one was asked for.
 * @param {Schema<"Prompt">} [prompt]
 */
export function useHint(prompt) {
  const given = useStore(hint);
  return given?.turn === prompt?.turn ? given?.advice : undefined;
}

/** @param {number} value @param {number} digits */
export function withSign(value, digits) {
  const size = Math.abs(value).toFixed(digits);
  return (Number(size) === 0 ? "" : value > 0 ? "+" : "−") + size;
}

/** @param {Schema<"PlayMistake">} decision */
function handOf({ cards, upcard, play, best, action, doubles, free }) {
  const aboutPair = [play, best, action].includes("split");
  const many = cards.length > 3 ? ` of ${cards.length} cards` : "";
  const held = aboutPair ? `${rankName(cards[0])}s` : spokenTotal(totalOf(cards)) + many;
  const stake = doubles > 0 ? " after doubling" : free ? " with a free stake" : "";
  return `${held} against ${rankName(upcard)}${stake}`;
}

/** @type {Partial<Record<Schema<"Move">, string>>} */
const AFTER_DOUBLING = { double: "Redouble", surrender: "Rescue" };

/**
 * A move's name at the start of a sentence.
 * @param {Schema<"Move">} move
 * @param {Schema<"Advice">} advice
 */
export const deedOf = (move, { doubles }) =>
  (doubles > 0 && AFTER_DOUBLING[move]) || MOVES[move].deed;

/** @param {Schema<"Move">} move @param {Schema<"Advice">} advice */
const deed = (move, advice) => deedOf(move, advice).toLowerCase();

/** @param {Schema<"PlayMistake">} mistake */
export function mistakeInWords(mistake) {
  const { play, action, cost } = mistake;
  const price = cost < 0.005 ? "under a cent" : cost.toFixed(2);
  return `${deedOf(play, mistake)}, not ${deed(action, mistake)}, on ${handOf(mistake)}. That cost ${price}.`;
}

/**
 * Where the cards seen favour another move than the learner's strategy, which and why.
 * @param {Schema<"Advice">} advice
 */
export const remarkOn = (advice) =>
  advice.reason
    ? `With every card remembered, ${deed(advice.best, advice)}: ${advice.reason}.`
    : "";

/** @param {Schema<"PlayMistake">} remark */
export function remarkInWords(remark) {
  const { play, action } = remark;
  const verdict = action === play ? "You were right to" : "Your strategy is to";
  return `${verdict} ${deed(play, remark)} on ${handOf(remark)}. ${remarkOn(remark)}`;
}
