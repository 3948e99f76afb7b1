// The analyser: exact answers, on the caller's thread. Gains are in antes, so -0.004 is a house
// edge of 0.4%.

import { json } from "./json.js";
import { loaded } from "./instance.js";
import { failure } from "./pool/module.js";

/** @import { Answers, Questions } from "./types.js" */

/**
 * One of the lab's questions, with its `rules`, `shoe` and `splits` at the top, and a default `method`.
 * @template Q
 * @typedef {Questions["Conditions"] & Omit<Q, "game" | "method"> & Partial<Pick<Q, keyof Q & "method">>} About
 */

/** @param {string} name @param {unknown} question */
const ask = (name, question) => JSON.parse(loaded().ask(name, json(question)));

/**
 * @param {string} name
 * @param {Questions["Conditions"] | undefined} question
 * @param {object} [defaults]
 */
function askAbout(name, question = {}, defaults = {}) {
  if (typeof question !== "object" || question === null || "game" in question) {
    throw failure(
      "invalid_request",
      "a question is an object, such as { rules: { decks: 2 } }",
      400,
    );
  }
  const { rules, shoe, splits, ...rest } = question;
  const given = Object.entries(rest).filter(([, value]) => value !== undefined);
  return ask(name, { ...defaults, ...Object.fromEntries(given), game: { rules, shoe, splits } });
}

const PERFECT = { method: "composition_dependent" };

/**
 * The edge of the first round off a shoe, without insurance. By default, each hand gets the best
 * move for its exact cards.
 * @param {About<Questions["EdgeQuestion"]>} [question]
 * @returns {Answers["EdgeAnswer"]}
 */
export function edge(question) {
  return askAbout("edge", question, PERFECT);
}

/**
 * The value of each move of one hand.
 * @param {Questions["HandQuestion"]} question
 * @returns {Answers["HandValues"]}
 */
export function hand(question) {
  return ask("hand", question);
}

/**
 * Basic strategy, and perhaps the hands whose exact cards call for another move.
 * @param {About<Questions["ChartQuestion"]>} [question]
 * @returns {Answers["ChartAnswer"]}
 */
export function chart(question) {
  return askAbout("chart", question);
}

/**
 * A chart's wrong cells, and what each costs.
 * @param {About<Questions["GradeQuestion"]>} question
 * @returns {Answers["GradedChart"]}
 */
export function grade(question) {
  return askAbout("grade", question);
}

/**
 * What each rule adds to the edge.
 * @param {About<Questions["RuleEffectsQuestion"]>} [question]
 * @returns {Answers["RuleEffects"]}
 */
export function ruleEffects(question) {
  return askAbout("rule_effects", question, PERFECT);
}

/**
 * The effects of removal, and how closely some counts follow them. By default, play is basic strategy.
 * @param {About<Questions["RemovalQuestion"]>} [question]
 * @returns {Answers["RatedCounts"]}
 */
export function removal(question) {
  return askAbout("removal", question, { method: "basic" });
}

/**
 * The odds of the side bets and of insurance, and how to count each bet.
 * @param {About<Questions["SideBetsQuestion"]>} [question]
 * @returns {Answers["SideBetsAnswer"]}
 */
export function sideBets(question) {
  return askAbout("side_bets", question);
}
