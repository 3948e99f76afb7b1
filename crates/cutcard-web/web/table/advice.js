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
function handOf({ cards, upcard, play, best, action }) {
  const aboutPair = [play, best, action].includes("split");
  const held = aboutPair ? `${rankName(cards[0])}s` : spokenTotal(totalOf(cards));
  return `${held} against ${rankName(upcard)}`;
}

/** @param {Schema<"Move">} move */
const deed = (move) => MOVES[move].deed.toLowerCase();

/** @param {Schema<"PlayMistake">} mistake */
export function mistakeInWords(mistake) {
  const { play, action, cost } = mistake;
  const price = cost < 0.005 ? "under a cent" : cost.toFixed(2);
  return `${MOVES[play].deed}, not ${deed(action)}, on ${handOf(mistake)}. That cost ${price}.`;
}

/**
 * Where the cards seen favour another move than the learner's strategy, which and why.
 * @param {Schema<"Advice">} advice
 */
export const remarkOn = ({ best, reason }) =>
  reason ? `With every card remembered, ${deed(best)}: ${reason}.` : "";

/** @param {Schema<"PlayMistake">} remark */
export function remarkInWords(remark) {
  const { play, action } = remark;
  const verdict = action === play ? "You were right to" : "Your strategy is to";
  return `${verdict} ${deed(play)} on ${handOf(remark)}. ${remarkOn(remark)}`;
}
