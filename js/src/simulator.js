// The simulator: long jobs, on a worker for each core. A seed gives the same answer on any number.

import { json } from "./json.js";
import { run } from "./pool/pool.js";

/** @import { Answers, JobOptions, Questions } from "./types.js" */

/**
 * Plays a long run: the win rate, the risk, and the edge at each count.
 * @param {Questions["SimulationQuestion"]} [question]
 * @param {JobOptions<Answers["Simulation"]>} [options]
 * @returns {Promise<Answers["Simulation"]>}
 */
export async function simulate(question, options) {
  return run("simulation", json(question), options);
}

/**
 * Plays several tables on the same shoes.
 * @param {Questions["ComparisonQuestion"]} question
 * @param {JobOptions<Answers["ComparisonAnswer"]>} [options]
 * @returns {Promise<Answers["ComparisonAnswer"]>}
 */
export async function compare(question, options) {
  return run("comparison", json(question), options);
}

/**
 * Finds the bets that win most within a risk of ruin.
 * @param {Questions["RampQuestion"]} question
 * @param {JobOptions<Answers["FoundRamp"]>} [options]
 * @returns {Promise<Answers["FoundRamp"]>}
 */
export async function ramp(question, options) {
  return run("ramp", json(question), options);
}

/**
 * Finds the counts at which a move should change.
 * @param {Questions["IndicesQuestion"]} question
 * @param {JobOptions<Answers["FoundIndices"]>} [options]
 * @returns {Promise<Answers["FoundIndices"]>}
 */
export async function indices(question, options) {
  return run("indices", json(question), options);
}

/**
 * Plays sessions with a bankroll, and says how they end.
 * @param {Questions["SessionsQuestion"]} question
 * @param {JobOptions<Answers["PlayedSessions"]>} [options]
 * @returns {Promise<Answers["PlayedSessions"]>}
 */
export async function sessions(question, options) {
  return run("sessions", json(question), options);
}
