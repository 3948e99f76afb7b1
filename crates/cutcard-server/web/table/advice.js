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

/** @param {Schema<"PlayMistake">} mistake */
export function mistakeInWords({ cards, upcard, best, action, cost }) {
  const aboutPair = best === "split" || action === "split";
  const held = aboutPair ? `${rankName(cards[0])}s` : spokenTotal(totalOf(cards));
  const hand = `${held} against ${rankName(upcard)}`;
  const price = cost < 0.005 ? "under a cent" : cost.toFixed(2);
  const [better, made] = [MOVES[best].deed, MOVES[action].deed.toLowerCase()];
  return `${better}, not ${made}, on ${hand}. That cost ${price}.`;
}
